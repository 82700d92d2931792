"""What a nickname may be. The database keeps nicknames apart by their `skeleton`."""

import secrets
import unicodedata
from itertools import combinations
from typing import Any

import regex
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.lookalikes import skeleton

MAX_LENGTH = 20
DELETED = "已注销"

# Refused as a whole name: 王小满 is somebody else.
RESERVED_NAMES = (
    *("小满", "谷雨", "白露", "立冬", "Xiaoman", "Guyu", "Bailu", "Lidong"),
    *("扎鸟", "系统", "电脑", "Zhaniao", "system", "owner", "support", "Deleted player"),
)
# Refused as a word anywhere in a name.
RESERVED_WORDS = (
    *("机器人", "管理员", "客服", "官方", "站长", "版主", "系统消息", "系统通知", DELETED),
    *("bot", "robot", "admin", "administrator", "moderator", "official", "staff"),
)

# Joiners and the emoji selector stay, since Persian, Indic scripts and emoji are spelt with them.
_INVISIBLE = regex.compile(r"(?V1)[[\p{C}\p{DI}\u2800]--[\s\u200c\u200d\ufe0f]]")
_PILED_MARKS = regex.compile(r"\p{M}{4}")
# A word, as capitals mark them, or else one character. The surname 上官 begins no 官方.
_PIECE = regex.compile(r"上官|\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|.")


def random_nickname(digits: int) -> str:
    """A name such as 牌友4821, in the reader's language."""
    lowest = 10 ** (digits - 1)
    return _("Player %(number)d") % {"number": lowest + secrets.randbelow(9 * lowest)}


def normalise(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).split())


def validate(nickname: str) -> None:
    if len(nickname) > MAX_LENGTH:
        message = _("A nickname can have at most %(most)d characters.")
        raise ValidationError(message, code="max_length", params={"most": MAX_LENGTH})
    if not skeleton(nickname):
        raise ValidationError(_("A nickname needs a letter, a digit or an emoji."), code="blank")
    if _PILED_MARKS.search(nickname):
        raise ValidationError(_("This nickname has too many accents in a row."), code="marks")
    if _is_reserved(nickname):
        message = _("This nickname could be taken for a bot or for staff. Choose another.")
        raise ValidationError(message, code="reserved")


def runs(text: str) -> set[str]:
    """The skeleton of every stretch of the text that cuts no word in two."""
    pieces = [skeleton(piece) for piece in _PIECE.findall(text)]
    return {"".join(pieces[start:end]) for start, end in combinations(range(len(pieces) + 1), 2)}


def _is_reserved(nickname: str) -> bool:
    has_word = not runs(nickname).isdisjoint(map(skeleton, RESERVED_WORDS))
    return has_word or skeleton(nickname) in map(skeleton, RESERVED_NAMES)


class NicknameField(forms.CharField):
    """Normalises and validates. Whether the name is free is for `services.rename` to say."""

    default_validators = [validate]

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Nickname"))
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        return normalise(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": MAX_LENGTH, "autocomplete": "nickname"}
