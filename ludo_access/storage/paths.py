"""Where the data file and the fetched voices are kept."""

import os
from pathlib import Path

import platformdirs

FILE_NAME = "ludo.sqlite3"


def data_file() -> Path:
    if home := os.environ.get("LUDO_ACCESS_HOME"):
        return Path(home, FILE_NAME).expanduser()
    return platformdirs.user_data_path("ludo-access", appauthor=False) / FILE_NAME


def voices_folder() -> Path:
    chosen = os.environ.get("LUDO_ACCESS_VOICES")
    return Path(chosen or data_file().with_name("voices")).expanduser().absolute()
