"""Files of records: one record over many lines, or any number with one on each line."""

from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain
from typing import BinaryIO, NamedTuple

import msgspec

from games.mahjong.decoding import MOST_BYTES


class Entry(NamedTuple):
    line: int
    """Where it starts, counting from 1."""
    text: str


def entries(file: BinaryIO) -> Iterator[Entry]:
    """The text of each record in turn, in constant memory. `read_record` judges it."""
    lines = _lines(file)
    if (first := next(lines, None)) is None:
        return
    ahead = [first]
    if _is_unfinished(first.text):
        ahead += _a_records_worth(lines)
        whole = "".join(entry.text for entry in ahead)
        # Otherwise this is a file of one record a line, whose first is broken.
        if _is_json(whole) or not any(_opens_a_record(entry.text) for entry in ahead[1:]):
            yield Entry(first.line, whole)
            return
    yield from chain(ahead, lines)


def _lines(file: BinaryIO) -> Iterator[Entry]:
    """Those that are not blank. Of one past the limit, just enough is kept to have it refused."""
    # Bad bytes are passed on, so that they spoil only their own record.
    with TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape") as text:
        for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), 1):
            rest = line
            while len(rest) > MOST_BYTES and not rest.endswith("\n"):
                rest = text.readline(MOST_BYTES + 1)
            if len(line) > MOST_BYTES:
                yield Entry(number, line)
            elif line.strip():
                yield Entry(number, line.lstrip())


def _a_records_worth(lines: Iterator[Entry]) -> Iterator[Entry]:
    size = 0
    while size <= MOST_BYTES and (entry := next(lines, None)):
        size += len(entry.text)
        yield entry


def _is_unfinished(line: str) -> bool:
    return len(line) <= MOST_BYTES and ("{" in line or "[" in line) and not _is_json(line)


def _opens_a_record(line: str) -> bool:
    return line.startswith("{") and line.rstrip() != "{"


def _is_json(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True
