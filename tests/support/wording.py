"""The messages that tests of behavior look for, each written once, as the source has it.

    assert wording.IS_BACK.is_in(told)                 # Whoever it names.
    assert wording.IS_BACK(who="Ben").is_in(told)
    assert told == wording.IS_BACK(who="Ben").text     # Every field must be given.

Where the game's state, a cue or a stored file can show what happened, assert on that instead.
"""

import re
from dataclasses import dataclass, field, replace
from string import Formatter

from ludo_access.language import current_language, filled, using_language
from ludo_access.language.catalogs import catalog

_ANY = "\ue000"  # Holds the place of a field that may have any value.


@dataclass(frozen=True)
class Message:
    """A message of the catalogs, in the current language unless another is chosen."""

    source: str
    plural: str | None = None
    context: str | None = None
    fields: dict = field(default_factory=dict)
    language: str | None = None

    def __call__(self, **fields):
        return replace(self, fields=self.fields | fields)

    def in_language(self, language):
        return replace(self, language=language)

    @property
    def text(self):
        (text,) = self._texts()
        assert _ANY not in text, f"{self} needs a value for every field"
        return text

    @property
    def pattern(self):
        """A regular expression. It allows a line to be broken, and a field to be capitalized."""
        texts = (r"\s+".join(map(re.escape, text.split(" "))) for text in self._texts())
        return f"(?i:{'|'.join(texts)})".replace(_ANY, "[^\n]+?")

    def is_in(self, told):
        return bool(re.search(self.pattern, told))

    def count_in(self, told):
        return len(re.findall(self.pattern, told))

    def begins(self, told):
        return bool(re.match(self.pattern, told))

    def ends(self, told):
        return bool(re.search(rf"{self.pattern}\s*\Z", told))

    def _texts(self):
        """Return the filled message, or its singular and plural if the count is not given."""
        language = self.language or current_language()
        templates = self._templates(catalog(language))
        sources = self.source, self.plural or "", *templates
        names = {name for each in sources for _, name, _, _ in Formatter().parse(each) if name}
        if unknown := self.fields.keys() - names - {"count"}:
            raise TypeError(f"{self.source!r} has no field {unknown}")  # It would match anything.
        values = dict.fromkeys(names, _ANY) | self.fields
        with using_language(language):
            return [filled(each.partition("|")[0], **values) for each in templates]

    def _templates(self, translations):
        if self.plural:
            counts = [self.fields["count"]] if "count" in self.fields else [1, 2]
            return [translations.ngettext(self.source, self.plural, count) for count in counts]
        if self.context:
            return [translations.pgettext(self.context, self.source)]
        return [translations.gettext(self.source)]


# Play
YOU_ROLL = Message("You roll {roll}.")
ROLLS = Message("{who} rolls {roll}.")
ROLLED = Message("Rolled {roll}.")
MOVES = Message("{who} moves {rolls}.")
MOVES_AHEAD = Message("{who} moves {rolls}, now {gap} ahead of {piece}.")
MOVES_AND_CAPTURES = Message("{who} moves {rolls} and captures {victims}.")
YOU_REACH = Message("You reach {to}.")
REACHES_GOAL = Message("{piece} reaches the goal: {goals}.")
CAPTURES_AT = Message("{piece} captures {victims} at {to}.")
OPTION_LANDS_SAFE = Message("{piece} lands safe at {to}.", context="option")
OPTION_REACHES_GOAL = Message("{piece} reaches the goal.", context="option")
OPTION_REACHES = Message("{piece} reaches {to}.", context="option")
YOU_WIN = Message("You win.")
WINS = Message("{who} wins.")
YOU_GIVE_UP = Message("You give up.")
GIVES_UP = Message("{who} gives up.")
YOU_NEEDED_STEPS = Message("You needed {count} more step.", "You needed {count} more steps.")
FIRST_WIN = Message("Your first win against {level}!")
PLACE = Message("{place}: {who}.")
REMARK = Message("{who} says: {words}")

# Opening and leaving a game
IS_COLOR = Message("{name} is {color}.")
YOU_FACE_RIVALS = Message("You are {color}, against {rivals}.")
YOU_FACE_COMPUTERS = Message(
    "You are {color}, against one computer.", "You are {color}, against {count} computers."
)
STARTS = Message("{color} starts.")
PRACTICE_GAME = Message("Practice game, not counted.")
SHORT_GAME_ROLLS_ON = Message("A short game says less, and rolls on until you have a choice.")
SHORT_GAME_SAYS_LESS = Message("A short game says less.")
RESUMING = Message("Resuming game {number}.")
BACK_TO_GAME = Message("Back to your game.")
BACK_TO_ROLL = Message("Back to your game, and the roll that was waiting.")
GAME_GOES_ON = Message("The game goes on as it was.")
GAME_IS_OVER = Message("The game is over.")
NOTHING_LEFT_TO_PLAY = Message("The game is over. Type new for another, or quit.")
SAVED_GOODBYE = Message("Game saved. Goodbye.")
GOODBYE = Message("Goodbye.")

# Answers
YOU_LEAD = Message("You lead by {count} step.", "You lead by {count} steps.")
TIED = Message("You are tied with {who}.")
WHOSE_TURN = Message("{who}'s turn.")
CHANCES_COMPARED = Message(
    "Piece {number} wins {count} time in 100, against {against} with {other}.",
    "Piece {number} wins {count} times in 100, against {against} with {other}.",
)
CAN_CAPTURE = Message("{piece} can capture {victims} with a {roll}.")
HERE = Message("Here: {who}.")
FURTHER = Message("{gap} further: {who}.")
BEHIND = Message("{gap} behind: {who}.")
NOTHING_EARLIER = Message("Nothing earlier.")
COMPLETIONS = Message("It can be {choices}.")
NOTHING_TO_EXPLAIN = Message("There is no computer's move to explain yet.")
NO_OTHER_GAME = Message("No other recent game is unfinished. Type games for the list, or new.")
NO_GAMES = Message("No games are saved.")
GAME_LISTED = Message(
    "Game {number}, {state}: {players}, {count} roll, {date}.",
    "Game {number}, {state}: {players}, {count} rolls, {date}.",
)
GAME_IS_FINISHED = Message("Game {number} is finished. Type review {number} to look back at it.")
YOU_ARE_WELCOME = Message("You are welcome.")
LEVEL = Message("Level: {level}.")
LEVEL_FOR_LATER = Message("Level for later games: {level}.")

# Help and reminders
HOW_TO_ROLL = Message("Type roll to roll.")
SPACE_ROLLS = Message("Space rolls.")
HOW_TO_CHOOSE = Message("Press a piece's number, or Down and then Enter.")
HINT_NEEDS_ROLL = Message("A hint needs a roll first.")
HOW_TO_HEAR_SPEECH = Message("To have the game speak, press F2 or type set speech on.")
TUTORIAL_OFFERED = Message("For a three-minute lesson, type tutorial, or run ludo tutorial.")
MENU_HAS_TUTORIAL = Message("The menu has a tutorial, and shorter games.")
DOWN_AND_ENTER = Message("Down for menu, Enter to choose.")
IDLE_AT_ROLL = Message("Press Space to roll, or Down for the menu.")
IDLE_IN_MENU = Message("You are in the menu: {title}.")
WAY_OUT_OF_MENU = Message("To return to the game, press Down and then Enter.")
HOW_TO_SCAN = Message("Press Space when you hear what you want.")
SCANNING_RESTS = Message("Scanning rests. Space starts it again.")
HELP_AT_KEYBOARD = Message("Space rolls. At a choice, press a piece's number. Down opens the menu.")
HELP_ON_KEYS = Message("On an empty line, Space rolls, or rereads your choice.")
HELP_ON_DAILY = Message(
    "daily is a short game against the expert, with the same dice for everyone today. daily "
    "yesterday, or daily 2026-12-25, plays that date's."
)
HELP_ON_MARKS = Message("An x marks a piece that you can capture, and a ! one in danger.")
STARS_ARE_SAFE = Message(
    "The starts are at 0, 13, 26 and 39, and a star lies 8 after each. All are safe."
)
AIM_OF_GAME = Message(
    "Be first to bring your piece to the goal, at step 56.",
    "Be first to bring all {count} pieces to the goal, at step 56.",
)
MUST_MOVE = Message("If you can move, you must.")
WHAT_LUDO_IS = Message("Ludo is a race with one die, and comes from the Indian game pachisi.")
BOTH_ARE_CAPTURED = Message(
    "Land on two rival pieces, and you capture both, unless the square is safe."
)
PAIRS_BLOCK_NOBODY = Message("They block nobody, and can be captured together.")
BLOCKADES = Message("No rival can land on or pass two pieces of one color.")
THIRD_SIX = Message("The third 6 in a row is not played, and ends the turn.")
BOARD_IS_UNREADABLE = Message("Board view, which screen readers cannot read. F3 goes back to text.")
BOARD_NEEDS_ROOM = Message("The board needs {columns} by {rows}.")
NO_GAME_TO_WATCH = Message("No game yet. It will show here when one begins.")
LESSON_ON_CHOOSING = Message("Down offers a move, and another Down the next. Enter plays it.")
LESSON_STEP_TO_IT = Message("Press Down until you hear it, then Enter.")
LESSON_AFTER_CHOOSING = Message(
    "Both pieces are out. Each 6 earns a roll, but a third 6 in a row ends your turn."
)
LESSON_NEEDS_DANGER = Message("First ask about danger.")
LESSON_NEEDS_PIECE = Message("That is legal, but this lesson needs piece {number}.")
LESSON_ON_STARS = Message("Yellow landed on your square, but on a star nobody is captured.")
LESSON_AFTER_CAPTURE = Message(
    "Yellow has to start again. Now skip to the end: your last piece is at step 49. The steps "
    "from 51 to 55 are your home column, where no rival comes."
)
LESSON_ON_OVERSHOOTING = Message("That 5 was too high. Try for a 3.")

# Questions
DID_YOU_MEAN = Message("Did you mean {guess}?")
DID_YOU_MEAN_TO = Message("Did you mean: {guess}?")
ENTER_IS_YES = Message("Enter is yes.")
OTHER_GUESSES = Message("Down has other guesses.")
OR_CANCEL = Message("Or type cancel.")
CANCELLED = Message("The question is cancelled.")
CHANGED_BACK = Message("Changed back.")
IS_NEW_PERSON = Message("Is {name} a new person?")
FORGETS = Message("This forgets {name}, with their record and scores.")
COUNTS_AS_LOSS = Message("It counts as a loss in your record.")
TAKE_BACK = Message("Take back your last choice? The game then stays practice, and is not counted.")
NOW_PRACTICE = Message("Choice taken back. This game is now practice.")
GAME_IS_KEPT = Message("It is kept, and the menu has Back to your earlier game.")

# Refusals
NOT_A_COMMAND = Message("{word} is not a command.")
NOT_UNDERSTOOD = Message("That was not understood, so nothing was done.")
TYPE_MENU_OR_HELP = Message("Type menu or help.")
DOWN_OPENS_MENU = Message("The Down key opens the menu.")
INPUT_METHOD = Message("To type English commands, switch the input method off.")
NOT_A_CHOICE = Message("{word} is not a choice here. Use {choices}.")
THAT_IS_NOT_A_CHOICE = Message("That is not a choice here. Use {choices}.")
NOT_A_TABLE_WORD = Message("{word} is not a number, a level or a house rule. Type help new.")
CANNOT_MOVE = Message("{piece} cannot move: {reason}.")
NO_SUCH_PIECE = Message("There is no such piece.")
CHOOSE = Message("Choose {piece}.")
GIVE_A_PIECE = Message("Give one piece's number.")
NO_SUCH_MOVE = Message("No move does that with this roll.")
NOTHING_TO_CHOOSE = Message("Nothing to choose yet.")
NOTHING_TO_UNDO = Message("There is no choice to take back yet.")
NO_UNDO_IN_DAILY = Message("The daily game has no undo. Once it is over, you can play it again.")
NO_UNDO_WITH_FRIENDS = Message("A game with friends has no undo.")
NO_SUCH_GAME = Message("There is no game {number}. Type games for the list.")
PLAYED_BY_HUMAN = Message(
    "{who} is played by a human. Type why alone for the computer's last move."
)
ONE_HUMAN_MUST_STAY = Message("A computer can take over for a human, while another human stays.")
NOT_STOOD_IN_FOR = Message("The computer is not standing in for {who}.")
NOBODY_STOOD_IN_FOR = Message("The computer is not standing in for anybody.")
ONLY_WITH_FRIENDS = Message("That is for a game with distant friends. Type invite or join.")
LINE_TOO_LONG = Message("That line is too long. A command has at most {limit} characters.")
NOT_TEXT = Message("That line has bytes that are not text. Use UTF-8, and type it again.")
CONTROL_CHARACTER = Message("That line has a control character. Type it again in plain letters.")
SEVERAL_LINES = Message("That is several lines. Paste one command at a time.")
TEAMS_NEED_FOUR = Message("Teams need four players.")
TEAMS_OR_PLAY_ON = Message("Teams and play-on cannot go together. Choose one.")
DAY_OR_MONTH = Message(
    "In {date}, either the day or the month could come first. Name the month, or type year, month"
    " and day, like 2026-12-25."
)
WHICH_IS_THE_YEAR = Message("In {date}, any number could be the year. Give it four digits.")
NO_SUCH_DAY = Message("The calendar has no such day as {date}.")
NOT_A_DATE = Message("{date} is not a date. Type one like 2026-12-25, December 25, or yesterday.")
DAY_NOT_BEGUN = Message(
    "{day} has not begun anywhere on earth. The latest daily game is of {latest}."
)

# The command line
NEEDS_A_VALUE = Message("{flag} needs a value.")
TAKES_NO_VALUE = Message("{flag} takes no value.")
NOT_FOR_SUBCOMMAND = Message("{flag} does not go with {name}. See {name} --help.")
NOT_WITH_SEATS = Message("{flag} does not go with --seats. Leave it out.")
DISAGREES_WITH_POSITION = Message("{flag} disagrees with the position. Leave it out.")
BAD_DICE = Message("--dice takes up to {limit} rolls from 1 to 6, as in --dice 6,3,1.")
BAD_SEED = Message("--seed takes a whole number, not {word}.")
TOO_MANY_NAMES = Message("There are more names than humans. Check --humans and --players.")
TOO_MANY_RIVALS = Message("There are not enough seats for so many rivals.")
SAME_NAME = Message("Two humans have the same name. Give each their own.")
NEEDS_A_HUMAN = Message("At least one seat needs a human: a name, or me.")
NUMBER_OF_SEATS = Message("Name 2, 3 or 4 seats, as in Ann, expert, Ben, easy.")
SEAT_FOR_EACH_COLOR = Message("--seats needs one seat for each color in play.")
GIVE_A_POSITION = Message(
    'Give a position, as in ludo analyze "red=18,yard yellow=48,yard turn=red".'
)
GIVE_LEVELS = Message("Give from 2 to 4 levels, as in --levels expert,classic.")
UNSAFE_SHARED_SQUARE = Message(
    "{value} shares an unsafe square with another color. Move one of them."
)
NOT_A_STEP = Message("{value} is not a step. Use 0 to 56, yard or goal.")
NOT_TEXT_IN_LOCALE = Message(
    "{word} has bytes that are not text here. Set the system's locale to UTF-8."
)
OUTPUT_CLOSED = Message("The output was closed.")
STOPPED = Message("Stopped: {cause}.")
HOW_TO_GO_ON = Message("Run ludo to go on where you were.")
SIMULATED_SO_FAR = Message("Played {done} games out of {total}.")
SIMULATED_PLAYER = Message(
    "Player {number}, {level}: {won} won, {percent} percent, give or take {margin}."
)
WORKER_ENDED = Message("A worker process ended early. Try again with fewer --jobs.")

# People and their records
PEOPLE = Message("People: {names}.")
NOBODY_IS_KNOWN = Message(
    "Nobody is known by name yet. Seat people in a new game, as in new Ann Ben."
)
NOBODY_IS_CALLED = Message("Nobody is called {name}. Type people for the list.")
NAME_IS_TAKEN = Message("Someone is already called {name}.")
NAME_IS_A_COLOR = Message("{name} is a color.")
NAME_IS_THE_PLAYERS = Message("{name} is how the game speaks of the player.")
NAME_IS_INVISIBLE = Message("A name needs a character that can be seen and heard.")
NAME_DIFFERS_INVISIBLY = Message("That name differs from {name} only invisibly.")
RENAMED = Message("{old} is now called {new}.")
STATS_CLEARED = Message("Your stats are cleared.")
STATS_KEPT = Message("Your stats are kept.")
NO_FINISHED_GAMES = Message("No finished games yet.")
RECORD_WITH = Message("With {players}: {record}.")
RECORD_IN_DAILY = Message("In the daily game: {record}.")
RECORD_WITH_HOUSE_RULES = Message("With house rules or fewer pieces: {record}.")
LEADS_IN_GAMES = Message(
    "{name} leads {other} by {count} game to {behind}.",
    "{name} leads {other} by {count} games to {behind}.",
)
YOUR_SCORE_AGAINST = Message("Against {name}, you have won {won} and lost {lost}.")
WINS_IN_A_ROW = Message("Wins in a row: {now} now, {best} at best.")
SKILL = Message("Skill: about as good as {rival}, {rank} on a scale of {ranks}.")
SKILL_OF = Message("Skill of {name}: about as good as {rival}, {rank} on a scale of {ranks}.")
SKILL_TOO_SOON = Message(
    "Skill: too soon to tell. It takes one more choice, in a finished game.",
    "Skill: too soon to tell. It takes {count} more choices, in finished games.",
)
SKILL_OF_TOO_SOON = Message(
    "Skill of {name}: too soon to tell. It takes one more choice, in a finished game.",
    "Skill of {name}: too soon to tell. It takes {count} more choices, in finished games.",
)
IMPROVING = Message("Improving in recent games.")

# The ladder, the daily game, puzzles and reviews
RUNG = Message(
    "Ladder, rung {rung} out of {rungs}: one more win moves you up.",
    "Ladder, rung {rung} out of {rungs}: {count} wins move you up.",
)
IS_ON_RUNG = Message("{name} is on rung {rung} of the ladder, facing {rivals}.")
YOU_ARE_ON_RUNG = Message("You are on rung {rung} of the ladder, facing {rivals}.")
ONE_MORE_WIN = Message("One more win moves you up.")
YOU_MOVE_UP = Message("You move up the ladder! Next you face {rivals}.")
ABOUT_THE_FOX = Message("The fox gives chase, and captures whenever it can.")
FIRST_TRY_COUNTS = Message("The daily game. Your first try counts.")
NO_LONGER_COUNTS = Message("The daily game of {day}. It no longer counts.")
DAILY_RESULT = Message("Ludo daily, {day}: {result}, {coach}.")
PRACTICE_RESULT = Message("Ludo practice, {day}: {result}, {coach}.")
DAILY_STREAK = Message("Daily games: {count} day in a row.", "Daily games: {count} days in a row.")
NOT_THE_DAILY_GAME = Message("This is an ordinary short game, not the daily one.")
NEXT_PUZZLE = Message("Next puzzle.")
RIGHT_ANSWER = Message("Right, {piece} is best: {reason}.")
GAME_WAITS = Message("Your game waits. To go back, type cancel.")
FROM_YOUR_GAMES = Message("It is from one of your games.")
FROM_GAMES_OF = Message("It is from one of {name}'s games.")
PUZZLES_SOLVED = Message("Puzzles solved: {solved} out of {tried}.")
WELL_PLAYED = Message("Well played.")
YOUR_OLD_MOVE = Message("In the game, you moved piece {number}.")
WAS_BETTER = Message("{piece} was better: {reason}.")
TURNING_POINT = Message("The turning point came {stage}, when {who} captured {victims}.")

# The data file
CANNOT_SAVE = Message(
    "Nothing can be saved in {path}. Free some space, or check the folder's permissions. Play "
    "goes on."
)
NOT_SAVED = Message("Your latest changes are not saved.")
NOT_CHANGED_IN_FILE = Message("The data file cannot be written, so nothing was changed.")
STATS_NOT_CLEARED = Message("The data file cannot be written, so your stats are kept.")
FILE_IS_LOCKED = Message(
    "Another program has the data file. Play goes on, and is saved once the file is free."
)
FILE_IS_NEWER = Message(
    "{path} is from a newer version of the game, and is left untouched. Nothing is saved until "
    "you upgrade."
)
FILE_IS_TOO_NEW_TO_WATCH = Message(
    "The data file is from a newer version of the game. Upgrade to watch."
)
FILE_IS_GONE = Message("The data file is gone, so you start afresh. Its spare copy is now {path}.")
FILE_IS_UNUSABLE = Message("The data file cannot be used. Play goes on. Cause: {cause}")
FILE_IS_UNREADABLE = Message("The data file cannot be read. Run ludo doctor. Cause: {cause}")
FILE_IS_FINE = Message("Data file: fine, at {path}.")
SPARE_IS_USED = Message(
    "The data file was damaged. Your spare copy of {date} is used. Play since then may be lost."
)
NO_GOOD_SPARE = Message(
    "The data file was damaged, and there was no good spare copy. Games, stats and settings may "
    "be lost."
)
SET_ASIDE = Message("The damaged file is now {path}.")
NO_SPARE_MADE = Message("No spare copy of the data file could be made. Cause: {cause}")
GAME_IS_DAMAGED = Message("Game {number} is damaged and cannot be opened.")
PLAYED_ELSEWHERE = Message("This game was played on in another window, so that was not done.")
UPDATING = Message("Updating your saved games for this version. This can take a minute.")

# Speech and sound
NO_SOUND_DEVICE = Message(
    "No sound device works, so the game goes on in text. Connect speakers or headphones, and the "
    "sound returns by itself."
)
SOUND_IS_BACK = Message("The sound is back.")
DEVICE_IS_FINE = Message("Sound device: fine.")
TEST_SENTENCE = Message("If you hear this sentence, speech works.")
AUDIO_RESTARTED = Message("Audio stopped, and has been restarted.")
AUDIO_KEEPS_FAILING = Message(
    "Audio keeps failing, so the game goes on in text. Type doctor to hear why, or set speech on "
    "to try again."
)
INSTALL_ESPEAK = Message("There is no voice for {language}. Install the espeak-ng package.")
VOICE_IS_OFF = Message("The game's own voice is off.")
HOW_TO_START_SPEECH = Message("F2 or set speech on starts it.")
HOW_TO_BRING_SPEECH_BACK = Message("F2 or Control T brings it back.")
SPEECH_STAYS_ON = Message("Nothing can be heard now, so speech stays on.")
CHECK_FOR_FAULTS = Message(
    "Check for faults is in the menu, under Voice and sounds. Or type doctor."
)
LOUDEST = Message("That is the loudest.")
NO_FASTER = Message("This voice goes no faster.")
VOICE_CHOSEN = Message("The voice for {language} is {name}.")
VOICE_IS_READY = Message("The natural voice is ready, and chosen for English.")
VOICE_CUT_SHORT = Message("The voice did not arrive whole, so nothing was kept. Try again.")
FETCH_STOPPED = Message("Stopped. Nothing was kept.")

# Meeting friends
WHAT_IS_SENT = Message("Only names, moves and chat are sent, encrypted, through {server}.")
WHAT_SERVERS_SEE = Message("The servers see your internet address, and when you are online.")
THE_CODE_IS = Message("The code is {code}.")
SLIP_IN_CODE = Message("There is a slip in {code}. Ask to hear it again. Nothing was spent.")
COPIED = Message("Copied. Paste it into a message.")
NO_CLIPBOARD = Message("There is no clipboard. On Linux, install xclip or wl-clipboard.")
CLIPBOARD_IS_BUSY = Message("Another program is using the clipboard. Try again in a moment.")
NO_SUCH_FRIEND = Message(
    "No friend is called {name}. The first time, one invites and the other joins."
)
UNFINISHED_WITH = Message("You have an unfinished game with {who}.")
WAITING_FOR = Message("Waiting for {who}.")
WAITING_FOR_MORE = Message("Waiting for one more friend.", "Waiting for {count} more friends.")
STOPPED_WAITING = Message("You have stopped waiting.")
ONLY_HOST_STARTS = Message("Whoever invited can start, once one friend has joined.")
IS_HERE = Message("{who} is here.")
IS_WAITING_FOR_YOU = Message("{who} is waiting for you.")
IS_NOT_AT_TABLE = Message("{who} has the game open, and has not come to the table yet.")
IS_BACK = Message("{who} is back.")
HAS_LEFT = Message("{who} has left for now.")
CONNECTED = Message("Connected: {who}.")
NOT_CONNECTED = Message("Not connected: {who}.")
CONNECTION_LOST = Message("The connection with {who} is lost.")
LEAVE_THE_TABLE = Message("Leave your friends' table?")

# At a table with friends
YOUR_TURN = Message("Your turn.")
SAYS = Message("{who} says: {words}", context="chat")
SAID_ON = Message("{who} said, on {date}: {words}")
YOU_SAY = Message("You say: {words}")
SEND_THAT = Message("Send that to {who}?")
GOOD_MOVE = Message("Good move!")
THANK_YOU = Message("Thank you!")
I_HAVE_TO_GO = Message("I have to go. Goodbye!")
MESSAGE_WAITS = Message("It waits here, and goes when you are both connected.")
MESSAGE_ARRIVED = Message("Your message has arrived.", "Your messages have arrived.")
MUTED = Message("{name}'s messages are muted. The same again undoes it.")
IS_CALLING = Message("{who} is calling you.")
ASKS_THE_COACH = Message("{who} asks the coach.")
WANTS_A_NEW_GAME = Message("{who} would like to play again.")
WANTS_NO_NEW_GAME = Message("{who} no longer asks for a new game.")
COMPUTER_PLAYS_FOR = Message("The computer plays for {who} now.")
COMPUTER_PLAYS_FOR_YOU = Message("The computer plays for you now.")
PLAYED_WHILE_AWAY = Message("The computer played for you while you were away.")
SEAT_IS_YOURS_AGAIN = Message("Your seat is yours again.")
HAS_SEAT_AGAIN = Message("{who} is back in the game.")
NOT_IN_RECORD = Message(
    "The computer played much of this game for {who}, so it is not in that record."
)
MOVE_CAME_LATE = Message("Your last move did not arrive in time, and was played for you.")
FINISHED_APART = Message("The last game was finished while you were apart.")
GAMES_CAME_BACK = Message("{games} finished games were missing here, and have come back.")

# Why a meeting fails
UNKNOWN_SERVER = Message("No server called {server} can be found.")
PORT_REFUSES = Message("The server {server} refuses connections on port {port}.")
PORT_IS_SILENT = Message("The server {server} does not answer on port {port}.")
NETWORK_MAY_BLOCK = Message(
    "Some networks block it, and a proxy cannot be used. Try another network."
)
BAD_CERTIFICATE = Message("The server {server} has a certificate that cannot be trusted.")
NOT_A_MAILBOX = Message("What answers at {server} is not a mailbox server.")
SERVER_SAYS = Message("The server says: {words}")
SERVER_TURNS_AWAY = Message("The server {server} turns the game away, and says: {detail}")
SERVER_LOST = Message("The connection with the server {server} is lost.")
STILL_TRYING = Message("Still trying.")
SERVER_IS_BACK = Message("The server is back, and the code still works.")
NO_TRANSIT = Message(
    "The transit relay {relay}, which carries the moves, cannot be reached on port {at}."
)
ASK_FOR_NEW_CODE = Message("Ask for a new one.")
WRONG_CODE_GIVEN = Message("Someone gave a wrong code, so this one is spent.")
STOPPED_ANSWERING = Message("Your friend's game stopped answering, so the code is spent.")
OTHER_VERSION = Message("You have version {ours} of the game, and {who} has {detail}.")
OTHER_WINDOW_WAITS = Message("Another window is already waiting for {who}.")
MISBEHAVIOR = Message("The meeting is ended, as {who}'s game keeps sending what is not allowed.")
