"""The hands behind the worked scores. Their stories give no score: the engine does."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.mahjong.records import FORMAT, Record
from games.mahjong.rules import Option
from games.mahjong.wall import Roll

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Example(NamedTuple):
    title: "StrOrPromise"
    story: "StrOrPromise"
    hands: str
    wall: str
    actions: str
    options: Mapping[str, Option] = {}
    piao: list[int] | None = None
    dice: Sequence[Roll] = ()

    def record(self, variant: str) -> Record:
        return Record(
            format=FORMAT,
            variant=variant,
            options=dict(self.options),
            dealer=0,
            piao=self.piao,
            hands=self.hands.split(),
            wall=self.wall,
            dice=list(self.dice),
            actions=self.actions.split(", "),
        )


_ZHUANZHUAN = (
    Example(
        _("The dealer wins on a discard"),
        _("South discards, and East wins. Only South pays."),
        hands="123456m789s11559p 1479m2358s23468p 2589m1467s23679p 3678m1249s34778p",
        wall="5p1s3m9p7s2m4p",
        actions="0 discard 9p, 1 discard 5p, 0 win",
    ),
    Example(
        _("A self-draw with a kong and piao"),
        _("South makes a concealed kong and wins on the replacement. The kong counts twice."),
        hands="1479m2357s134689p 345m88899s22267p 2589m1467s13579p 2678m1234s34579p",
        wall="8s1s5m3p9m7m5s8p6m",
        actions="0 discard 1m, 1 kong 8s, 1 win",
        piao=[3, 2, 0, 1],
    ),
    Example(
        _("Two win on one discard"),
        _("South discards, and West and North both win. The birds count in full for each."),
        hands="1479m2358s134689p 2589m1479s23679p 123678m45s11789p 345m22278s33456p",
        wall="6s5m2p9s4m1m8p",
        actions="0 discard 9m, 1 discard 6s, 2 win, 3 win",
    ),
)
_TUIDAOHU = (
    Example(
        _("A small self-draw"),
        _("South self-draws. The bird lands on the next seat, so West pays double."),
        hands="1479m2358s234689p 234567m456s1123p 2589m1467s25679p 3678m1249s35778p",
        wall="4p2s",
        actions="0 discard 9p, 1 win",
    ),
    Example(
        _("Two win on one discard"),
        _("East discards, and South and North both win. The bird counts from East."),
        hands="23679m135s124568p 1222346778899s 25789m146s12568p 1144m5s33337799p",
        wall="4m6m",
        actions="0 discard 5s, 1 win, 3 win",
    ),
    Example(
        _("A double kong flower"),
        _("East makes a dice kong, and both turned-up tiles win. Their values add."),
        hands="22233m8888s55577p 1479m2359s23468p 1589m1467s12369p 4678m1249s13489p",
        wall="7m3m7p5s6s1m2p",
        actions="0 dice_kong 8s, 0 win",
        dice=[(1, 2)],
    ),
    Example(
        _("A kong blast"),
        _("East makes a dice kong, and West wins on a turned-up tile. East’s own hand is priced."),
        hands="3334m8888s555777p 1479m1259s23468p 123567m45s23499p 2689m1247s13689p",
        wall="2p6s1p5s7s8m9m",
        actions="0 dice_kong 8s, 2 win",
        dice=[(1, 2)],
    ),
    Example(
        _("The last tile, with a cap and piao"),
        _("South takes the last tile and wins. It is its own bird, and piao comes after the cap."),
        hands="13479m26s1234689p 1133445778899s 25689m126s25679p 13678m249s13578p",
        wall="5s",
        actions="0 discard 9p, 1 take",
        options={"cap": 30, "piao": True},
        piao=[0, 1, 2, 0],
    ),
)
_SMALL_TABLES = (
    Example(
        _("Three players: a bird on the empty place"),
        _("South self-draws. The bird lands opposite, where nobody sits."),
        hands="1479m2358s234689p 333666m444s1177p 2589m1267s23569p",
        wall="7p3s",
        actions="0 discard 9p, 1 win",
    ),
    Example(
        _("Two players: all 2-5-8 on a discard"),
        _("South wins on East’s discard. The bird lands opposite, on East."),
        hands="1479m1369s134589p 22558m2588s2288p",
        wall="7s1m",
        actions="0 discard 5p, 1 win",
    ),
)
EXAMPLES = {"zhuanzhuan": _ZHUANZHUAN, "hunan": _TUIDAOHU, "xiangyin": _TUIDAOHU + _SMALL_TABLES}
