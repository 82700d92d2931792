"""What a client may send. docs/protocol.md has the meanings."""

from typing import Annotated, Literal, TypeAlias

import msgspec

LONGEST_LINE = 100


class _Message(msgspec.Struct, tag_field="type", tag=str.lower, frozen=True):
    pass


class Value(_Message, frozen=True):
    hand: int
    value: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]


class Act(_Message, frozen=True):
    hand: int
    decision: int
    action: str


class Auto(_Message, frozen=True):
    on: bool


class Ready(_Message, frozen=True):
    pass


class Leave(_Message, frozen=True):
    pass


class Nudge(_Message, frozen=True):
    pass


class Say(_Message, frozen=True):
    phrase: str = ""
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_LINE)] = ""


class Ping(_Message, frozen=True):
    pass


Request: TypeAlias = Value | Act | Auto | Ready | Leave | Nudge | Say
"""What needs the table."""
Message: TypeAlias = Request | Ping
Refusal: TypeAlias = Literal["malformed", "stale", "illegal", "too_fast", "muted", "paused"]
_decode = msgspec.json.Decoder(Message).decode


class RefusedError(Exception):
    """A message that changed nothing."""

    def __init__(self, code: Refusal, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def read_message(data: str | bytes) -> Message:
    try:
        message: Message = _decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError("malformed", str(error)) from None
    return message
