"""The one call that every front end makes: an input in, and an immutable reply out."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from ludo_access.audio.client import Audio
from ludo_access.dialog.browsing import PastReplies, TrackWalk
from ludo_access.dialog.commands.seats import commands_while_waiting
from ludo_access.dialog.completion import as_taught, completions
from ludo_access.dialog.context import Context
from ludo_access.dialog.diagnostics import not_saved, storage_notices
from ludo_access.dialog.idle import IdleBehavior
from ludo_access.dialog.inputs import Complete, Input, Jump, PickItem, Press
from ludo_access.dialog.menu import MenuList
from ludo_access.dialog.menu_tree import friends_shortcuts
from ludo_access.dialog.prompts import PromptStack, SuggestionPrompt, TrialPrompt
from ludo_access.dialog.reply import Awaits, OpenList, Reply, ViewSettings
from ludo_access.dialog.requests import Decision
from ludo_access.dialog.responses import (
    Action,
    Delivery,
    PromptEffect,
    Request,
    Response,
    as_response,
    run_or_ask_to_leave,
)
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
from ludo_access.reading.refusal import Failure, Refusal, Suggestion
from ludo_access.settings.values import BOARD
from ludo_access.storage.games import ChangedElsewhereError

SILENCE = Response([])  # The prompt is the whole reply.
_MOVE_KEYS = (Press.NEXT_MOVE, Press.PREVIOUS_MOVE)
_MENU_KEYS = (Press.NEXT_ITEM, Press.PREVIOUS_ITEM, Press.FIRST_ITEM, Press.LAST_ITEM, *_MOVE_KEYS)


class Conversation:
    """Hands each input to the top of the stack of prompts, and runs the request that comes back.

    All that is being asked is in that stack, which `prompts` explains. The rest of the state here
    only remembers what was said, and asks nothing.
    """

    def __init__(self, open_games: OpenGames, audio: Audio) -> None:
        self._open_games, self._services, self._audio = open_games, open_games.services, audio
        self._is_first_run = not self._services.settings.welcomed
        self._stack = PromptStack(self._context)
        self._past = PastReplies()
        self._walk = TrackWalk()
        self._idle = IdleBehavior(self._services.settings)

    def open(self, opening: Action) -> Reply:
        """The first reply. The action puts a game in play, or raises a Refusal."""
        with self._in_its_language():
            response = as_response(opening(self._context()))
            if not self._open_games.meeting:
                self._open_games.lookout.start()
            self._past.begin_with_play(self._open_games.mode.session)
            return self._reply(self._with_notices(response))

    def call_on_news(self, listener: Callable[[], object]) -> None:
        """Have the listener called, from another thread, whenever `Press.WAKE` may bring news."""
        self._services.on_news = listener
        self._audio.call_on_notice(listener)
        if self._is_meeting:  # Some may have come already.
            listener()

    @property
    def may_be_unheard(self) -> bool:
        """Whether the voice is off, and nothing shows that anybody has ever noticed the game."""
        settings = self._services.settings
        return settings.is_newcomer and not settings.has_pressed_a_key and not settings.speech

    def note_key(self) -> None:
        """Remember that a key was pressed, even one that makes no input."""
        if not self._services.settings.has_pressed_a_key:
            self._services.settings.remember(has_pressed_a_key=True)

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
        is_asking, latest = self._stack.question is not None, self._past.latest
        return Context(self._open_games, self._audio, self._is_first_run, is_asking, latest)

    @property
    def _menu(self) -> MenuList | None:
        return self._stack.top if isinstance(self._stack.top, MenuList) else None

    @property
    def _is_meeting(self) -> bool:
        return self._open_games.meeting is not None or self._open_games.lookout.is_loading

    @property
    def _awaits(self) -> Awaits:
        return Awaits.ANSWER if self._stack.question else self._open_games.mode.session.awaits

    def _respond(self, given: Input) -> Response:
        stack, session = self._stack, self._open_games.mode.session
        match given:
            case Press.ALONG_THE_TRACK | Press.BACK_ALONG_THE_TRACK:
                return Response(self._walk.step(session, given == Press.ALONG_THE_TRACK))
            case Press.EARLIER | Press.LATER:
                return Response(self._past.page(1 if given == Press.EARLIER else -1))
            case Press.PASTE_OF_LINES:
                return Response(lines(tr("That is several lines. Paste one command at a time.")))
            case Press.PAUSE_OVER:
                return self._after_a_pause()
            case Press.WAKE:
                return self._news()
            case Press.HANG_UP:
                lost = [] if self._services.saver.finish() else not_saved()
                return Response(storage_notices(self._services.database) + lost, is_last=True)
            case Press.DISMISS:
                told = stack.close(stack.top, quietly=False)
                return self._with_notices(Response(told)) if told else SILENCE
        if given in _MOVE_KEYS and self._awaits == Awaits.CHOICE:
            self._drop_suggestion()  # Or its other guesses would come before the moves.
        if given in _MENU_KEYS or isinstance(given, PickItem):
            self._open_menu()
        decision = stack.top.handle(given)
        return SILENCE if decision is None else self._carry_out(decision)

    def _open_menu(self) -> MenuList:
        """Return the open list. If there is none, open that of the prompt on top."""
        if self._menu:
            return self._menu
        menu = MenuList(self._stack, self._stack.top.items)
        self._drop_suggestion()
        self._stack.push(menu)
        return menu

    def _drop_suggestion(self) -> None:
        self._stack.close_while(lambda prompt: isinstance(prompt, SuggestionPrompt))

    def _carry_out(self, decision: Decision) -> Response:
        """Run a request, or tell a refusal, which leaves the game and the question as they were.

        Prompts close in this order: those that give way at once, then those that the request closes
        by succeeding, and last those whose game it has changed.
        """
        stack = self._stack
        effect = decision.prompt_effect if isinstance(decision, Request) else PromptEffect.KEEPS_ALL
        told = stack.close_while(lambda prompt: prompt.gives_way_to(effect))
        stack.top.closed_list = []
        with self._in_its_language():  # A language on trial has just given way.
            try:
                response = self._run(decision) if isinstance(decision, Request) else decision
            except Refusal as refusal:
                response = refusal
            except Failure as failure:
                response = Response(self._after_failure(failure))
            if isinstance(response, Suggestion):
                stack.push(SuggestionPrompt(stack, response.offers))
            if isinstance(response, Refusal):
                cause, *advice = response.args
                is_talk = isinstance(response, Suggestion) and response.offers[0].message
                cue = None if is_talk else Cue.ERROR
                response = Response([[Sentence(cause, cue), *line(*advice)]])
        with self._in_its_language():
            told += response.told + stack.close_ended()
            return self._with_notices(replace(response, told=told))

    def _run(self, request: Request) -> Response:
        """Run a request's action, close the prompts that it ends, and open any that it asks for."""
        stack, game = self._stack, self._open_games.mode.session.game
        try:
            response = as_response(run_or_ask_to_leave(request.action, self._context()))
        except ChangedElsewhereError:
            response = Response(self._open_games.catch_up_with_other_window())

        effect, question, told = request.prompt_effect, stack.question, []
        if effect in (PromptEffect.CLOSES_ALL, PromptEffect.CANCELS_ALL):
            quietly = effect == PromptEffect.CLOSES_ALL or response.question is not None
            told = stack.close(stack.bottom, quietly)
        elif effect == PromptEffect.ANSWERS or response.question:
            told = stack.close(question)
        if question and not stack.question:
            stack.bottom.offer_again(None, game)  # Its answer may have outdated the item.
        if response.again:
            stack.bottom.offer_again(response.again, game)
        for prompt in stack.prompts:
            if isinstance(prompt, MenuList):
                prompt.refresh()

        if response.question:
            stack.ask(response.question)
        if response.sublist:
            self._open_menu().enter(response.sublist)
        elif response.opens_menu:
            self._open_menu().step(1)
        elif self._menu and effect == PromptEffect.ANSWERS and not response.question:
            self._menu.offer_way_out()
        return replace(response, told=told + response.told)

    def _news(self) -> Response:
        """Tell what has happened without a key. The menu keeps its selection."""
        told = self._audio.take_notices()
        if not self._is_meeting:
            return Response(told)
        mode, awaited = self._open_games.mode, self._open_games.table_session.awaits
        try:
            news = self._open_games.take_news()
        except Failure as failure:
            news = self._after_failure(failure)
        if in_words(news):  # Enter now asks for the news again, unless it would send a message.
            self._stack.close_while(lambda prompt: prompt.gives_way_to_news)
        news += self._stack.close_ended()
        has_game_begun = self._open_games.mode is not mode
        if has_game_begun and self._menu and not self._stack.question:
            self._stack.close(self._menu.outermost)
        awaits = self._open_games.table_session.awaits
        is_behind = self._open_games.table_session is not self._open_games.mode.session
        if awaits == Awaits.ROLL != awaited:
            self._idle.note_key()  # Scanning starts again.
            if self._menu or self._stack.question or is_behind:  # The prompt cannot say it.
                news.append([Sentence(tr("Your turn."), Cue.YOUR_TURN)])
        if is_behind and in_words(news):  # Or it would sound like play in the review or puzzle.
            news = lines(tr("Meanwhile, at the table:")) + news
        if self._menu and (news or awaits != awaited):
            self._menu.outermost.refresh_around_selection()
        return Response(
            told + (self._with_notices(Response(news)).told if in_words(news) else news)
        )

    def _after_failure(self, failure: Failure) -> Announcement:
        """Tell why a meeting has ended. In a pipe the run ends with it."""
        if not self._services.has_keys:
            raise failure
        self._stack.close(self._menu and self._menu.outermost)
        cause, *advice = failure.args
        told = [[Sentence(cause, Cue.ERROR, vital=True), *line(*advice)]]
        return told + self._open_games.end_meeting()

    def _with_notices(self, response: Response) -> Response:
        """Remember a response for repeating, retry failed writes, and add any faults to it."""
        self._past.add(response.told)
        self._services.database.queue.flush()
        notices = storage_notices(self._services.database) + self._audio.take_notices()
        return replace(response, told=notices + response.told)

    def _jump(self, letter: str, after: str) -> Reply:
        word = after + letter
        if after not in ("", letter) and completions(word).matches:
            self._stack.top.handle(Press.CLOSE_MENU)  # It is a command after all.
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
        stack = self._stack
        if self._idle.scans and self._idle.scan_on(len((menu := self._open_menu()).items())):
            menu.step(1)
            return SILENCE
        if isinstance(stack.question, TrialPrompt):
            self._idle.note_key()
            return self._with_notices(Response(stack.close(stack.bottom)))
        if self._idle.scans:
            stack.close(self._open_menu().outermost)
            return Response(lines(tr("Scanning rests. Space starts it again.")))
        if self._menu:
            return Response([line(*self._idle.explain(self._menu, self._awaits))])
        return Response(lines(self._idle.nudge(self._awaits)))

    def _reply(self, response: Response) -> Reply:
        settings, session = self._services.settings, self._open_games.mode.session
        usual = settings.audio_settings
        likely = likely_openings(session.game, session.verbosity) if usual.speech else ()
        return Reply(
            lines=tuple(tuple(each) for each in response.told),
            prompt=self._stack.top.asks(),
            awaits=Awaits.NOTHING if response.is_last else self._awaits,
            can_dismiss=self._stack.top is not self._stack.bottom,
            menu=self._open_list(),
            state=self._board_state(),
            language=current_language(),
            audio_settings=usual._replace(
                speech=usual.speech or response.delivery == Delivery.ALOUD,
                echo=usual.speech and usual.echo,  # One reply said aloud does not bring the echo.
                showcase=response.delivery == Delivery.SHOWCASE,
                likely_next=tuple(likely),
            ),
            view_settings=ViewSettings.of(settings),
            pause=self._idle.pause(self._menu),
            scans=self._idle.scans,
            is_meeting=self._is_meeting,
            words_while_waiting=commands_while_waiting(self._context()),
            key_guard=settings.key_guard / 1000,
        )

    def _board_state(self) -> BoardState:
        context = self._context()
        session, pending = context.session, context.game.pending
        if context.settings.view != BOARD:
            return BoardState.of(context.game)
        answers = [tr("Danger")] if context.mode.guidance.asks_danger else []
        if session.is_answered:
            pending, answers = None, [tr("Go on with the review"), tr("Chances in 100")]
        if asking := self._stack.question:
            answers = [item.label for item in asking.question.choices]
        return BoardState.of(context.game)._replace(
            offers=choices.offers(session.cast, session.verbosity, *pending) if pending else (),
            rung=context.rung_to_show,
            advised=context.wanted_piece,
            awaits_roll=session.awaits == Awaits.ROLL and not answers,
            answers=tuple(answers),
            shortcuts=tuple(friends_shortcuts(context)),
        )

    def _open_list(self) -> OpenList | None:
        if not (menu := self._menu):
            return None
        labels = tuple(item.label for item in menu.items())
        piece = menu.selected.piece if menu.selected else None
        return OpenList(labels, menu.index, menu is menu.outermost, piece)
