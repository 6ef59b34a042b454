"""Loads the network code in the background, so that looking for friends delays no prompt."""

import threading
from importlib import import_module
from importlib.util import find_spec

from ludo_access.playing.services import Services
from ludo_access.storage import friends

_DELAY_SECONDS = 0.5  # For the first prompt to be out.


class Lookout:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.is_loading = False
        self._loaded = threading.Event()

    def start(self) -> None:
        """Begin, if the player has asked for it and has friends to look for."""
        services = self._services
        is_wanted = services.settings.look_for_friends and friends.everyone(services.database)
        if is_wanted and not self.is_loading and find_spec("wormhole"):
            self.is_loading = True
            timer = threading.Timer(_DELAY_SECONDS, self._load)
            timer.daemon = True
            timer.start()

    def take_readiness(self) -> bool:
        """True once for each start, when the links can be made at no cost."""
        if not (self.is_loading and self._loaded.is_set()):
            return False
        self.is_loading = False
        self._loaded.clear()
        return self._services.settings.look_for_friends

    def _load(self) -> None:
        import_module("ludo_access.playing.meeting.meeting")
        self._loaded.set()
        self._services.on_news()
