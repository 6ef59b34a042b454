"""Writes messages into a table, and tells each one that comes exactly once."""

import time
from collections.abc import Iterable

from ludo_access.friends.exchange import RecentEvents
from ludo_access.friends.tables import KEPT_MESSAGES, Chat
from ludo_access.language import tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.meeting.shelf import Shelf
from ludo_access.reading.refusal import Refusal
from ludo_access.storage.tables import KeptTable

_MOST_SAID = 10  # In ten seconds.
_MOST_RECALLED = 5


class TableChat:
    """A meeting's chat. The tables hold the messages; this tracks the rate and late deliveries."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self._said = shelf, RecentEvents()
        self._waiting: set[Chat] = set()  # Own messages whose arrival is to be told.
        self.note_waiting(shelf.tables)

    def say(self, table_id: str, text: str, is_phrase: bool) -> None:
        table = self.shelf.tables[table_id]
        if len(_unheard(table)) >= KEPT_MESSAGES or self._said.add(time.monotonic()) > _MOST_SAID:
            raise Refusal(tr("That is a lot of talk at once. Wait a moment, and say it again."))
        own = (each.at + 1 for each in table.shared.chat if each.seat == table.own_seat)
        message = Chat(max([time.time_ns() // 10**6, *own]), table.own_seat, text, is_phrase)
        self.shelf.put(table._replace(shared=table.shared.with_chat([message])))

    def note_waiting(self, table_ids: Iterable[str]) -> None:
        """Remember that the messages which nobody has heard yet cannot be sent just now."""
        for table_id in table_ids:
            self._waiting |= _unheard(self.shelf.tables[table_id])

    def hear(self, table_ids: Iterable[str]) -> Announcement:
        """Tell the messages that this copy has not told, and note in the table that it has."""
        told = []
        for table in map(self.shelf.tables.__getitem__, table_ids):
            own, chat = table.own_seat, table.shared.chat
            if arrived := self._waiting and self._waiting & {m.unheard for m in chat if m.heard_by}:
                self._waiting -= arrived
                told += lines(words.arrived(len(arrived)))
            if new := sorted(m for m in chat if own != m.seat and own not in m.heard_by):
                heard = (each._replace(heard_by=frozenset([own])) for each in new)
                self.shelf.put(table._replace(shared=table.shared.with_chat(heard)))
                told += self._telling(table, new)
        return told

    def latest(self, table_id: str) -> Announcement:
        table = self.shelf.tables[table_id]
        told = self._telling(table, sorted(table.shared.chat), _MOST_RECALLED)
        return told + (lines(words.message_waits()) if _unheard(table) else [])

    def _telling(self, table: KeptTable, messages: list[Chat], most: int = 0) -> Announcement:
        muted = self.shelf.services.settings.muted
        audible = [each for each in messages if table.seats[each.seat].person not in muted]
        return [
            words.chat(
                "" if each.seat == table.own_seat else self.shelf.who(table, each.seat), each
            )
            for each in audible[-most:]
        ]


def _unheard(table: KeptTable) -> set[Chat]:
    return {each for each in table.shared.chat if each.seat == table.own_seat and not each.heard_by}
