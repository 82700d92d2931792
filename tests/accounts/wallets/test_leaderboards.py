import pytest
from django.db import connection

from accounts.models import User
from accounts.wallets import leaderboards
from tests.accounts.wallets.helpers import player_with, win

pytestmark = pytest.mark.django_db


def ranking(name):
    top = leaderboards.leaderboard(name, None).top
    return [(place.number, place.wallet.owner, place.score) for place in top]


def test_equal_scores_share_a_place():
    poor, one, other, rich = map(player_with, (5, 70_000, 70_000, 70_001))
    assert ranking("gold") == [
        (1, rich, 70_001),
        (2, one, 70_000),
        (2, other, 70_000),
        (4, poor, 5),
    ]
    own = leaderboards.leaderboard("gold", other.pk).own
    assert (own.number, own.title.chinese) == (2, "牌桌常客")


def test_the_day_and_the_week_turn_at_the_sites_midnight(set_clock):
    one, other = player_with(20_000), player_with(20_000)
    set_clock("2027-03-01 00:00:00")  # a Monday
    win(one, 500)
    set_clock("2027-03-07 23:59:59")
    win(one, -100)
    win(other, 300)
    assert ranking("today") == [(1, other, 300), (2, one, -100)]
    assert ranking("week") == [(1, one, 400), (2, other, 300)]
    set_clock("2027-03-08 00:00:00")
    assert ranking("today") == ranking("week") == []
    assert leaderboards.leaderboard("week", one.pk).own is None


@pytest.mark.parametrize("name", leaderboards.NAMES)
def test_an_inactive_account_is_not_ranked_and_pushes_nobody_down(name):
    banned, honest = player_with(20_000), player_with(20_000)
    win(banned, 900)
    win(honest, 100)
    User.objects.filter(pk=banned.pk).update(is_active=False)
    board = leaderboards.leaderboard(name, honest.pk)
    assert board.top == [board.own]
    assert board.own.number == 1


def test_a_place_beyond_the_list_is_counted_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(leaderboards, "PLACES_SHOWN", 2)
    monkeypatch.setattr(leaderboards, "PLACES_COUNTED", 3)
    players = [player_with(gold) for gold in (5, 4, 3, 2, 1)]
    boards = [leaderboards.leaderboard("gold", player.pk) for player in players]
    assert [board.own.number for board in boards] == [1, 2, 3, None, None]
    assert {len(board.top) for board in boards} == {2}


@pytest.mark.parametrize(
    ("name", "index"),
    [("gold", "richest_first"), ("today", "best_of_the_day"), ("week", "best_of_the_week")],
)
def test_a_board_is_read_off_its_index(name, index):
    if connection.vendor == "postgresql":  # which would rather sort a table this small
        connection.cursor().execute("SET LOCAL enable_sort = off")
    plan = leaderboards._scores(name)[:50].explain()
    assert index in plan
    assert "TEMP B-TREE" not in plan
