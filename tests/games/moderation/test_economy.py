import pytest
from django.forms import model_to_dict

from accounts.wallets.models import Policy, Title
from games.moderation.models import StaffAction
from games.rooms import matching
from games.rooms.models import Room
from tests.games.moderation.helpers import logged, press
from tests.games.rooms.helpers import (
    ask_again,
    finish_hand,
    room,
    seated,
    table_of,
)

pytestmark = pytest.mark.django_db


def edit_room(operator, tier, steps=None, **changes):
    """Each of `steps` takes the place of the room's step at that index, or follows them."""
    edited = room(tier)
    old = list(edited.steps.all())
    steps = [(step.from_gold, step.multiplier) for step in old] if steps is None else steps
    form = model_to_dict(edited) | changes
    form |= {"steps-TOTAL_FORMS": max(len(old), len(steps)), "steps-INITIAL_FORMS": len(old)}
    for index, step in enumerate(old):
        form |= {f"steps-{index}-id": step.pk, f"steps-{index}-DELETE": index >= len(steps)}
    for index, (gold, multiplier) in enumerate(steps):
        form |= {f"steps-{index}-from_gold": gold, f"steps-{index}-multiplier": multiplier}
    given = {name: value for name, value in form.items() if value is not None}
    return press(operator, f"/admin/rooms/room/{edited.pk}/change/", **given)


def edit_policy(operator, **changes):
    form = model_to_dict(Policy.current()) | changes
    return press(operator, "/admin/wallets/policy/1/change/", **form)


def test_an_edit_is_logged_and_applies_from_the_next_hand(operator):
    four = seated(room(), *[20_000] * 4)
    assert edit_room(operator, 2, fee=75, steps=[(0, 400), (150_000, 500)]) == ""
    assert StaffAction.objects.get().details.splitlines() == [
        "金币场: 转转麻将 · 初级场",
        "桌费: 60 → 75",
        *("起始金币: 0 → 0", "倍率: 300 → 400"),
        *("起始金币: – → 150000", "倍率: – → 500"),
    ]
    running = finish_hand(table_of(four[0])).terms
    ask_again(*four)
    matching.match(room().pk)
    dealt = table_of(four[0]).hand
    assert [(hand.fee, hand.multiplier) for hand in (running, dealt)] == [(60, 300), (75, 400)]


def test_nonsense_in_a_room_is_refused(operator):
    before = list(Room.objects.values())
    for tier, changes, complaint in [
        (1, {"max_gold": 9_998}, "9,999 金币"),
        (1, {"min_gold": 1_001}, "1,000 金币"),
        (4, {"max_gold": 9_000_000}, "9,000,001 金币"),
        (2, {"max_gold": 9_999}, "不能低于"),
        (1, {"fee": 1_000}, "本钱"),
        (1, {"turn_seconds": 0}, "3"),
        (1, {"min_gold": "many"}, "整数"),
        (1, {"bot": "genius"}, "genius"),
        (1, {"steps": []}, "至少要有一档"),
        (1, {"steps": [(2_000, 100)]}, "至少要有一档"),
        (1, {"steps": [(0, 0)]}, "1"),
        (1, {"steps": [(0, 10**10)]}, "1000000000"),
        (1, {"steps": [(0, 100), (0, 200)]}, "重复"),
        (1, {"steps": [(0, 100), (5_000, 50)]}, "比前一档高"),
        (1, {"steps": [(0, 100), (70_000, 200)]}, "超过"),
        (1, {"reason": ""}, "必填"),
    ]:
        assert complaint in edit_room(operator, tier, **changes), changes
    assert (list(Room.objects.values()), logged()) == (before, [])
    assert edit_room(operator, 1, max_gold=9_999) == ""


def test_grants_are_edited_within_reason(operator):
    for changes in [
        {"relief_under": 999},
        {"daily_cap": 0},
        {"check_in_ceiling": 1},
        {"welcome_grant": 2**63 - 1},
    ]:
        assert edit_policy(operator, **changes), changes
    assert edit_policy(operator, welcome_grant=5_000, daily_cap=9) == ""
    assert (Policy.current().daily_cap, logged()) == (9, [("operator", "change", "测试")])


def test_titles_are_added_and_deleted_with_a_reason(operator):
    form = {"from_gold": 7, "chinese": "七对", "english": "Seven"}
    assert press(operator, "/admin/wallets/title/add/", **form) == ""
    assert press(operator, "/admin/wallets/title/add/", **form)
    remove = f"/admin/wallets/title/{Title.objects.get(from_gold=7).pk}/remove/"
    assert [bool(press(operator, remove, reason=why)) for why in ("", "多余")] == [True, False]
    assert [kind for _, kind, _ in logged()] == ["add", "delete"]
    assert not Title.objects.filter(from_gold=7).exists()
