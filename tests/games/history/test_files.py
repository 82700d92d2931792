import json
import tracemalloc
from io import BytesIO

import pytest

from games.history.files import entries
from games.mahjong.decoding import MOST_BYTES
from games.mahjong.errors import MalformedError
from games.mahjong.records import read_record
from tests.games.mahjong.cases import NAMED

RECORD = {**NAMED["the dealer's discard costs 2"], "players": [{"name": "小明"}, {"name": "Ann"}]}
LINE = json.dumps(RECORD, ensure_ascii=False).encode()
PRETTY = json.dumps(RECORD, indent=2, ensure_ascii=False).encode()
BOM = b"\xef\xbb\xbf"
BAD_LINES = {
    "cut short": LINE[:100],
    "cut after a comma": b'{"format": 1,',
    "a brace": b"{",
    "words": b"not JSON",
    "a list": b"[1, 2]",
    "bad bytes": LINE.replace("小明".encode(), "小明".encode("gbk")),
    "deep": b"[" * 100_000,
    "too long": b'{"name": "' + b"x" * 3 * MOST_BYTES + b'"}',
    "just too long": LINE.ljust(MOST_BYTES + 5),
}


def verdicts(data):
    """For each record, its first line and whether it can be read."""
    found = []
    for line, text in entries(BytesIO(data)):
        try:
            found.append((line, read_record(text) == read_record(LINE)))
        except MalformedError:
            found.append((line, False))
    return found


@pytest.mark.parametrize(
    "data",
    [
        LINE,
        PRETTY,
        BOM + PRETTY.replace(b"\n", b" \r\n\r\n"),
        PRETTY.replace(b"\n", b"\r"),
        LINE.replace(b'"hands"', b'\n "hands"').replace(b'{"name": "Ann"}', b'\n{"name": "Ann"}\n'),
    ],
    ids=["one line", "indented", "BOM and CRLF", "CR", "wrapped by hand"],
)
def test_one_record(data):
    assert verdicts(data) == [(1, True)]


def test_one_record_a_line():
    data = BOM + b"\r\n  " + LINE + b" \r\n\r\n\t\n" + BOM + LINE + b"\n" + LINE
    assert verdicts(data) == [(2, True), (5, True), (6, True)]


@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_line_spoils_only_itself(kind):
    bad = BAD_LINES[kind]
    found = verdicts(b"\n".join([bad, bad, LINE, bad, LINE, bad]))
    assert found == list(enumerate([False, False, True, False, True, False], 1))


@pytest.mark.parametrize(
    "data",
    [
        PRETTY[:-1],
        PRETTY.replace(b'"wall"', b"wall"),
        PRETTY.decode().encode("utf-16"),
        b"{\n" + b'"key": 1,\n' * MOST_BYTES,
    ],
    ids=["cut short", "no quotes", "UTF-16", "too large"],
)
def test_a_broken_record_over_many_lines_is_refused_once(data):
    assert verdicts(data) == [(1, False)]


def test_memory_does_not_grow_with_the_file():
    file = BytesIO(b"{\n" + (LINE + b"\n") * 10_000 + b"x" * 5_000_000)
    tracemalloc.start()
    try:
        assert sum(1 for _ in entries(file)) == 10_002
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()
