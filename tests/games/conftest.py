import pytest

from games.tables import play, services
from tests import rigged


@pytest.fixture
def stack(monkeypatch):
    """`stack(hands=, wall=)` fixes the deals of this process, with seat 0 as the first dealer."""
    honest_shuffle = play.shuffle

    def fix(**deal):
        def shuffle(seed, values, dealer):
            shuffled = honest_shuffle(seed, values, dealer)
            return shuffled._replace(deal=rigged.deal_of(dealer, **deal))

        monkeypatch.setattr(play, "shuffle", shuffle)
        monkeypatch.setattr(services, "first_dealer", lambda rules, size: 0)
        monkeypatch.setattr("games.rooms.dealing.lots.shuffle", lambda s: s.sort(reverse=True))

    return fix
