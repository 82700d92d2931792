from games.mahjong.suits import MOST_TABULATED, BySuit
from games.mahjong.tiles import pack, parse_tiles, size


def test_every_suit_has_its_fact_and_the_table_never_grows():
    sizes = BySuit(size)
    tabulated = len(sizes)
    for length in range(15):
        assert sizes[pack(parse_tiles("11112345678999m")[:length])] == length
    assert (len(sizes), max(sizes.values())) == (tabulated, MOST_TABULATED)
