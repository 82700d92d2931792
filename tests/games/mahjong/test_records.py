import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mahjong.actions import parse_action
from games.mahjong.decoding import MOST_BYTES
from games.mahjong.errors import IllegalActionError, MalformedError
from games.mahjong.gold import GoldTerms
from games.mahjong.records import gold_terms, read_record, record_of, replay
from games.mahjong.tiles import EVERY_TILE, notation, parse_tiles
from tests.games.mahjong.cases import NAMED

RECORD = NAMED["the dealer's discard costs 2"]
DICE_KONG = NAMED["kong flower on one tile"]
HANDS = RECORD["hands"]
GOLD = {"multiplier": 100, "stakes": [500, 600, 700, 800]}

fuzz = settings(max_examples=150, derandomize=True, database=None, deadline=None)


def changed(record=RECORD, **changes):
    """As JSON, without the keys that are changed to `...`."""
    return json.dumps({key: v for key, v in {**record, **changes}.items() if v is not ...})


def test_a_written_record_has_every_option_and_only_the_dice_that_were_rolled():
    hand = replay(read_record(changed(DICE_KONG, dice=[*DICE_KONG["dice"], [6, 6]])))
    terms = GoldTerms(100, [1, 2, 3, 4], [0, -5, 0, 5], 900)
    written = json.loads(json.dumps(msgspec.to_builtins(record_of(hand, terms))))
    assert written["options"].keys() == hand.rules.choices().keys()
    assert written["dice"] == DICE_KONG["dice"]
    assert written["actions"] == DICE_KONG["actions"]
    assert gold_terms(read_record(changed(written, seed="an unknown key"))) == terms
    assert "gold" not in msgspec.to_builtins(record_of(hand))


@pytest.mark.parametrize(
    "data",
    [
        changed().encode("utf-8-sig"),
        "\ufeff\r\n" + json.dumps(RECORD, indent="\t").replace("\n", "\r\n") + "\r\n\u3000",
        changed(variant=" ZhuanZhuan "),
        changed(hands=[hand.upper() for hand in HANDS], actions=["0 DISCARD 1P", "1 Win"]),
        changed(wall=" 2m 3s\u30004p 6m\u00a07s 8p 2 s 3p", actions=[" 0  discard\t1 p ", "1win"]),
        changed(
            wall="\uff12\uff2d3s4p6m7s8p2s3p", actions=["\uff10\u3000discard \uff11p", "1 win"]
        ),
        changed(options={}, piao=[0, 0, 0, 0], dice=[], gold=None, names={"0": ["小明"]}),
    ],
    ids=["BOM", "re-saved", "variant", "capitals", "spaces", "full width", "defaults"],
)
def test_what_people_type_and_editors_save_reads_the_same(data):
    assert record_of(replay(read_record(data))) == record_of(replay(read_record(changed())))


MALFORMED = {
    "the record has no wall": changed(wall=...),
    "the record has no dealer": changed(dealer=...),
    "the record has no format": changed(format=...),
    "no wall: it needs at least one tile": changed(wall=""),
    "unknown format 2": changed(format=2, hands=7),
    "unknown variant 'riichi'": changed(variant="riichi"),
    "unknown option 'cap'": changed(options={"cap": 30}),
    "option 'birds' must be one of [0, 2, 4, 6]": changed(options={"birds": False}),
    "option 'piao' must be one of [false, true]": changed(options={"piao": 1}),
    "options must be an object": changed(options=[]),
    "dealer must be a whole number": changed(dealer=True),
    "hands must be a list": changed(hands="123m"),
    "hands[1] must be text": changed(hands=[HANDS[0], 123]),
    "zhuanzhuan is for 4 players, not 3": changed(hands=HANDS[:3]),
    "xiangyin is for 2/3/4 players, not 1": changed(variant="xiangyin", hands=HANDS[:1]),
    "dealer names seat 4, but the seats are 0 to 3": changed(dealer=4),
    "dealer names seat -1": changed(dealer=-1),
    "wrong hand size: seat 0 has 14 tiles, not 13": changed(dealer=1),
    "a fifth copy of 1p": changed(wall="1p"),
    "a fifth copy of 9s: the hands and the wall have 9": changed(wall="99999999s"),
    "'10m' is not tiles": changed(wall="10m"),
    "'1z' is not tiles": changed(wall="1z"),
    r"'\x1b[2j' is not tiles": changed(wall="\x1b[2J"),
    "piao needs one number for each of 4 seats, not 0": changed(piao=[]),
    "piao must be from 0 to 3, not 4": changed(piao=[0, 4, 0, 0]),
    "the option piao is off": changed(piao=[0, 1, 0, 0], options={"piao": False}),
    "dice must be from 1 to 6, not 0": changed(dice=[[0, 3]]),
    "dice[0] must be two dice": changed(dice=[[1, 2, 3]]),
    "missing dice: dice kong 1 has no roll": changed(DICE_KONG, dice=...),
    "actions[1] names seat 7": changed(actions=["0 discard 1p", "7 win"]),
    "'win' is not a seat and an action": changed(actions=["win"]),
    "'fly' is not an action": changed(actions=["0 fly"]),
    "'discard 12p' is not an action": changed(actions=["0 discard 12p"]),
    "gold has no stakes": changed(gold={"multiplier": 1}),
    "gold.multiplier must be a whole number": changed(gold={**GOLD, "multiplier": 1.5}),
    "gold.multiplier must be from 1 to": changed(gold={**GOLD, "multiplier": 10**30}),
    "gold.stakes must be from 0 to": changed(gold={**GOLD, "stakes": [1, 1, -1, 1]}),
    "gold.stakes needs one number for each": changed(gold={**GOLD, "stakes": [1]}),
    "gold.today needs one number for each": changed(gold={**GOLD, "today": [0] * 5}),
    "gold.daily_cap must be from 0 to": changed(gold={**GOLD, "daily_cap": -1}),
    "a number too large to read": changed(dealer=0.5).replace("0.5", "1e400"),
    "has a number too large": changed(options={"birds": 0.5}).replace("0.5", "9" * 5000),
    "a record must be a JSON object": "[1]",
    "not valid JSON": changed()[:-1],
    "text follows the record": changed() * 2,
    "not UTF-8": changed().encode("utf-16"),
    "nested too deeply": '{"names": ' + "[" * 100_000 + "]" * 100_000 + "}",
    "too large: the limit is 256 KiB": changed(name="x" * MOST_BYTES),
}


@pytest.mark.parametrize("cause", MALFORMED)
def test_a_malformed_record_names_the_cause(cause):
    with pytest.raises(MalformedError) as refusal:
        replay(read_record(MALFORMED[cause]))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("action", ["1 win", "0 discard 1m", "0 chow 4m 468m", "0 pass"])
def test_a_well_formed_action_that_is_not_on_offer_is_illegal(action):
    record = read_record(changed(actions=[action]))
    with pytest.raises(IllegalActionError):
        replay(record)


near_notation = st.text("0123456789msp %", max_size=16)
near_action = st.builds(
    "{} {} {}".format,
    st.integers(-1, 4),
    st.sampled_from(["discard", "chow", "pung", "kong", "dice_kong", "win", "pass", "take", ""]),
    near_notation,
)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | near_notation,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from([*GOLD, "today", "birds", "cap", "chow"]), inner)
    ),
    max_leaves=6,
)


def read_and_replay(data):
    """Nothing but the two refusals may come of any input."""
    try:
        with suppress(IllegalActionError):
            hand = replay(read_record(data))
            assert sum(hand.points) == 0
    except MalformedError as error:
        cause = str(error)
    else:
        return
    assert cause.isprintable()
    assert "`" not in cause or "'" in cause


@fuzz
@given(st.sampled_from([*DICE_KONG, "piao", "gold"]), any_json | st.lists(near_action, max_size=3))
def test_any_value_under_any_key_is_read_or_refused(key, value):
    read_and_replay(changed(DICE_KONG, **{key: value}))


@fuzz
@given(st.integers(0, 400), st.integers(0, 5), st.binary(max_size=5))
def test_any_damage_to_the_bytes_is_read_or_refused(start, length, damage):
    data = changed(DICE_KONG, gold=GOLD).encode()
    read_and_replay(data[:start] + damage + data[start + length :])


@fuzz
@given(st.lists(st.sampled_from(EVERY_TILE)))
def test_notation_keeps_tiles_and_their_order(tiles):
    assert parse_tiles(notation(tiles)) == tiles


@fuzz
@given(near_notation | st.text(), near_action)
def test_any_text_is_tiles_or_an_action_or_refused(tiles, move):
    with suppress(MalformedError):
        assert len(parse_tiles(tiles)) == sum(map(str.isdigit, tiles))
    with suppress(MalformedError):
        action = parse_action(move.partition(" ")[2])
        assert parse_action(str(action)) == action
