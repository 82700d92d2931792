import re

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from hypothesis import given, strategies
from hypothesis import settings as examples

from accounts import nicknames
from accounts.avatars import Avatar
from accounts.lookalikes import skeleton
from accounts.models import User
from accounts.nicknames import NicknameField
from accounts.services import create_guest, rename

LOOKALIKES = {
    "Bill": [
        "bill",
        "BILL",
        "BiII",
        "Bi11",
        "Ｂｉｌｌ",
        "Вill",
        "B i l l",
        "Bíll",
        "𝐁𝐢𝐥𝐥",
        "Bill.",
    ],
    "Tom": ["Torn", "T0M", "Τοm", "ТОМ"],
    "Иван": ["ИВАН", "иван"],
    "老陈": [
        "老陳",
        "老 陈",
        "老\u200b陈",
        "\u202e老陈",
        "老陈\u3164",
        "老陈\u200d",
        "⽼陈",
        "老陈。",
    ],
    "一口": ["ーロ", "一囗", "—口"],
}
IMPOSTORS = (
    "小满,小滿,穀雨,白 露,立冬!,xiaoman,LIDONG,机器人3号,機器人,bot,B0T,Bot 7,MahjongBot,老陈bot,"
    "管理员,管理員小王,管-理-员,在线客服,扎鸟官方,admin,ADMIN,Аdmin,Adm1n,adrnin,admin01,a.d.m.i.n,"
    "Site Admin,ad\u200dmin,admi\u0308n,已注销"
)
INNOCENTS = (
    "Abbot,TALBOT,Botha,Bo Tan,Badminton,Stafford,王小满,白露为霜,上官方舟,胡,José,김민수,さくら,"
    "राम,محمد,🐦,👩\u200d🌾,666"
)


@pytest.mark.parametrize(("name", "lookalikes"), LOOKALIKES.items())
def test_nobody_passes_for_another_player(db, name, lookalikes):
    rename(create_guest(), name)
    other = create_guest()
    before = other.nickname
    for lookalike in lookalikes:
        with pytest.raises(ValidationError, match="已经有人"):
            rename(other, lookalike)
    assert other.nickname == User.objects.get(pk=other.pk).nickname == before


@pytest.mark.parametrize("name", IMPOSTORS.split(","))
def test_nobody_passes_for_a_bot_or_staff(name):
    with pytest.raises(ValidationError, match="机器人或管理员"):
        NicknameField().clean(name)


def test_innocent_names_are_kept_as_typed_and_apart(db):
    for name in [*INNOCENTS.split(","), "かき", "がき", "रम", "老陈", "小陈"]:
        rename(guest := create_guest(), name)
        assert User.objects.get(pk=guest.pk).nickname == name


def test_every_name_that_the_table_gives_a_bot_is_reserved():
    words = (settings.ASSETS_DIR / "static/js/table/words.js").read_text(encoding="utf-8")
    bots = re.findall(r'"(\w+)"', re.search(r"BOTS = \[(.*?)\]", words, re.DOTALL)[1])
    assert bots
    assert set(bots) <= set(nicknames.RESERVED_NAMES)


def test_every_chinese_character_counts_but_the_strokes_used_as_ornaments():
    characters = map(chr, range(0x4E00, 0x9FA6))
    assert [character for character in characters if not skeleton(character)] == ["丶", "丿"]


def test_stray_and_invisible_characters_are_dropped():
    assert NicknameField().clean("\ufeff　Ｏld \t\u202eChen\x00\r\n") == "Old Chen"


@pytest.mark.parametrize("name", ["\u200b\u3164", "...", "\u2800", "胡" * 21, "x" + "\u0301" * 5])
def test_a_name_must_be_visible_and_fit(name):
    with pytest.raises(ValidationError):
        NicknameField().clean(name)


@examples(derandomize=True, deadline=None, database=None)
@given(strategies.text(max_size=8))
def test_padding_changes_neither_a_name_nor_its_key(text):
    name = nicknames.normalise(text)
    assert nicknames.normalise(f" \u200b{text}\u2066 ") == name
    assert skeleton(f"{name}\u200d ") == skeleton(name)


def test_a_player_may_respell_their_own_name(db):
    rename(guest := create_guest(), "bill")
    rename(guest, "Bill")
    assert User.objects.get().nickname == "Bill"


def test_the_database_refuses_a_lookalike(db):
    User.objects.create_user("one", nickname="Bill")
    with pytest.raises(IntegrityError):
        User.objects.create_user("two", nickname="BiII")


def test_a_random_name_grows_until_it_is_free(db, monkeypatch):
    monkeypatch.setattr(nicknames.secrets, "randbelow", lambda limit: 0)
    assert [create_guest().nickname for _ in range(3)] == ["牌友1000", "牌友10000", "牌友100000"]


def test_each_avatar_is_drawn():
    sprite = (settings.ASSETS_DIR / "static/art/avatars.svg").read_text(encoding="utf-8")
    assert re.findall(r'<symbol id="(\w+)"', sprite) == Avatar.values
