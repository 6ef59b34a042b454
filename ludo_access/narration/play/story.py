"""A change of lead, and the last word on a game."""

from ludo_access.coach.story import BestStreak, Comeback, FirstWin, Lead, Loss, Margin, Side, Win
from ludo_access.language import tr, trn
from ludo_access.narration.announcement import Line, line
from ludo_access.narration.cast import Cast
from ludo_access.narration.characters import name_of


def new_lead(cast: Cast, lead: Lead) -> Line:
    is_team, is_yours = len(lead.side) > 1, any(map(cast.is_you, lead.side))
    values = {"who": cast.team(lead.side), "steps": lead.steps}
    # Translators: a lead is told only when it is more than ten steps.
    if is_yours and not is_team:
        return line(tr("You take the lead, by {steps} steps.", **values))
    if is_team and not is_yours:
        return line(tr("{who} take the lead, by {steps} steps.", **values))
    return line(tr("{who} takes the lead, by {steps} steps.", **values))


def ending(cast: Cast, story: Win | Loss) -> Line:
    if isinstance(story, Loss):
        return _loss(cast, story)
    if any(map(cast.is_you, story.side)):
        cheer = tr("Congratulations!")
    else:
        humans = [seat for seat in story.side if seat in cast.local_seats]
        cheer = tr("Congratulations to {who}!", who=cast.team(humans))
    return line(cheer, _highlight(cast, story))


def _highlight(cast: Cast, win: Win) -> str:
    match win.highlight:
        case FirstWin(level):
            return tr("Your first win against {level}!", level=name_of(level))
        case Comeback(steps):
            return tr("What a comeback, from {steps} steps behind!", steps=steps)
        case BestStreak(wins):
            return tr("That makes {wins} wins in a row, the best run yet!", wins=wins)
        case Margin(runner_up, steps) as margin:
            who = cast.team(runner_up)
            if margin.is_close:
                return trn(
                    "A close one, just {count} step ahead of {who}!",
                    "A close one, just {count} steps ahead of {who}!",
                    steps,
                    who=who,
                )
            return tr("A clear win, {steps} steps ahead of {who}.", steps=steps, who=who)


def _loss(cast: Cast, loss: Loss) -> Line:
    said = [tr("So close!")] if loss.is_close else []
    if len(loss.people) > 1:
        (first, steps), (_, next_steps), *_ = loss.people
        said += [_nearness(cast, *each) for each in loss.people]
        if steps < next_steps:
            said.append(tr("First among the people: {who}!", who=cast.team(first)))
        return line(*said)
    said.append(_nearness(cast, loss.side, loss.steps_short))
    if loss.best_lead and not loss.is_close and any(map(cast.is_you, loss.side)):
        said.append(tr("At one point you led by {steps} steps.", steps=loss.best_lead))
    return line(*said)


def _nearness(cast: Cast, side: Side, steps: int) -> str:
    if any(map(cast.is_you, side)):
        return trn("You needed {count} more step.", "You needed {count} more steps.", steps)
    return trn(
        "{who} needed {count} more step.",
        "{who} needed {count} more steps.",
        steps,
        who=cast.team(side),
    )
