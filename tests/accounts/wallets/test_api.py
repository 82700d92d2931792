from uuid import uuid4

from accounts.wallets import grants
from tests.api import Caller


def test_checking_in_shows_in_the_wallet_and_the_statement(guest):
    caller = Caller(guest)
    wallet = caller.ok("get", "wallet/")
    assert (wallet["balance"], wallet["title"], wallet["relief"]) == (20_000, "Learner", None)
    assert not wallet["check_in"]["is_claimed"]
    first, second = (caller.ok("post", "wallet/check-in/") for _ in range(2))
    assert (first["granted"], second["granted"]) == (2_000, 0)
    assert second["wallet"]["check_in"]["is_claimed"]
    entries = caller.ok("get", "wallet/statement/")["results"]
    lines = [(entry["kind"], entry["amount"], entry["balance"], entry["hand"]) for entry in entries]
    assert lines == [("check_in", 2_000, 22_000, None), ("welcome", 20_000, 20_000, None)]


def test_relief_is_given_only_when_due(guest):
    caller = Caller(guest)
    assert caller.refusal("post", "wallet/relief/") == (409, "not_due")
    grants.adjust(guest, -19_500, uuid4())
    assert caller.ok("get", "wallet/")["relief"]["claims_left"] == 3
    assert caller.ok("post", "wallet/relief/")["wallet"]["balance"] == 3_500


def test_a_leaderboard_shows_only_what_the_page_does(guest, member):
    grants.adjust(member, 1, uuid4())
    board = Caller(guest).ok("get", "leaderboards/gold/")
    player = {"name": "老陈", "avatar": member.avatar}
    assert board["top"][0] == {
        "number": 1,
        "player": player,
        "title": "Learner",
        "score": 20_001,
    }
    assert board["own"]["number"] == 2
    assert Caller().ok("get", "leaderboards/week/") == {"top": [], "own": None}
    assert Caller().refusal("get", "leaderboards/luck/") == (404, "not_found")
