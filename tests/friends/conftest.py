import pytest

from tests.friends.copies import Copies
from tests.support.relay import relay  # noqa: F401


@pytest.fixture
def copies(relay, tmp_path):  # noqa: F811
    with Copies(tmp_path, relay.url) as made:
        yield made
