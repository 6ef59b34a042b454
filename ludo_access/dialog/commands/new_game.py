"""The commands that lay a new table."""

from ludo_access.dialog.answers import Result
from ludo_access.dialog.commands.new_game_menu import lengths
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.playing import is_over, is_unfinished
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, OpenQuestion, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import GAMES, LIKELY, NEW, NOW, offer, sublist
from ludo_access.dialog.tables import lay_table
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.names import ME
from ludo_access.reading.arguments import Arguments
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.tables import QUICK, STANDARD_RULES, read_wish
from ludo_access.reading.vocabulary import LEVEL_WORDS, PIECE, RULE_WORDS


@command(
    mark("typed: new"),
    mark(
        "new starts a game, and keeps the old one. new 2 1 means 2 players, 1 of them human. "
        "new Ann expert Ben easy seats people and computers in order. "
        "Add house rules, a level or pieces 2 if you like; they are remembered. "
        "new standard goes back to the standard rules. new quick is a four-minute game."
    ),
    most_arguments=ROOM_FOR_NAMES,
    then=(ME, *RULE_WORDS, *LEVEL_WORDS, PIECE, STANDARD_RULES, QUICK),
    question=OpenQuestion.ENDS,
    menu=[sublist(NEW, mark("New game"), lengths)],
)
def new(context: Context, arguments: Arguments) -> Result:
    return lay_table(read_wish(arguments, known_names(context.database)), context)


@command(
    mark("typed: rematch again"),
    mark("rematch plays again at the same table, and the next color starts."),
    question=OpenQuestion.ENDS,
    menu=[
        offer(NOW, mark("Play again"), when=is_over),
        offer(GAMES, mark("Start over at this table"), when=is_unfinished),
    ],
)
def rematch(context: Context, _arguments: Arguments) -> Announcement:
    return context.hand.rematch()


def _can_play_on(context: Context) -> bool:
    return context.game.can_play_on


@command(
    mark("typed: continue"),
    mark("continue, after a win, plays on for the other places. The counted result stays."),
    menu=[offer(LIKELY, mark("Play on for the other places"), when=_can_play_on)],
)
def play_on(context: Context, _arguments: Arguments) -> Announcement:
    if not _can_play_on(context):
        raise Refusal(tr("There are places to play on for only after a win among three or four."))
    return context.hand.begin(context.game.played_on())
