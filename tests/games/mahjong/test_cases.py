import doctest
import json
import pkgutil
from importlib import import_module

import pytest

import games.mahjong
from games.history.outcomes import outcome_of
from games.mahjong.records import read_record
from tests.games.mahjong.cases import CASES


@pytest.mark.parametrize("key", CASES, ids=lambda key: CASES[key].get("name", key))
def test_case(key):
    case = CASES[key]
    found = outcome_of(read_record(json.dumps(case))).summary()
    for offers in found.get("offers", {}).values():
        offers.sort()
    assert {key: found.get(key) for key in case["expect"]} == case["expect"]


def test_the_examples_in_docstrings():
    modules = pkgutil.walk_packages(games.mahjong.__path__, "games.mahjong.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert sum(result.failed for result in results) == 0
