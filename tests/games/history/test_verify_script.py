"""docs/verify_deal.py, which shares no code with the site."""

import json
import runpy
import sys

import pytest

from games.mahjong.shuffle import commitment, shuffle
from games.mahjong.tiles import notation
from tests.servers import ROOT

SEED = "0123456789abcdef" * 4


def dealt(values, dealer):
    deal = shuffle(SEED, values, dealer).deal
    hands = [notation(sorted(tiles)) for tiles in deal.hands]
    tiles = {"hands": hands, "wall": notation(deal.wall), "dice": deal.dice[:2]}
    return {"seed": SEED, "values": values, "dealer": dealer, **tiles}


def one_tile_altered(tiles):
    return str(int(tiles[0]) % 9 + 1) + tiles[1:]


@pytest.fixture
def faults(tmp_path, monkeypatch, capsys):
    """Runs the script, and gives the checks that it calls wrong."""

    def run(record, *arguments):
        file = tmp_path / "hand.json"
        file.write_text(json.dumps(record, indent=2), encoding="utf-8-sig", newline="\r\n")
        monkeypatch.setattr(sys, "argv", ["verify_deal.py", str(file), *arguments])
        with pytest.raises(SystemExit) as ending:
            runpy.run_path(str(ROOT / "docs/verify_deal.py"))
        lines = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
        wrong = [name for name, verdict in lines.items() if verdict != "ok"]
        assert ending.value.code == bool(wrong)
        return wrong

    return run


def test_it_agrees_with_the_site_for_any_table_dealer_and_roll(faults):
    for number in range(36):
        values = [f"{number:x}", "", "00", "ab"][: 2 + number % 3]
        record = dealt(values, number // 3 % len(values))
        assert faults(record, commitment(SEED), "0", values[0]) == []


def test_it_finds_each_kind_of_change(faults):
    record, seen = dealt(["9f3c", "", "00", "ab"], 1), commitment(SEED)
    first, *others = record["hands"]
    assert faults(record | {"hands": [one_tile_altered(first), *others]}, seen) == ["hands"]
    assert faults(record | {"wall": one_tile_altered(record["wall"])}, seen) == ["wall"]
    assert faults(record | {"dice": [[3, 6]]}, seen) == ["dice"]
    assert faults(record, commitment("another seed")) == ["seed"]
    assert faults(record, seen, "1", "9f3c") == ["your value"]
