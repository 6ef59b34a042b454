"""The one call that every front end makes: an input in, and an immutable reply out."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ludo_access.audio.client import Audio, AudioSettings
from ludo_access.dialog import requests
from ludo_access.dialog.browsing import PastReplies, TrackWalk
from ludo_access.dialog.commands.registry import QuestionEffect
from ludo_access.dialog.completion import as_taught, completions
from ludo_access.dialog.context import Context
from ludo_access.dialog.controls import CONTROLS
from ludo_access.dialog.controls.plain import decline
from ludo_access.dialog.diagnostics import not_saved, storage_notices
from ludo_access.dialog.idle import IdleBehavior
from ludo_access.dialog.inputs import Complete, Input, Jump, MovePiece, PickItem, Press, Typed
from ludo_access.dialog.menu import Menu, top_list
from ludo_access.dialog.reply import Awaits, OpenList, Reply, ViewSettings
from ludo_access.dialog.requests import Request, request_for
from ludo_access.dialog.responses import (
    YES_OR_NO,
    Action,
    Delivery,
    MenuItem,
    Question,
    Response,
    Then,
    as_response,
)
from ludo_access.game.game import Game
from ludo_access.language import current_language, one_of, tr, using_language
from ludo_access.narration.announcement import (
    Announcement,
    Cue,
    Sentence,
    in_words,
    line,
    lines,
    sanitized,
)
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.narration.play import choices
from ludo_access.playing.history import likely_openings
from ludo_access.playing.open_games import OpenGames
from ludo_access.reading.parser import plain_answer
from ludo_access.reading.refusal import Failure, Refusal, SuggestedCommand, Suggestion
from ludo_access.reading.vocabulary import YES, find_exact, number_in
from ludo_access.settings.values import BOARD
from ludo_access.storage.games import ChangedElsewhereError

SILENCE = Response([])  # The prompt is the whole reply.


class _Asked(NamedTuple):
    """An item to offer again, for as long as the game and the language stay."""

    item: MenuItem
    game: Game
    language: str


class Conversation:
    def __init__(self, open_games: OpenGames, audio: Audio) -> None:
        self._open_games = open_games
        self._services = open_games.services
        self._audio = audio
        self._is_first_run = not open_games.services.settings.welcomed
        open_games.services.settings.note_a_new_player()
        self._question: Question | None = None
        self._menu: Menu | None = None
        self._menu_behind_question: Menu | None = None
        self._asked: _Asked | None = None
        self._latest: Announcement = []
        self._past = PastReplies()
        self._walk = TrackWalk()
        self._idle = IdleBehavior(open_games.services.settings)
        # What a line may have meant, until the next request.
        self._offers: Sequence[SuggestedCommand] = ()
        self._listed: list[MenuItem] = []  # The list that was left to type a line.

    def open(self, opening: Action) -> Reply:
        """The first reply. The action puts a game in play, or raises a Refusal."""
        with self._in_its_language():
            response = as_response(opening(self._context()))
            self._past.begin_with_play(self._open_games.mode)
            return self._reply(self._with_notices(response))

    def call_on_news(self, listener: Callable[[], object]) -> None:
        """Have the listener called, from another thread, whenever `Press.WAKE` may bring news."""
        self._services.on_news = listener
        self._audio.call_on_notice(listener)

    def reply_to(self, given: Input) -> Reply:
        """Carry out one input, store what it changed, and give all that there is to show."""
        if given not in (Press.PAUSE_OVER, Press.WAKE):
            self._idle.note_key()
        with self._in_its_language():
            match given:
                case Complete(text):
                    return self._complete(text)
                case Jump(letter, after):
                    return self._jump(letter, after)
            response = self._respond(given)
        with self._in_its_language():  # The answer may have changed it.
            return self._reply(response)

    def _in_its_language(self) -> AbstractContextManager[None]:
        return using_language(self._services.settings.language)

    def _context(self) -> Context:
        is_asking = self._question is not None
        return Context(self._open_games, self._audio, self._is_first_run, is_asking, self._latest)

    def _respond(self, given: Press | Typed | MovePiece | PickItem) -> Response:
        match given:
            case Typed("") | Press.ROLL if self._services.settings.on_trial:
                # Enters would prolong it, and a roll would be told in the language on trial.
                return self._carry_out(partial(Request, decline, QuestionEffect.ENDS))
            case Typed(text):
                return self._carry_out(partial(self._request_for, text, self._offers))
            case MovePiece(number):
                self._menu = None
                return self._carry_out(lambda: requests.moving(number))
            case PickItem(number):
                return self._pick(number)
            case Press.CHOOSE:
                return self._choose()
            case Press.NEXT_ITEM | Press.NEXT_MOVE:
                self._step(1, moves_only=given == Press.NEXT_MOVE)
            case Press.PREVIOUS_ITEM | Press.PREVIOUS_MOVE:
                self._step(-1, moves_only=given == Press.PREVIOUS_MOVE)
            case Press.FIRST_ITEM | Press.LAST_ITEM:
                (self._menu or self._open_menu()).select(0 if given == Press.FIRST_ITEM else -1)
            case Press.ALONG_THE_TRACK:
                return Response(self._walk.step(self._open_games.mode, 1))
            case Press.BACK_ALONG_THE_TRACK:
                return Response(self._walk.step(self._open_games.mode, -1))
            case Press.PAUSE_OVER:
                return self._after_a_pause()
            case Press.BACK:
                self._go_back()
            case Press.CLOSE_MENU:
                self._leave_menu_to_type()
            case Press.EARLIER:
                return Response(self._past.page(1))
            case Press.LATER:
                return Response(self._past.page(-1))
            case Press.PASTE_OF_LINES:
                return Response(lines(tr("That is several lines. Paste one command at a time.")))
            case Press.WAKE:
                return self._news()
            case Press.HANG_UP:
                lost = [] if self._services.saver.finish() else not_saved()
                return Response(storage_notices(self._services.database) + lost, is_last=True)
            case _:
                self._menu = None
                return self._carry_out(lambda: requests.REQUEST_BY_PRESS[given])
        return SILENCE

    def _news(self) -> Response:
        """What has happened without a key. The open question and the menu's selection stay."""
        meeting, told = self._open_games.meeting, self._audio.take_notices()
        if not meeting:
            return Response(told)
        awaited = self._open_games.mode.awaits
        try:
            news = meeting.take_news()
        except Failure as failure:
            news = self._after_failure(failure)
        if self._open_games.mode.awaits == Awaits.ROLL != awaited:
            self._idle.note_key()  # Scanning starts again.
            if self._menu or self._question:  # The prompt cannot say it.
                news.append([Sentence(tr("Your turn."), Cue.YOUR_TURN)])
        if self._menu and (news or self._open_games.mode.awaits != awaited):
            self._menu.refresh_around_selection()
        if in_words(news):
            self._offers = ()  # Enter now asks for the news again.
            news = self._with_notices(Response(news)).told
        return Response(told + news)

    def _after_failure(self, failure: Failure) -> Announcement:
        """Tell why a meeting has ended. In a pipe the run ends with it."""
        if not self._services.has_keys:
            raise failure
        self._menu = None
        cause, *advice = failure.args
        told = [[Sentence(cause, Cue.ERROR, vital=True), *line(*advice)]]
        return told + self._open_games.end_meeting()

    def _leave_menu_to_type(self) -> None:
        if self._menu:
            self._listed, self._menu = self._menu.items, None

    def _request_for(self, line: str, offers: Sequence[SuggestedCommand]) -> Request:
        self._leave_menu_to_type()
        listed, self._listed = self._listed, []
        if offers and not line.strip():
            line = offers[0].line
        elif offers and (reply := plain_answer(line, YES_OR_NO)):
            if not find_exact(reply.text, [YES]):
                return requests.bare_command("turn")
            line = offers[0].line
        if self._question:
            listed += self._question.choices
        return request_for(line, self._context(), self._question, listed)

    def _carry_out(self, find_request: Callable[[], Request]) -> Response:
        """Do what is asked. A refusal leaves everything as it was, the open question too."""
        self._offers = ()
        try:
            response = self._perform(find_request())
        except Refusal as refusal:
            if isinstance(refusal, Suggestion):
                self._offers = refusal.offers
            cause, *advice = refusal.args
            response = Response([[Sentence(cause, Cue.ERROR), *line(*advice)]])
        except Failure as failure:
            response = Response(self._after_failure(failure))
        except ChangedElsewhereError:
            response = Response(self._open_games.catch_up_with_other_window())
        with self._in_its_language():
            return self._with_notices(response)

    def _perform(self, request: Request) -> Response:
        game, was_asking = self._open_games.mode.game, self._question is not None
        tried = dict(self._services.settings.on_trial)
        response = as_response(request.action(self._context()))
        if tried and tried != self._services.settings.on_trial:
            self._question = None
        elif tried and (response.question or request.question_effect != QuestionEffect.STAYS):
            response = replace(response, told=self._undo_trial() + response.told)
        elif was_asking and request.question_effect != QuestionEffect.STAYS:
            self._question = self._asked = None
            if request.question_effect == QuestionEffect.IS_CANCELLED and not response.question:
                response = replace(
                    response, told=lines(tr("The question is cancelled.")) + response.told
                )
        if response.question:
            self._question = response.question
            self._menu_behind_question, self._menu = self._menu, None
        if response.resumes_menu:
            self._menu, self._menu_behind_question = self._menu_behind_question, None
        if response.opens_menu:
            self._open_menu().step(1)
        if response.sublist:
            self._menu = self._menu_behind_question or self._open_menu()
            self._menu_behind_question = None
            self._menu.enter(response.sublist)
        if response.again:
            self._asked = _Asked(response.again, game, current_language())
        if self._menu:
            self._menu.refresh()
            if request.question_effect == QuestionEffect.ENDS and not response.sublist:
                self._menu.offer_way_out()
        return response

    def _undo_trial(self) -> Announcement:
        """Take back the setting on trial, and its question: only a Yes keeps it."""
        settings = self._services.settings
        keys, settings.on_trial, self._question = settings.on_trial, {}, None
        with self._in_its_language():
            undone = [each for each in CONTROLS.values() if each.setting.key in keys]
            return [line(tr("Changed back."), each.told(self._context())) for each in undone]

    def _with_notices(self, response: Response) -> Response:
        self._services.saver.catch_up()
        # A repeat is no news, so it must not be owed to a listener again.
        self._latest = [
            [replace(each, vital=False, strokes=None) for each in told]
            for told in in_words(response.told)
        ]
        self._past.add(self._latest)
        notices = storage_notices(self._services.database) + self._audio.take_notices()
        return replace(response, told=notices + response.told)

    def _open_menu(self) -> Menu:
        self._menu = Menu(self._top_list, self._context)
        return self._menu

    def _top_list(self, context: Context) -> list[MenuItem]:
        if self._question and self._services.settings.on_trial:  # No is the way out.
            return list(self._question.choices)
        if self._question:
            return [
                *self._question.choices,
                MenuItem(tr("Cancel"), requests.bare_command("cancel").action),
            ]
        others = [requests.offered_item(each) for each in self._offers[1:]]
        asked = self._asked
        if asked and asked.game is context.game and asked.language == self._language:
            return others + top_list(context, asked.item)
        return others + top_list(context, None)

    @property
    def _language(self) -> str:
        with self._in_its_language():
            return current_language()

    def _step(self, steps: int, moves_only: bool) -> None:
        if moves_only and self._awaits() == Awaits.CHOICE and not self._menu:
            self._offers = ()
        (self._menu or self._open_menu()).step(steps, moves_only)

    def _go_back(self) -> None:
        if self._menu:
            self._menu.back()
            if not self._menu.is_open:
                self._menu = None

    def _pick(self, number: int) -> Response:
        menu = self._menu or self._open_menu()
        try:
            menu.select(number_in(str(number), range(1, len(menu.items) + 1)) - 1)
        except Refusal as refusal:
            return Response(lines(*refusal.args))
        return self._choose()

    def _choose(self) -> Response:
        if not self._menu:
            return SILENCE
        item = self._menu.selected
        if item is None:
            self._menu.step(1)
            return SILENCE
        if item.opens:
            self._menu.enter(item)
            return SILENCE
        if item.then == Then.BACK:
            self._go_back()
        elif item.then != Then.STAY:
            self._menu = None
        if item.then == Then.ASK_AGAIN:
            again = MenuItem(tr("{question}, ask again", question=item.label), item.action)
            self._asked = _Asked(again, self._open_games.mode.game, current_language())
        if not item.action:
            return SILENCE
        return self._carry_out(partial(Request, item.action, QuestionEffect.ENDS))

    def _jump(self, letter: str, after: str) -> Reply:
        word = after + letter
        if after not in ("", letter) and completions(word).matches:
            self._leave_menu_to_type()  # It is a command after all.
            return replace(self._reply(SILENCE), to_type=word)
        if self._menu and self._menu.jump(letter):
            return self._reply(SILENCE)
        missing = tr("No item begins with {letter}.", letter=sanitized(letter))
        return self._reply(Response(lines(missing)))

    def _complete(self, text: str) -> Reply:
        addition, matches = completions(text)
        if addition or len(matches) == 1:
            return replace(self._reply(SILENCE), to_type=addition or " ")
        if matches:
            told = tr("It can be {choices}.", choices=one_of(as_taught(text)))
            return self._reply(Response(lines(told)))
        return self._reply(Response(lines(tr("No word begins like that."))))

    def _after_a_pause(self) -> Response:
        if self._idle.scans:
            menu = self._menu or self._open_menu()
            if self._idle.scan_on(len(menu.items)):
                menu.step(1)
                return SILENCE
        if self._services.settings.on_trial:
            self._menu = None
            self._idle.note_key()
            return self._with_notices(Response(self._undo_trial()))
        if self._idle.scans:
            self._menu = None
            return Response(lines(tr("Scanning rests. Space starts it again.")))
        if self._menu:
            return Response([line(*self._idle.explain(self._menu, self._awaits()))])
        return Response(lines(self._idle.nudge(self._awaits())))

    def _reply(self, response: Response) -> Reply:
        return Reply(
            lines=tuple(tuple(each) for each in response.told),
            prompt=self._prompt(),
            awaits=Awaits.NOTHING if response.is_last else self._awaits(),
            menu=self._open_list(),
            state=self._board_state(),
            language=current_language(),
            audio_settings=self._audio_settings(response.delivery),
            view_settings=ViewSettings.of(self._services.settings),
            pause=self._idle.pause(self._menu),
            scans=self._idle.scans,
            is_meeting=self._open_games.meeting is not None,
            key_guard=self._services.settings.key_guard / 1000,
        )

    def _board_state(self) -> BoardState:
        mode = self._open_games.mode
        if self._services.settings.view != BOARD:
            return BoardState.of(mode.game)
        answers = [tr("Danger")] if mode.wants_danger_asked else []
        if self._question:
            answers = [item.label for item in self._question.choices]
        pending = mode.game.pending
        offers = choices.offers(mode.cast, mode.verbosity, *pending) if pending else ()
        return BoardState.of(mode.game)._replace(
            offers=offers, rung=mode.rung_to_show, advised=mode.wanted_piece, answers=tuple(answers)
        )

    def _prompt(self) -> Sentence:
        if self._menu:
            item = self._menu.selected or MenuItem(self._menu.title)
            return choices.item_prompt(item.label, item.spoken)
        if self._question:
            return Sentence(self._question.prompt)
        return self._open_games.mode.prompt()

    def _awaits(self) -> Awaits:
        return Awaits.ANSWER if self._question else self._open_games.mode.awaits

    def _open_list(self) -> OpenList | None:
        if not self._menu:
            return None
        labels = tuple(item.label for item in self._menu.items)
        piece = self._menu.selected.piece if self._menu.selected else None
        return OpenList(labels, self._menu.index, self._menu.is_at_top, piece)

    def _audio_settings(self, delivery: Delivery) -> AudioSettings:
        mode, usual = self._open_games.mode, self._services.settings.audio_settings
        return usual._replace(
            speech=usual.speech or delivery == Delivery.ALOUD,
            echo=usual.speech and usual.echo,  # One reply said aloud does not bring the echo.
            showcase=delivery == Delivery.SHOWCASE,
            likely_next=tuple(likely_openings(mode.game, mode.verbosity)) if usual.speech else (),
        )
