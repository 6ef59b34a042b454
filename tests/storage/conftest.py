import shutil

import pytest

from ludo_access.storage.database import Database, data_file
from tests.storage.files import SAMPLE


@pytest.fixture
def sample(home):
    home.mkdir()
    return shutil.copy(SAMPLE, data_file())


@pytest.fixture
def database():
    return Database(data_file(), durable=False)
