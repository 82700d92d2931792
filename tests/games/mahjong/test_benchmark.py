import json
import sys

from benchmarks import engine


def test_the_benchmark_gives_every_row_without_the_peer(monkeypatch, capsys):
    monkeypatch.setattr(engine, "riichienv", None)
    monkeypatch.setattr(
        sys, "argv", ["engine", "--rounds=1", "--hands=50", "--played=10", "--json"]
    )
    engine.main()
    report = json.loads(capsys.readouterr().out)
    for row in ("win", "waits", "distance", "discards"):
        assert report[row].keys() == {"us", "from_list_us"}
    assert report["play"].keys() == {"us"}
    assert 0 < report["memory"]["start_up_mib"] < 30
