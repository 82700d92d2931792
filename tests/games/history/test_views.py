import pytest

from accounts.models import User
from games.tables import services
from tests.games.deals import DEALT_WIN
from tests.games.rooms.helpers import end_hand, finish_hand, player, room, seated, table_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(stack):
    stack(**DEALT_WIN)
    return table_of(seated(room(), 20_000, 20_000)[0])


def page_for(client, user, table):
    client.force_login(user)
    return client.get(f"/hands/{table.hand.pk}/")


def test_a_finished_hand_is_shown_to_its_players_and_to_staff_alone(client, table):
    finish_hand(table)
    assert client.get(f"/hands/{table.hand.pk}/").status_code == 404
    assert page_for(client, User.objects.get(pk=player()), table).status_code == 404
    winner = table.hand.participants.first().user
    for viewer in (winner, User.objects.create_user("judge", is_staff=True)):
        page = page_for(client, viewer, table).text
        for shown in (winner.nickname, "+1,800", "−600", "+6 分", "1 分 = 300 金币"):
            assert shown in page
        assert page.count("tiles.svg#") >= 14 + 3 * 13
        assert page.count('class="tag way"') == 1


@pytest.mark.parametrize("stop", [lambda table: None, end_hand, services.void_hand])
def test_nothing_is_shown_of_a_hand_that_is_not_settled(client, table, stop):
    stop(table)
    for viewer in (table.hand.participants.first().user, User.objects.create_superuser("owner")):
        response = page_for(client, viewer, table)
        assert response.status_code == 200
        assert "tiles.svg#" not in response.text
        assert table.hand.seed not in response.text
