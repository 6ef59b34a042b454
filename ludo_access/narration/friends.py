"""What is said of a meeting with distant friends: its code, its talk, and who comes and goes."""

import time
from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from ludo_access.game.game import Game
from ludo_access.language import all_of, languages, mark, mark_with_context, tr, translation, trn
from ludo_access.narration import sentences
from ludo_access.narration.announcement import (
    Announcement,
    Cue,
    Line,
    Sentence,
    line,
    lines,
    sanitized,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.questions.status import spoken_date

if TYPE_CHECKING:
    from ludo_access.friends.tables import Chat, SharedGame

# By the name that is sent, so that each copy says it in its own language.
PHRASES = {
    "hello": mark("Hello!"),
    "yes": mark("Yes!"),
    "no": mark("No, sorry."),
    "good-move": mark("Good move!"),
    "oh-no": mark("Oh no!"),
    "wait": mark("One moment, please."),
    "good-game": mark("Good game!"),
    "thanks": mark("Thank you!"),
    "tomorrow": mark("See you tomorrow!"),
    "goodbye": mark("I have to go. Goodbye!"),
}
# Translators: names for someone who cannot type one. Each must be one word, fit to be a name.
READY_NAMES = (
    mark("Grandma"),
    mark("Grandpa"),
    mark("Mom"),
    mark("Dad"),
    mark("Auntie"),
    mark("Uncle"),
)
HAS_COME, IS_WAITING = mark("{who} is here."), mark("{who} is waiting for you.")
IS_BUSY = mark("{who} has the game open, and has not come to the table yet.")
_RECENT_SECONDS = 600
_GROUP = 3  # Digits.
_LONGEST_NOTICE = 300  # Characters.


def _groups(code: str) -> list[str]:
    return [code[at : at + _GROUP] for at in range(0, len(code), _GROUP)]


def written_code(code: str) -> str:
    return " ".join(_groups(code))


def code_sentence(code: str, number: int | None) -> Sentence:
    """Tell a code, which a voice reads digit by digit. With several, each has a number."""
    text = mark("Code {number} is {code}.") if number else mark("The code is {code}.")
    by_digit = ", ".join(" ".join(group) for group in _groups(code))
    return Sentence(
        tr(text, number=number, code=written_code(code)),
        spoken=tr(text, number=number, code=by_digit),
    )


def code_slowly(code: str) -> Announcement:
    """A sentence for each digit and a line for each group, so that any voice pauses."""
    return [line(*(tr("{digit}.", digit=digit) for digit in group)) for group in _groups(code)]


def chat(who: str, message: "Chat") -> Line:
    """Tell a message, with its day unless that is today. With no name it is the player's own."""
    said, day = message.text, date.fromtimestamp(message.at // 1000)
    if message.is_phrase and said in PHRASES:
        said = tr(PHRASES[said])
    if day < date.today():
        text = (
            mark("{who} said, on {date}: {words}") if who else mark("You said, on {date}: {words}")
        )
    elif who and message.at / 1000 < time.time() - _RECENT_SECONDS:
        text = mark("{who} said earlier: {words}")
    else:
        text = mark_with_context("chat", "{who} says: {words}") if who else mark("You say: {words}")
    told = tr(text, who=who, date=spoken_date(day), words=said)
    return [Sentence(told, Cue.CHAT, vital=True) if who else Sentence(told)]


def message_waits() -> str:
    return tr("It waits here, and goes when you are both connected.")


def arrived(count: int) -> str:
    return trn("Your message has arrived.", "Your messages have arrived.", count)


def sent_name(name: str) -> str:
    """A ready name is sent in English, so that each copy can say it in its own language."""
    ready = (n for n in READY_NAMES for code in languages() if translation(n, code) == name)
    return next(ready, name)


def heard_name(sent: str) -> str:
    return tr(sent) if sent in READY_NAMES else sent or tr("Friend")


def whereabouts(news: str, who: str, how_to_play: str) -> Line:
    told = [Sentence(tr(news, who=who), Cue.CHAT, vital=True)]
    return told if news == IS_BUSY else told + line(how_to_play)


def overruling(
    game: Game, ours: "SharedGame", now: "SharedGame", is_expected: bool
) -> Announcement:
    """Say so if a merge has brought plays for the seat here, or replaced its own."""
    own = [p for p in game.plays[now.plays_in_common(ours) :] if game.is_local(p.before.seat)]
    if any(len(play.options) > 1 and not play.level for play in own):
        return lines(tr("Some of your own moves were missing here, and have come back."))
    if not now.extends(ours):
        return lines(tr("Your last move did not arrive in time, and was played for you."))
    if own and not is_expected:
        return lines(tr("The computer played for you while you were away."))
    return []


def own_stand_in(is_away: bool) -> Announcement:
    if not is_away:
        return lines(tr("Your seat is yours again."))
    return [
        line(tr("The computer plays for you now."), tr("Space, or the menu, takes your seat back."))
    ]


def waiting_for_more(count: int) -> str:
    return trn("Waiting for one more friend.", "Waiting for {count} more friends.", count)


def what_is_sent(servers: Sequence[str]) -> str:
    text = mark("Only names, moves and chat are sent, encrypted, through {server}.")
    return tr(text, server=all_of(map(sanitized, servers)))


def server_words(text: str) -> str:
    """What a server has said, made safe and short enough to tell."""
    return sanitized(" ".join(text[:_LONGEST_NOTICE].split()))


def notice(text: str) -> Announcement:
    said = server_words(text)
    return lines(tr("The server says: {words}", words=said)) if said else []


def gone(who: str, is_lost: bool, is_playing: bool, is_host: bool) -> Line:
    """Tell that a friend has left or dropped out, and what becomes of a game in play."""
    text = (
        mark("The connection with {who} is lost.") if is_lost else mark("{who} has left for now.")
    )
    told = line(tr(text, who=who))
    if is_playing and is_host:
        told += line(tr("You can wait, or let the computer stand in, from the menu."))
    elif is_playing:
        told += line(tr("The game is saved, and goes on when you are both here."))
    return told


def stand_ins(names: Iterable[str]) -> Announcement:
    return lines(*(tr("The computer plays for {who} now.", who=who) for who in names))


def missed_ending(game: Game) -> Announcement:
    told = line(tr("The last game was finished while you were apart."))
    return [[*told, sentences.victory(Cast.of(game), game.winners)]]


def missed_games(count: int) -> Announcement:
    told = tr("{games} finished games were missing here, and have come back.", games=count)
    return lines(told) if count else []


def waiting_for(names: Sequence[str]) -> str:
    return tr("Waiting for {who}.", who=all_of(names))
