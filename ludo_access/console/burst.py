"""Text that comes faster than fingers type: dictated, or pasted with no brackets around it."""

BURST_SECONDS = 0.005  # Dictation types its characters closer together than this.
# A long paste comes in parts. The surer it is a paste, the longer its next part is awaited.
_TEXT_SECONDS, _PASTE_SECONDS = 0.02, 0.1


class Burst:
    def __init__(self) -> None:
        self._characters: list[str] = []
        self._is_varied = False  # One character over and over may be a held key.
        self._lines = 0  # Blank ones do not count.
        self._is_within_line = False

    def add(self, text: str) -> None:
        for character in text:
            self._characters.append(character)
            self._is_varied |= character != self._characters[0]
            if character in "\r\n":
                self._is_within_line = False
            elif not character.isspace() and not self._is_within_line:
                self._is_within_line = True
                self._lines += 1

    @property
    def text(self) -> str:
        return "".join(self._characters)

    @property
    def has_several_lines(self) -> bool:
        return self._lines > 1

    @property
    def longest_pause(self) -> float:
        """The seconds within which more text belongs to this burst."""
        if self.has_several_lines:
            return _PASTE_SECONDS
        if self._is_varied:
            return _TEXT_SECONDS
        return 0 if self._characters == ["\t"] else BURST_SECONDS  # Tab steps, so it never waits.
