"""No test here asks for the database, so any query fails."""

import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.games.mahjong.cases import NAMED

REPLAY = [sys.executable, Path(__file__).parents[3] / "manage.py", "replay"]
FINISHED = json.dumps(NAMED["two winners share a short payer"])
ILLEGAL = json.dumps(NAMED["no chow"])
OPEN = json.dumps(NAMED["a small hand cannot win on a discard"])


def run(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), language="en", stdout=out)
    return out.getvalue()


def test_replay_prints_a_line_for_each_record_and_fails_if_any_is_bad(tmp_path):
    records = [FINISHED, ILLEGAL, '{"format": 1}', OPEN]
    done = subprocess.run(
        [*REPLAY, "--json", "-"],
        input="\n".join(records),
        capture_output=True,
        text=True,
        check=False,
        env={**os.environ, "ZHANIAO_DATA_DIR": str(tmp_path / "data"), "LC_ALL": "C"},
    )
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {
            "offers": {},
            "points": [-6, 4, 0, 2],
            "winners": [1, 3],
            "next_dealer": 0,
            "gold": [-1500, 1000, 0, 500],
        },
        {"illegal": 1},
        {"error": "the record has no variant"},
        {"offers": {"2": ["pung 1p", "pass"]}, "points": [0, 0, 0, 0]},
    ]
    assert done.returncode == 1
    assert done.stderr == "CommandError: Illegal or malformed records: 2 of 4.\n"
    assert not (tmp_path / "data").exists()


def test_replay_bears_a_narrow_encoding_and_a_reader_that_leaves(tmp_path):
    file = tmp_path / "hands.jsonl"
    file.write_text(FINISHED.replace("zhuanzhuan", "转转") + f"\n{FINISHED}" * 2000, "utf-8")
    with subprocess.Popen(
        [*REPLAY, file, "--language", "en"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    ) as process:
        assert process.stdout.readline().strip() == b"== Record 1, at line 1 =="
        assert rb"Malformed: unknown variant '\u8f6c\u8f6c'" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1


def test_replay_tells_each_hand(tmp_path):
    file = tmp_path / "hands.jsonl"
    file.write_text(f"{FINISHED}\n\n{OPEN}\n")
    first, second = run("replay", file).split("== Record 2, at line 3 ==")
    assert "East deals next." in first
    assert "The record stops in mid-hand." in second


def test_replay_names_a_file_that_it_cannot_use(tmp_path):
    (tmp_path / "empty").write_text("\n")
    for name, message in [("empty", "no record in"), ("gone", "Cannot read"), ("", "Cannot read")]:
        with pytest.raises(CommandError, match=message):
            run("replay", tmp_path / name)


def simulated(out, variant="xiangyin", players=2, seed=1):
    options = [f"--variant={variant}", f"--players={players}", f"--seed={seed}", f"--out={out}"]
    return run("simulate", "--hands=8", *options)


@pytest.mark.parametrize(
    ("variant", "players"), [("zhuanzhuan", 4), ("hunan", 4), ("xiangyin", 3), ("xiangyin", 2)]
)
def test_simulated_records_replay_to_the_rates_printed(tmp_path, capsys, variant, players):
    report = " ".join(simulated(tmp_path / "out", variant, players).split())
    assert "8/8" in capsys.readouterr().err
    lines = [json.loads(line) for line in run("replay", tmp_path / "out", "--json").splitlines()]
    assert [len(line["points"]) for line in lines] == [players] * 8
    won = sum(bool(line["winners"]) for line in lines)
    east = sum(0 in line["winners"] for line in lines)
    assert f"{won / 8:.2%} {won} win rate {1 - won / 8:.2%} {8 - won} draw rate" in report
    assert f"{east / 8:.2%} {east} East" in report
    assert "plain hand" in report


def test_the_seed_decides_a_simulation(tmp_path):
    assert simulated(tmp_path / "a") == simulated(tmp_path / "b")
    simulated(tmp_path / "c", seed=2)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_simulate_refuses_what_it_cannot_do_before_it_writes(tmp_path):
    with pytest.raises(CommandError, match="Hunan Tuidaohu cannot be played by 3"):
        simulated(tmp_path / "out", "hunan", 3)
    with pytest.raises(CommandError, match="must be from 1"):
        run("simulate", "--variant=hunan", "--seed=1", "--hands=0")
    with pytest.raises(CommandError, match="Cannot write"):
        simulated(tmp_path / "no folder" / "out")
    assert not list(tmp_path.iterdir())
