import pytest

from tests.api import Caller


def test_a_change_leaves_the_rest_alone(member):
    caller = Caller(member)
    before = caller.ok("get", "me/")
    change = {"nickname": " 陈　１号 ", "table_settings": {"sound": False}, "is_staff": True}
    caller.ok("patch", "me/", change | {"username": "other", "email": "other@example.com"})
    settings = before["table_settings"] | {"sound": False}
    assert caller.ok("get", "me/") == before | {"nickname": "陈 1号", "table_settings": settings}
    assert caller.ok("patch", "me/", {"avatar": "tea"})["avatar"] == "tea"
    assert caller.ok("patch", "me/", {})["nickname"] == "陈 1号"
    member.refresh_from_db()
    assert not member.is_staff


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"nickname": "老陳"}, "nickname"),
        ({"nickname": "管理员"}, "nickname"),
        ({"nickname": "a\0b"}, "nickname"),
        ({"nickname": " "}, "nickname"),
        ({"avatar": 10**30}, "avatar"),
        ({"table_settings": 1}, "table_settings"),
        ({"table_settings": {"sound": "loud"}}, "table_settings.sound"),
    ],
    ids=str,
)
def test_a_refusal_names_its_field_and_changes_nothing(member, guest, change, field):
    caller = Caller(guest)
    before = caller.ok("get", "me/")
    assert caller.refusal("patch", "me/", {"language": "en"} | change) == (400, "invalid")
    assert list(caller.error["fields"]) == [field]
    assert caller.ok("get", "me/") == before
