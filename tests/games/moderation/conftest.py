import pytest

from tests.games.moderation.helpers import staff


@pytest.fixture
def moderator(db):
    return staff("moderator")


@pytest.fixture
def operator(db):
    return staff("operator")


@pytest.fixture
def owner(db):
    return staff("owner")
