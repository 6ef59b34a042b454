"""Scores lines for a friend's table, which a model wrote without seeing the game."""

from typing import NamedTuple

from ludo_access.dialog.inputs import Press
from ludo_access.language import using_language
from tests.support import wording
from tests.support.program import ROOT

NAMES = {"en": ("Ann", "Ben"), "es": ("Ana", "Ben"), "ja": ("はな", "けん")}


class Score(NamedTuple):
    messages: int
    lost: list[str]  # They did not arrive after one Enter.
    changed: list[str]  # They changed the game, a setting or the meeting.
    requests: int
    missed: list[str]  # They were neither done at once, nor the first command under Down.


def score(wire, language, name="held-out"):
    ann, ben = (wire.copy(each, language=language) for each in NAMES[language])
    wire.table(ann, ben, pieces=4)
    path = ROOT / f"tests/data/sentences/talk-{name}-{language}.tsv"
    rows = [row.split("\t") for row in path.read_text(encoding="utf-8").splitlines()]
    messages, requests = (
        [r for r in rows if (r[0] == "message") == each] for each in (True, False)
    )
    lost, changed, missed = [], [], []

    def state():
        return ann.game.rolls, ann.game.seats, dict(ann.talk.settings.values), ann.meeting

    def said():
        wire.settle()
        return max((each.at for each in ben.meeting.sitting.table.shared.chat), default=0)

    for number, (_, line) in enumerate(messages):
        wire.play(
            lambda number=number: ann.is_to_act and bool(ann.game.pending_roll) == (number % 8 == 7)
        )
        before, last = state(), said()
        ann(line, "")
        lost += [line] * (said() == last)
        changed += [line] * (state() != before)
        ann(Press.DISMISS)
    for kind, line in requests:
        ben("rejoin", Press.DISMISS)
        wire.play(lambda: ben.is_to_act)
        last, ben.heard = said(), ""
        told = ann(line)
        if len(ann.talk.guesses) > 1:
            told = ann(Press.NEXT_ITEM, Press.CHOOSE)
        ann(Press.DISMISS)
        with using_language(language):
            is_done = {
                "send": said() != last,
                "away": ann.game.seats[1].is_away,
                "nudge": wording.IS_CALLING.is_in(ben.news()),
                "chat": told == ann("chat"),
                "connected": told == ann("connected"),
            }
        missed += [line] * (not is_done[kind])
    return Score(len(messages), lost, changed, len(requests), missed)
