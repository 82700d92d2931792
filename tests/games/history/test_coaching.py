from typing import get_args

import pytest
from django.utils import translation

from games.bots import advice, coach
from games.history.coaching.tips import Outlook, Tip
from games.history.coaching.wording import explain
from games.rooms import settling
from games.rooms.friends import founding
from tests.api import Caller
from tests.games.history.helpers import open_play
from tests.games.rooms.friends.helpers import started
from tests.games.rooms.helpers import player, room, seated, table_of

pytestmark = pytest.mark.django_db

# Discarding 9p leaves the dealer waiting on 1s and 4s. Seat 1 wins on the 2s instead.
BLUNDER = {
    "hands": ["123456789m23s559p", "111222333p444p2s", "2578m3579s6678p1m", "3689m1468s6789p4m"],
    "wall": "2m3m4m2s7s7m",
}


def test_a_review_names_the_blunder_and_is_worked_out_once(stack, monkeypatch):
    stack(**BLUNDER)
    me, *_ = seated(room(), 20_000)
    hand = open_play(table_of(me), "0 discard 2s", "1 win").terms
    settling.settle(hand.pk)
    caller = Caller.in_browser(me)
    review = caller.ok("get", f"hands/{hand.pk}/review/")
    [remark] = review["remarks"]
    assert (remark["move"], remark["made"]) == (0, "discard 2s")
    assert remark["tip"]["action"] == "discard 9p"
    assert remark["tip"]["advised"]["useful"] == {"1s": 4, "4s": 4}
    assert caller.ok("get", f"hands/{hand.pk}/review/?seat=1")["remarks"] == []
    assert caller.refusal("get", f"hands/{hand.pk}/review/?seat=4") == (404, "not_found")

    monkeypatch.delattr(coach, "review")
    assert caller.ok("get", f"hands/{hand.pk}/review/") == review
    page = caller.get(f"/hands/{hand.pk}/review/", headers={"Accept-Language": "zh"}).text
    assert "打 9筒 听牌，你打的 2条 还差 1 步听牌。" in page
    assert f"/hands/{hand.pk}/replay/?seat=0&amp;move=0" in page


def test_a_hint_is_given_at_a_practice_table_and_nowhere_else(stack):
    stack(**BLUNDER)
    [for_gold], (_, [among_bots]), learner = seated(room(), 20_000), started(1), player()
    for user_id in (for_gold, among_bots):
        assert 0 in open_play(table_of(user_id)).hand.offers
    for user_id in (for_gold, among_bots, learner):
        assert Caller(user_id).refusal("get", "practice/hint/") == (403, "permission_denied")

    table, caller = founding.open_practice(learner, "zhuanzhuan").table, Caller(learner)
    assert caller.refusal("get", "practice/hint/") == (409, "not_due")
    play = open_play(table)
    hint = caller.ok("get", "practice/hint/")
    assert (hint["hand"], hint["decision"]) == (play.terms.pk, play.decisions()[0].number)
    assert hint["tip"]["action"] == "discard 9p"


def test_every_reason_has_words_in_both_languages():
    better, worse = Outlook("discard 3s", 2, [("1m", 19)]), Outlook("discard 7p", 2, [("2m", 11)])
    with translation.override("zh-hans"):
        sentence = explain(
            Tip("discard 3s", "more_useful", "any", better, worse), to_its_maker=True
        )
    assert sentence == "打 3条 进张 19 张，你打的 7筒 只有 11 张。"
    tips = [
        Tip("discard 3s", why, goal, better, worse)
        for why in get_args(advice.Why)
        for goal in get_args(advice.Goal)
    ]
    sentences = set()
    for language in ("en", "zh-hans"):
        with translation.override(language):
            sentences |= set(map(explain, tips))
    assert len(sentences) == 2 * len(tips)
