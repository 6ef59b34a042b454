"""In the menu, whatever is hard to take back asks first, and says the way back."""

from functools import partial

from ludo_access.dialog.answers import Action, Response, ResponseLike, yes_or_no
from ludo_access.dialog.context import Context
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, line, lines


def ask_first(action: Action, *warning: str) -> Response:
    return Response([line(*warning)], yes_or_no(tr("Yes or no:"), action, leave_it))


def replacing_the_game(action: Action) -> Action:
    """The deed, after a question if it would set aside a game that is under way."""
    return partial(_replace, action)


def _replace(action: Action, context: Context) -> ResponseLike:
    if not context.open_games.is_under_way:
        return action(context)
    way_back = tr("It is kept, and the menu has Back to your earlier game.")
    return ask_first(action, tr("Set this game aside?"), way_back)


def leave_it(_context: Context) -> Announcement:
    return lines(tr("Nothing is changed."))
