"""What the processes of one site say to each other over Redis. Any of it may be lost."""

from typing import Any, TypeAlias

import msgspec
from django.conf import settings

from games.tables.visitors import Visitor

EVERYBODY = "all"


class _Letter(msgspec.Struct, tag=True, array_like=True):
    pass


class Wake(_Letter):
    table_id: int


class SessionEnded(_Letter):
    key: str


class Open(_Letter):
    """A socket has come to the sender for a table that the receiver holds."""

    line: str
    sender: str
    visitor: Visitor


class Carried(_Letter):
    """An ASGI message, going either way."""

    line: str
    message: dict[str, Any]


class Alive(_Letter):
    lines: list[str]


Letter: TypeAlias = Wake | SessionEnded | Open | Carried | Alive
pack = msgspec.msgpack.encode
unpack = msgspec.msgpack.Decoder(list[Letter]).decode


def address(holder: str) -> str:
    """Redis has one space of channels for all its databases, and sites may share it."""
    return f"zhaniao:{settings.DATABASES['default']['NAME']}:{holder}"
