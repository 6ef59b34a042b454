"""Narrates the end of a game, however it came: by a win, a loss, giving up, or a friend's move."""

from itertools import combinations

from ludo_access.coach import story
from ludo_access.game.results import GameCategory, category_of, seat_results, tally
from ludo_access.language import mark, tr
from ludo_access.narration import records, sentences
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.cast import called
from ludo_access.narration.play import remarks
from ludo_access.narration.play.story import ending
from ludo_access.playing.session import Session
from ludo_access.playing.telling import turns
from ludo_access.storage import stats


def finished_game(session: Session, is_farewell: bool = False) -> Announcement:
    """Tell a rival's last words, the story of the game, and the score between its people."""
    game = session.game
    told = turns.aloud(session, remarks.at_the_end(game, session.rival_scores, is_farewell))
    is_counted = not game.practice and session.services.saver.has_saved
    past = _past_results(session) if is_counted else story.PastResults()
    found = story.ending(game, past)
    if game.start.rules.play_on and len(game.position.finished) > 1:
        told.append(sentences.standings(game))  # They already say how near it was.
        if isinstance(found, story.Win) and not game.start.finished and not game.is_shared:
            told.append(ending(session.cast, found))
    elif game.resigned_by is None or not game.is_shared:  # The lead says nothing of giving up.
        told.append(ending(session.cast, found))
    if is_counted and game.is_shared:
        told += _uncounted(session)
        is_distant = session.policy.needs_meeting and len(game.local_seats) == 1
        told += _scores_with_friends(session) if is_distant else _family_score(session)
    return told + turns.drawing(session)


def _past_results(session: Session) -> story.PastResults:
    game = session.game
    if game.is_shared or session.viewer not in game.winners:
        return story.PastResults()
    overall = stats.overall(session.services.database)
    is_best = category_of(game) == GameCategory.STANDARD and overall.streak == overall.best_streak
    wins = tally(each for each in overall.totals if each.level == game.easiest_level).won
    return story.PastResults(is_first_win=wins == 1, best_streak=overall.streak if is_best else 0)


def _uncounted(session: Session) -> Announcement:
    """Name the people whose record leaves the game out, as a computer played much of it."""
    game, told = session.game, []
    for result, seat in zip(seat_results(game), game.seats, strict=True):
        if result.person is None and seat.name and seat.had_stand_in:
            text = mark(
                "The computer played much of this game for {who}, so it is not in that record."
            )
            told += lines(tr(text, who=called(seat.name)))
    return told


def _family_score(session: Session) -> Announcement:
    """Tell one score: that of the best placed two who have one."""
    seats = (session.game.seats[seat] for side in session.game.ranking for seat in side)
    for one, other in combinations([seat for seat in seats if seat.name], 2):
        if score := stats.scores(session.services.database, one.person).get(other.person):
            return lines(records.score(one.name, other.name, score.won, score.lost))
    return []


def _scores_with_friends(session: Session) -> Announcement:
    game, told = session.game, []
    scores = stats.scores(session.services.database, game.seats[session.viewer].person)
    for seat in game.seats:
        if seat.is_remote and seat.name and (score := scores.get(seat.person)):
            told += lines(records.score("", seat.name, score.won, score.lost))
    return told
