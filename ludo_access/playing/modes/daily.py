"""The daily game: the same dice for everyone, and only the first try counts."""

from ludo_access.game.results import Judgment, Skill
from ludo_access.language import tr
from ludo_access.narration import skill
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.judging import judge
from ludo_access.playing.modes.ordinary import Mode
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import training


class Daily(Mode):
    name = "daily"
    has_fixed_level = True
    allows_undo = False

    def undo(self) -> Announcement:
        raise Refusal(tr("The daily game has no undo. Once it is over, you can play it again."))

    def _judged(self) -> dict[int, Judgment]:
        """A later try is rated too, to compare with the first."""
        return judge(self.game)

    def _rating(self) -> Announcement:
        game = self.game
        rating = Skill.total(each.skill for each in self.saved.judged.values())
        if game.practice or not game.day:
            return [skill.rated("", rating)] if rating.choices else []
        told = lines(skill.daily_result(game, rating))
        if days := training.daily_streak(self.desk.database, game.day):
            told = lines(skill.daily_streak(days)) + told
        return told
