"""A player who has only two keys: one steps through the menu, and one chooses."""

from ludo_access.language import tr
from ludo_access.narration.announcement import cells
from ludo_access.narration.questions.rulebook import HOUSE_RULES
from tests.support import wording


def prompt_of(told):
    return told.rstrip().splitlines()[-1]


class Walker:
    def __init__(self, press, step, choose):
        self.press, self._step, self._choose, self.told = press, step, choose, ""

    def step(self):
        self.told = self.press(self._step)
        assert self.told.count("\n") == 1 and cells(self.told[1:]) <= 40, self.told

    def pick(self, *labels):
        """Step to each label in turn and choose it. The first opens the menu."""
        for label in labels:
            for _ in range(20):
                self.step()
                if prompt_of(self.told).lower().startswith(label.lower()):
                    break
            else:
                raise AssertionError(f"{label} is not in the menu")
            self.told = self.press(self._choose)
        return self.told

    def play_out(self):
        while not self.told.endswith(tr("Game over. Down for menu:") + " "):
            self.pick("")

    def tutorial(self):
        self.pick(tr("Tutorial"))
        self.play_out()
        return self.told

    def whole_walk(self):
        """The tutorial, a game with a house rule, a hint, a faster voice, the end, and the next."""
        assert wording.YOU_WIN.text in self.tutorial()
        start = tr("New game"), tr("Choose players and rules"), "", "", "", ""
        start += (tr("House rules, none"),)
        told = self.pick(*start, tr("goal-bonus"), tr("Back"), tr("Start"))
        effect = tr(HOUSE_RULES["goal-bonus"].effect)
        assert effect in told
        while prompt_of(self.told).strip() not in (tr("Which:"), tr("Which piece:")):
            self.pick("")
        assert len(self.pick(tr("Hint"))) > 30
        self.pick(tr("Voice and sounds"), tr("Faster"), tr("Back"), tr("Questions"), tr("Score"))
        self.play_out()
        assert effect in self.pick(tr("Play again"))
