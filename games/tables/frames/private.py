"""What one seat alone may see."""

from dataclasses import replace

from games.mahjong.board import Player
from games.mahjong.hand import Hand
from games.mahjong.melds import Meld, Melds
from games.mahjong.offers import Offers
from games.mahjong.rules import Rules
from games.mahjong.tiles import EVERY_TILE, NAMES, ONE, RANKS, Tiles, count, unpack
from games.mahjong.view import view_of
from games.tables.frames.values import Json, milliseconds, names
from games.tables.schedule import Prompt, Schedule

_ONE_OF_EACH_SUIT = EVERY_TILE[::RANKS]
_NO_TILES: Json = {"tiles": [], "drawn": None, "waits": [], "waits_after": {}, "chow_binds": False}


def idle_seat_view(seat: int) -> Json:
    return {"seat": seat, "value_wanted": False, "decision": None, "auto": False} | _NO_TILES


def seat_view(schedule: Schedule, seat: int) -> Json:
    play, prompt = schedule.play, schedule.prompts.get(seat)
    # The engine withdraws a beaten claim's offers, and the seat must not learn of that.
    offers = prompt.decision.actions if prompt else ()
    return {
        "seat": seat,
        "value_wanted": play.values[seat] is None,
        "decision": prompt and _decision(prompt),
        "auto": seat in play.on_auto,
        **(_tiles(play.hand, play.hand.board.players[seat], offers) if play.hand else _NO_TILES),
    }


def _decision(prompt: Prompt) -> Json:
    return {
        "number": prompt.decision.number,
        "offers": prompt.decision.offers,
        "deadline": milliseconds(prompt.deadline),
        "seconds": prompt.seconds,
    }


def _tiles(hand: Hand, player: Player, offers: Offers) -> Json:
    concealed, drawn = player.concealed, player.drawn
    is_in_turn = bool(offers) and hand.stage == "turn"
    is_claiming = bool(offers) and not is_in_turn
    may_hint = not offers and hand.stage != "over"
    return {
        "tiles": names(unpack(concealed if drawn is None else concealed - ONE[drawn])),
        "drawn": None if drawn is None else NAMES[drawn],
        "waits": _waits(hand, player, concealed) if may_hint else [],
        "waits_after": _waits_after(hand, player, offers) if is_in_turn else {},
        "chow_binds": is_claiming and _chow_binds(hand.rules, player, offers),
    }


def _chow_binds(rules: Rules, player: Player, offers: Offers) -> bool:
    """Whether the rules would bar sets of other suits after a chow on offer, but do not yet."""

    def is_free(melds: Melds) -> bool:
        with_melds = replace(player, melds=melds)
        return all(rules.may_meld(with_melds, Meld("pung", tile)) for tile in _ONE_OF_EACH_SUIT)

    chows = (Meld("chow", offer.run[0]) for offer in offers if offer.verb == "chow")
    return any(not is_free((*player.melds, chow)) for chow in chows) and is_free(player.melds)


def _waits_after(hand: Hand, player: Player, offers: Offers) -> dict[str, list[Json]]:
    if not hand.rules.may_be_made_ready(player.concealed):
        return {}
    return {
        NAMES[offer.tile]: waits
        for offer in offers
        if offer.verb == "discard"
        and (waits := _waits(hand, player, player.concealed - ONE[offer.tile]))
    }


def _waits(hand: Hand, player: Player, concealed: Tiles) -> list[Json]:
    if not (waits := hand.rules.waits(concealed, player.melds)):
        return []
    unseen = view_of(hand, player.seat).unseen()
    return [
        {
            "tile": NAMES[tile],
            "unseen": count(unseen, tile),
            "value": hand.rules.self_drawn_value(concealed + ONE[tile], player.melds),
        }
        for tile in waits
    ]
