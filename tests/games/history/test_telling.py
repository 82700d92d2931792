import json
from random import Random
from typing import get_args

import pytest
from django.utils import translation

from games.history.outcomes import outcome_of
from games.history.telling import tell
from games.mahjong.events import Objection
from games.mahjong.gold import Limit
from games.mahjong.records import read_record, record_of
from games.mahjong.results import Part, Way
from games.mahjong.variants import VARIANTS
from games.mahjong.variants.patterns import Pattern
from games.rooms import words
from games.rooms.catalogue import GAMES
from tests.games.mahjong.cases import NAMED
from tests.games.mahjong.eventful import finished_hands, tight_gold


def told(name):
    with translation.override("en"):
        return tell(outcome_of(read_record(json.dumps(NAMED[name]))))


def test_a_whole_hand():
    assert (
        told("a robbed kong is void")
        == """\
Zhuanzhuan: 6 birds, with piao.

East deals. Tiles in the wall: 12.
     East   1 4 6 7 9 Characters, 1 5 7 8 9 Bamboo, 2 3 7 8 Dots
     South  1 4 7 7 Characters, 1 4 7 9 Bamboo, 1 3 4 7 9 Dots
     West   8 9 Characters, 1 2 3 4 5 6 Bamboo, 6 6 6 7 8 Dots
     North  1 2 3 4 5 Characters, 2 3 5 7 9 Bamboo, 1 4 8 Dots

  0  East   discards 7 Characters
  1  South  asks to pung 7 Characters
  2  West   passes (could win)
     South  lays the pung of 7 Characters
  3  South  discards 1 Characters
  4  West   draws 2 Characters, discards 2 Characters
  5  North  draws 2 Bamboo, discards 2 Bamboo
  6  East   draws 3 Dots, discards 3 Dots
  7  South  draws 7 Characters, calls a kong of 7 Characters
     South  shows the fourth 7 Characters, which may be robbed
  8  West   calls a win

West wins by robbing South's kong of 7 Characters.
     West   8 9 Characters, 1 2 3 4 5 6 Bamboo, 6 6 6 7 8 Dots
Birds: 2 Characters, 3 Bamboo, 4 Dots, 6 Characters, 7 Bamboo, 8 Dots.
     no bird hits

For the win:
     South pays West 1 point = base 1

Points: East 0, South -1, West +1, North 0.
West deals next."""
    )


@pytest.mark.parametrize(
    ("name", "passage"),
    [
        ("two winners share a short payer", "East pays South 4 points = base 2 + piao 2"),
        ("two winners share a short payer", "cut by 3,000, as nobody loses more than their stake"),
        ("two winners share a short payer", "Gold: East -1,500, South +1,000, West 0, North +500."),
        ("the cap comes before piao", "31 points = hand 20 + birds 20 - over the cap 10 + piao 1"),
        ("the cap comes before piao", "5 Characters hits East"),
        ("double luxury seven pairs: 20 from each", "seven pairs + luxury x2, worth 20"),
        ("kong blast, two winners split it", "rolls 1 and 1, and turns up 9 Characters, 1 Dots"),
        ("kong blast, two winners split it", "makes a pot of 30"),
        ("a small hand cannot win on a discard", "West   may not win on 1 Dots: a small hand"),
        ("a small hand cannot win on a discard", "West   may pung 1 Dots or pass"),
        ("no chow", "Action 1 is illegal: South may not chow 3 Characters into 1 2 3 Characters."),
        ("three players: a 4 lands on the previous seat", "East +15, South -5, North -10"),
        ("a concealed kong stands in a drawn hand", "Nobody wins: the hand is drawn."),
    ],
)
def test_a_passage(name, passage):
    assert passage in told(name)


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_action_of_any_hand_has_its_numbered_row(language):
    rng = Random(1)
    for hand in finished_hands()[::15]:
        with translation.override(language):
            story = tell(outcome_of(record_of(hand, tight_gold(rng, len(hand.points)))))
        numbers = [int(line[:3]) for line in story.splitlines() if line[:3].strip().isdigit()]
        assert numbers == list(range(len(hand.actions)))
        assert "%" not in story


def test_every_term_of_the_engine_has_its_words():
    assert GAMES.keys() == VARIANTS.keys()
    assert words.WAYS.keys() == set(get_args(Way))
    assert words.PATTERNS.keys() == {"plain", *get_args(Pattern)}
    assert words.PARTS.keys() == set(get_args(Part))
    assert words.LIMITS.keys() == set(get_args(Limit))
    assert words.OBJECTIONS.keys() == set(get_args(Objection))
