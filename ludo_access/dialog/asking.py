"""In the menu, whatever is hard to take back asks first, and says the way back."""

from functools import partial

from ludo_access.dialog.answers import Answer, Deed, Result, yes_or_no
from ludo_access.dialog.context import Context
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, line, lines


def ask_first(deed: Deed, *warning: str) -> Answer:
    return Answer([line(*warning)], yes_or_no(tr("Yes or no:"), deed, leave_it))


def replacing_the_game(deed: Deed) -> Deed:
    """The deed, after a question if it would set aside a game that is under way."""
    return partial(_replace, deed)


def _replace(deed: Deed, context: Context) -> Result:
    if not context.hand.is_under_way:
        return deed(context)
    way_back = tr("It is kept, and the menu has Back to your earlier game.")
    return ask_first(deed, tr("Set this game aside?"), way_back)


def leave_it(_context: Context) -> Announcement:
    return lines(tr("Nothing is changed."))
