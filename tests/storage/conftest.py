import pytest

from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.storage.files import use_sample


@pytest.fixture
def sample():
    return use_sample(1)


@pytest.fixture
def database():
    return Database(data_file(), durable=False)
