"""From JSON to a struct, with each refusal in plain words."""

import re
from typing import TypeVar

import msgspec

from games.mahjong.errors import MalformedError, gettext_noop

MOST_BYTES = 256 * 1024
"""The largest record that is read. A real one takes a few thousand bytes."""

_T = TypeVar("_T")

# How msgspec words a complaint, and how a person would.
_PLAIN_WORDS = {
    r"Object missing required field `(?P<key>\w+)`$": gettext_noop("the record has no %(key)s"),
    r"Object missing required field `(?P<name>\w+)`": gettext_noop("%(key)s has no %(name)s"),
    r"Expected `object`, got `\w+`$": gettext_noop("a record must be a JSON object, in braces"),
    r"Expected `object": gettext_noop("%(key)s must be an object, in braces"),
    r"Expected `array` of length": gettext_noop("%(key)s must be two dice, such as [3, 5]"),
    r"Expected `array": gettext_noop("%(key)s must be a list, in square brackets"),
    r"Expected `int": gettext_noop("%(key)s must be a whole number"),
    r"Expected `str": gettext_noop("%(key)s must be text, in quotes"),
    r"[\w ]+ out of range": gettext_noop("the record has a number too large to read"),
    r".*trailing characters": gettext_noop("text follows the record: put one record on each line"),
}


def decode(data: str | bytes, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(_text(data), type=kind)
    except UnicodeError:
        raise MalformedError(gettext_noop("the record is not UTF-8: save it as UTF-8")) from None
    except RecursionError:
        raise MalformedError(gettext_noop("the record is nested too deeply")) from None
    except msgspec.DecodeError as error:
        raise _in_plain_words(str(error)) from None


def _text(data: str | bytes) -> str:
    raw = data.encode() if isinstance(data, str) else data
    if len(raw) > MOST_BYTES:
        message = gettext_noop("the record is too large: the limit is %(limit)s KiB")
        raise MalformedError(message, limit=MOST_BYTES // 1024)
    return raw.decode("utf-8-sig").strip()


def _in_plain_words(complaint: str) -> MalformedError:
    key = complaint.partition(" - at `$.")[2].rstrip("`")
    for pattern, message in _PLAIN_WORDS.items():
        if found := re.match(pattern, complaint):
            return MalformedError(message, **{"key": key, **found.groupdict()})
    message = gettext_noop("the record is not valid JSON: %(cause)s")
    return MalformedError(message, cause=complaint.removeprefix("JSON is malformed: "))
