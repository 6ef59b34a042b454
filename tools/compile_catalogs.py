"""Compiles each language's catalog beside its source. The build runs this, editable or not."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogs(locales: Path) -> None:
    for source in locales.glob("*/LC_MESSAGES/ludo.po"):
        catalog = polib.pofile(source.read_text("utf-8-sig"))
        counts = Counter((each.msgctxt, each.msgid) for each in catalog if not each.obsolete)
        if repeated := [message for (_, message), count in counts.items() if count > 1]:
            raise ValueError(f"{source} has these messages twice: {repeated}")
        # A game that is running from this folder must never read half a file.
        unfinished = source.with_suffix(f".{os.getpid()}.mo")
        catalog.save_as_mofile(str(unfinished))
        unfinished.replace(source.with_suffix(".mo"))


class CatalogHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogs(Path(self.root, "locales"))
