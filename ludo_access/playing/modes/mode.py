"""The base of every kind of play. Each change is stored before it is told."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ludo_access.ai.levels import RIVALS
from ludo_access.coach import advice, puzzles, skill, story
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.game.game import GENERAL_HELP, Game, autoroll
from ludo_access.game.results import GameCategory, Judgment, result_of
from ludo_access.game.table import Seat, Seats
from ludo_access.language import tr
from ludo_access.narration import records, sentences
from ludo_access.narration.announcement import (
    BRIEF,
    MINIMAL,
    TERSE,
    Announcement,
    Line,
    Sentence,
    line,
    lines,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching import hints
from ludo_access.narration.picture import drawing
from ludo_access.narration.play import choices, remarks
from ludo_access.narration.play import story as telling
from ludo_access.narration.questions import status
from ludo_access.playing.history import HISTORY, Passage
from ludo_access.playing.services import Services, how_to_scan
from ludo_access.reading.refusal import Refusal
from ludo_access.settings.values import BOARD
from ludo_access.storage import games, people, totals
from ludo_access.storage.games import SavedGame

if TYPE_CHECKING:
    from ludo_access.playing.meeting import Meeting


class Awaits(Enum):
    """What has to come next."""

    ROLL = auto()
    CHOICE = auto()
    FRIEND = auto()  # Another copy of the game is to act.
    COMMAND = auto()  # The game cannot go on, but questions and other games can.
    ANSWER = auto()
    NEW_GAME = auto()
    NOTHING = auto()  # The conversation has ended.


def judge(game: Game) -> dict[int, Judgment]:
    """Rate the choices of a finished game, by seat, for each person here who had any."""
    judged = {}
    for seat in game.local_seats:
        if made := list(skill.choices(game, seat)):
            judged[seat] = Judgment(skill.unaided(game, made), puzzles.from_mistakes(made))
    return judged


class Mode:
    """An ordinary game in play. Every other kind of play overrides what it does differently."""

    name = ""  # As `Game.mode` stores it.
    is_stored = True
    has_fixed_level = False
    allows_undo = True
    can_skip = False  # It has a next task, which `skip` goes to.
    is_detour = False  # Setting it aside keeps the way back to the game before it.
    way_out = ""  # The message for leaving it, where another game waits behind it.
    meeting: "Meeting | None" = None  # With distant friends.

    def __init__(self, services: Services, saved: SavedGame) -> None:
        self.services = services
        self.saved = saved
        self.history: deque[Passage] = deque(maxlen=HISTORY)
        self.overrides: dict[str, object] = {}
        if saved.game.quick:
            # People who share a table each want to roll for themselves.
            self.overrides = {"autoroll": not saved.game.is_shared, "verbosity": BRIEF}
        self._scores: remarks.Scores = {}  # As they stood before this game.
        if not saved.game.is_shared and any(seat.level in RIVALS for seat in saved.game.seats):
            self._scores = people.rival_scores(
                services.database, saved.game.seats[self.viewer].name
            )
        self._tutor_has_spoken = False
        self._hinted: tuple[Position, int] | None = None  # The choice that last had a hint.

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def cast(self) -> Cast:
        return Cast.of(self.game)

    @property
    def viewer(self) -> int:
        """The human whose side questions are answered from."""
        seat = self.game.position.seat
        return seat if self.game.is_local(seat) else self.game.local_seats[0]

    @property
    def verbosity(self) -> str:
        return self.services.settings.verbosity

    @property
    def autorolls(self) -> bool:
        return self.services.settings.autoroll

    @property
    def wanted_piece(self) -> int | None:
        """The piece that the player has been asked or advised to move. It heads the menu."""
        pending = self.game.pending
        if pending and pending == self._hinted:
            return advice.hint(*pending)[0].better.piece
        return None

    @property
    def wants_danger_asked(self) -> bool:
        return False

    @property
    def awaits(self) -> Awaits:
        if self.game.is_over:
            return Awaits.NEW_GAME
        return Awaits.CHOICE if self.game.pending_roll else Awaits.ROLL

    @property
    def can_begin_another(self) -> bool:
        return True

    @property
    def text_to_copy(self) -> str:
        """What there is to send to a friend."""
        return ""

    @property
    def replaceable_seats(self) -> list[int]:
        """Those that a computer can take over. One person must stay."""
        here = self.game.local_seats
        return list(here) if len(here) > 1 and not self.game.is_over else []

    @property
    def returnable_seats(self) -> list[int]:
        """Those that can be handed back from a computer."""
        return [index for index, seat in enumerate(self.game.seats) if seat.is_away]

    @property
    def is_under_way(self) -> bool:
        """Whether there is play in it that the player would want to come back to."""
        return self.is_stored and not self.game.is_over and bool(self.game.rolls)

    @property
    def game_to_review(self) -> Game | None:
        """The game that `review` looks back at. None leaves it to the player's own."""
        return self.game

    @property
    def climber(self) -> Seat | None:
        """Who climbs the ladder with this game, if anyone does."""
        return None

    @property
    def rung_to_show(self) -> int | None:
        """The place on the ladder, when the board should picture it."""
        return None

    @property
    def recommends_ladder(self) -> bool:
        return False

    @property
    def has_rolled_this_turn(self) -> bool:
        plays = self.game.plays
        return bool(plays) and plays[-1].before.seat == self.game.position.seat

    def prompt(self) -> Sentence:
        game, seat = self.game, self.game.position.seat
        if game.is_over and self.services.scans:
            return Sentence(tr("Game over. Space for menu:"))
        if game.is_over and self.services.has_keys:
            return Sentence(tr("Game over. Down for menu:"))
        if game.is_over:
            return Sentence(tr("Game over. Type new or quit:"))
        if game.pending_roll:
            return choices.choice_prompt(self.cast, self.verbosity, seat)
        return choices.roll_prompt(self.cast, self.verbosity, seat, self.has_rolled_this_turn)

    def begin(self) -> Announcement:
        """Introduce a new game, and let the computers play if they come first."""
        game = self.game
        opening = status.seating(game, with_rules=self._tells_its_rules and not self.climber)
        if game.is_over:
            self.save()
            return [opening, *status.turn(game)]
        opening += self._how_the_table_plays()
        if game.start.seat != 0 and not game.practice:
            opening += line(tr("{color} starts.", color=self.cast.color(game.start.seat)))
        opening += line(*remarks.introductions(game, self._scores))
        opening += self._what_a_short_game_changes()
        opening += self.services.how_to_roll()
        greeting = self._aloud(remarks.greeting(game, self._scores))
        return [opening, *greeting, *self._let_computers_start()]

    def resume(self) -> Announcement:
        game = self.game
        self.services.saver.take_up(self.saved)
        self.history.extend(Passage(tuple(turn)) for turn in game.turns()[-HISTORY:])
        if self.saved.number is None:
            opening = line(tr("Back to your game."))
        else:
            opening = line(tr("Resuming game {number}.", number=self.saved.number))
        opening += status.seating(game, with_rules=self._tells_its_rules)
        if game.rolls:
            opening += line(status.lead(game))
        if self.awaits == Awaits.ROLL:
            opening += self.services.how_to_roll()
        return [opening, *self.tell_choice(), *self._drawing()]

    def roll(self) -> Announcement:
        return self._act(self.game.roll, self.autorolls)

    def choose(self, move: Move) -> Announcement:
        return self._tutors_warning(move) or self._move(move)

    def undo(self) -> Announcement:
        if not self.game.undo():
            raise Refusal(tr("There is no choice to take back yet."))
        self.save()
        passage = Passage(choice=self.game.pending, is_undo=True)
        self.history.append(passage)
        return self._tell(passage) + self._drawing()

    def resign(self) -> Announcement:
        self.game.resign()
        self.saved.judged = self._judged()
        self.save()
        return [[*line(tr("You give up.")), sentences.victory(self.cast, self.game.winners)]]

    def skip(self) -> Announcement:
        """Go on to the next task. In a game there is none, so the move must be made."""
        return lines(tr("If you can move, you must.")) + status.turn(self.game)

    def rematch(self) -> Game | None:
        """The game that "play again" begins. None leaves it to the player's own game."""
        return self.game.rematch()

    def after_danger_is_asked(self) -> Announcement:
        return []

    def reseat(self, seats: Seats) -> None:
        self.game.seats = seats
        self.save()

    def take_over(self, seat: int) -> Announcement:
        """Let the computer play for someone who leaves, at once if it is their turn."""
        self.game.take_over(seat, self.services.settings.level)
        if self.game.is_local(self.game.position.seat):
            self.save()
            return []
        return self._let_computers_start()

    def hand_back(self, seat: int) -> None:
        self.game.hand_back(seat)
        self.save()

    def note_hint(self) -> None:
        self._hinted = self.game.pending
        self.note_help(names_a_move=True)

    def note_help(self, names_a_move: bool) -> None:
        """Remember that the coach spoke. Once it names a move, that choice shows no skill."""
        if not self.game.is_over:
            self.game.helped.add(len(self.game.plays) if names_a_move else GENERAL_HELP)
            self.save()

    def save(self) -> None:
        if self.is_stored:
            self.services.saver.save(self.saved)
            if self.game.is_over and self.services.settings.is_newcomer:
                self.services.settings.remember(is_newcomer=False)

    def tell_choice(self) -> Announcement:
        """Tell the roll that waits, and its moves."""
        return self._tell(Passage(choice=self.game.pending))

    def tell_turn(self) -> Announcement:
        return status.turn(self.game)

    def retell(self, distance: int) -> Announcement:
        """Tell past play again. It is asked for to hear what was missed, so it has every roll."""
        verbosity = BRIEF if self.verbosity == MINIMAL else self.verbosity
        return self.history[-distance].retold(self.cast, verbosity)

    def _tell(self, passage: Passage) -> Announcement:
        return passage.told(self.cast, self.verbosity)

    def _drawing(self) -> Announcement:
        if not self.services.settings.drawing:
            return []
        drawn = drawing.draw(self.game.position, self.services.is_first_time("legend"))
        return [[replace(row, spoken="")] for (row,) in drawn]

    @cached_property
    def _is_a_new_table(self) -> bool:
        return games.times_at_its_table(self.services.database, self.game) < remarks.FIRST_MEETINGS

    @property
    def _tells_its_rules(self) -> bool:
        """Rules that were chosen are always told. Those of a fixed table soon wear out."""
        return self._is_a_new_table or not (self.climber or self.game.quick)

    @property
    def _is_farewell(self) -> bool:
        return False

    def _how_the_table_plays(self) -> Line:
        is_short = self.verbosity in TERSE or not self._is_a_new_table
        return line(*status.how_to_enter(self.game.start, is_short))

    def _what_a_short_game_changes(self) -> Line:
        """Say how a short game differs, the first time that one is played."""
        settings = self.services.settings
        if not self.game.quick or settings.knows_short_games:
            return []
        settings.remember(knows_short_games=True)
        if self.autorolls:
            return line(tr("A short game says less, and rolls on until you have a choice."))
        return line(tr("A short game says less."))

    def _let_computers_start(self) -> Announcement:
        return self._act(self.game.play_computers, autorolls=False)

    def _move(self, move: Move) -> Announcement:
        return self._act(partial(self.game.choose, move), self.autorolls)

    def _act(self, change: Callable[[], None], autorolls: bool) -> Announcement:
        """Make a change, let the computers answer it, store it all, and tell it."""
        game = self.game
        first, pending_roll = len(game.plays), game.pending_roll
        try:
            change()
            game.play_computers()
            if autorolls:
                autoroll(game, first)
            if game.is_over:
                self.saved.judged = self._judged()
        except KeyboardInterrupt:  # A game is never stored in the midst of a computer's turn.
            del game.plays[first:]
            game.pending_roll = pending_roll
            raise
        self.save()
        self._tutor_has_spoken = False
        plays = tuple(game.plays[first:])
        passage = Passage(plays, game.pending, first_roll_told=pending_roll is not None)
        if passage.plays or passage.choice:
            self.history.append(passage)
        return self._tell_with_asides(passage, first) + self._after_play()

    def _tell_with_asides(self, passage: Passage, first_play: int) -> Announcement:
        """Tell the rolls, with each remark after its turn, any change of lead, and any choice."""
        game, told = self.game, self._tell(passage)

        def insert(asides: Announcement, after_plays: int) -> None:
            if asides:
                before = passage._replace(plays=passage.plays[:after_plays], choice=None)
                place = len(self._tell(before))
                told[place:place] = asides

        # From the last to the first, so that none moves the place of another.
        if self.verbosity != MINIMAL and (lead := story.new_lead(game, first_play)):
            insert([telling.new_lead(self.cast, lead)], len(passage.plays))
        if game.is_over:
            last_words = remarks.at_the_end(game, self._scores, self._is_farewell)
            insert(self._aloud(last_words), len(passage.plays))
        else:
            for end, remark in reversed(remarks.in_play(game, self._scores, first_play)):
                insert(self._aloud([remark]), end - first_play)
        return told

    def _aloud(self, said: list[remarks.Remark]) -> Announcement:
        return [] if self.verbosity in TERSE else [[remark.told()] for remark in said]

    def _judged(self) -> dict[int, Judgment]:
        return {} if self.game.practice else judge(self.game)

    def _after_play(self) -> Announcement:
        """What follows the telling of some rolls."""
        if not self.game.is_over:
            return self._reminder() + self._autoroll_tip() + self._drawing()
        return self._ending() + self._family_score() + self._drawing() + self._rating()

    def _tutors_warning(self, move: Move) -> Announcement:
        """What to say instead of making a costly move, once for each choice."""
        pending = self.game.pending
        if not pending or not self.services.settings.tutor or self._tutor_has_spoken:
            return []
        found = advice.objection(*pending, move)
        if found is None:
            return []
        self._tutor_has_spoken = True
        self.note_help(names_a_move=True)
        return hints.objection(self.cast, *pending, found)

    def _reminder(self) -> Announcement:
        if (
            not self.game.pending_roll
            or self.verbosity in TERSE
            or self.services.settings.view == BOARD
            or not self.services.take_reminder()
        ):
            return []
        if self.services.scans:
            return lines(how_to_scan())
        if self.cast.is_you(self.viewer):
            return lines(tr("Press a piece's number, or Down and then Enter."))
        who = self.cast.who(self.viewer)
        return lines(tr("{who}, press a piece's number, or Down and then Enter.", who=who))

    def _autoroll_tip(self) -> Announcement:
        game = self.game
        if self.autorolls or game.is_shared or game.pending_roll:
            return []
        if not story.has_waited_long(game) or not self.services.is_first_time("autoroll"):
            return []
        return [line(tr("Autoroll can do the waiting."), tr("It is in the menu, under Settings."))]

    @property
    def _is_counted(self) -> bool:
        return not self.game.practice and self.services.saver.has_saved

    def _ending(self) -> Announcement:
        """Tell how the game ended. The standings of play-on already say how near it was."""
        game = self.game
        found = story.ending(game, self._record())
        told = [telling.ending(self.cast, found)]
        if len(game.position.finished) == 1 or not game.start.rules.play_on:
            return told
        is_won_here = isinstance(found, story.Win) and not game.start.finished
        if is_won_here and not game.is_shared:
            return [sentences.standings(game), *told]
        return [sentences.standings(game)]

    def _record(self) -> story.PastResults:
        result = result_of(self.game)
        if not self._is_counted or not result.won or result.kind == GameCategory.SHARED:
            return story.PastResults()
        stats = totals.stats(self.services.database)
        is_best = result.kind == GameCategory.STANDARD and stats.streak == stats.best_streak
        return story.PastResults(
            is_first_win=totals.wins_against(self.services.database, result.level) == 1,
            best_streak=stats.streak if is_best else 0,
        )

    def _family_score(self) -> Announcement:
        game = self.game
        if not self._is_counted or not game.is_shared:
            return []
        names = (game.seats[seat].name for side in game.ranking for seat in side)
        named = (people.person(self.services.database, name) for name in names if name)
        return records.among([person for person in named if person])

    def _rating(self) -> Announcement:
        """What the result has earned. Nobody is graded unasked, unless that is the game's point."""
        return []
