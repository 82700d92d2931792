"""A short chaos run, and proof that it would notice a loss."""

import json
import subprocess
import sys

import pytest

from tests.servers import ROOT, environment

pytestmark = pytest.mark.several


def run(script, *options):
    command = [sys.executable, ROOT / "benchmarks" / script, "--json", *options]
    done = subprocess.run(command, env=environment(), stdout=subprocess.PIPE, check=False)
    return done.returncode, json.loads(done.stdout)


def chaos(*options):
    return run("chaos.py", "--tables=4", "--seed=1", "--thinking=0.05", *options)


@pytest.mark.parametrize(("set_up", "faults"), [("embedded", 5), ("several", 8)])
def test_nothing_is_lost_in_chaos(set_up, faults):
    code, report = chaos(f"--set-up={set_up}", f"--kills={faults}", "--longest=6")
    assert (code, report["moves_lost"], report["hands_stuck"], report["gold_errors"]) == (0,) * 4
    assert report[set_up]["hands_settled"] >= 4
    assert report[set_up]["hands_void"] == 0


def test_chaos_counts_losses_when_the_journal_is_not_written():
    code, report = chaos("--set-up=embedded", "--kills=1", "--longest=1", "--without-journal")
    assert code == 1
    assert report["moves_lost"] > 100


@pytest.mark.parametrize("server", [[], ["--uvicorn"]], ids=["daphne", "uvicorn"])
def test_the_server_benchmark_plays_whole_hands(server):
    options = "--tables=2", "--warmup=0", "--seconds=5", "--thinking=0.02"
    code, report = run("server.py", *options, *server)
    assert (code, report["reconnections"]) == (0, 0)
    assert report["hands_finished"] > 0
    assert report["server_cpu_us_per_discard"] > 0


def test_the_memory_benchmark_counts_its_hands():
    code, report = run("memory.py", "--tables=3", "--hands=10")
    assert (code, list(report["rss_mib_after_hands"])) == (0, [str(n) for n in range(1, 11)])


def test_the_crowd_benchmark_seats_everybody():
    code, report = run("arrivals.py", "--players=120")
    assert (code, report["requests"]["POST"]) == (0, 120)


def test_the_restart_benchmark_sees_everybody_back():
    code, report = run("restart.py", "--tables=2")
    assert (code, report["timeouts"]) == (0, 0)
    assert 0 < report["answering_seconds"] <= report["all_back_seconds"]
