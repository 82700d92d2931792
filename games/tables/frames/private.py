"""What one seat alone may see. All its tiles come from the engine's view for that seat."""

from collections.abc import Iterable
from dataclasses import replace

from games.mahjong.events import Event
from games.mahjong.hand import Hand
from games.mahjong.melds import Meld, Melds
from games.mahjong.offers import Offers
from games.mahjong.tiles import EVERY_TILE, NAMES, ONE, Tiles, count, unpack
from games.mahjong.view import View, view_of
from games.tables.frames.values import Json, milliseconds, names
from games.tables.schedule import Prompt, Schedule

_NO_TILES: Json = {"tiles": [], "drawn": None, "waits": [], "waits_after": {}, "chow_binds": False}


def seat_view(schedule: Schedule | None, seat: int) -> Json:
    if schedule is None:
        return {"seat": seat, "value_wanted": False, "decision": None, "auto": False} | _NO_TILES
    play, prompt = schedule.play, schedule.prompts.get(seat)
    return {
        "seat": seat,
        "value_wanted": play.values[seat] is None,
        "decision": prompt and _decision(prompt),
        "auto": seat in play.on_auto,
        **(
            _tiles(play.hand, seat, prompt.decision.actions if prompt else ())
            if play.hand
            else _NO_TILES
        ),
    }


def events_view(events: Iterable[Event], seat: int | None) -> list[Json]:
    seen = (event.seen_by(seat) for event in events)
    return [
        {key: value for key, value in event._asdict().items() if value is not None}
        | {"tiles": names(event.tiles)}
        for event in seen
        if event
    ]


def _decision(prompt: Prompt) -> Json:
    return {
        "number": prompt.decision.number,
        "offers": prompt.decision.offers,
        "deadline": milliseconds(prompt.deadline),
        "seconds": prompt.seconds,
    }


def _tiles(hand: Hand, seat: int, offers: Offers) -> Json:
    # The engine withdraws a beaten claim's offers, and the seat must not learn of that.
    view = view_of(hand, seat)._replace(offers=offers)
    drawn = 0 if view.drawn is None else ONE[view.drawn]
    may_hint = not offers and view.stage != "over"
    return {
        "tiles": names(unpack(view.concealed - drawn)),
        "drawn": None if view.drawn is None else NAMES[view.drawn],
        "waits": _waits(view, view.concealed) if may_hint else [],
        "waits_after": {
            NAMES[offer.tile]: waits
            for offer in view.offers
            if offer.verb == "discard" and (waits := _waits(view, view.concealed - ONE[offer.tile]))
        },
        "chow_binds": _chow_binds(hand, view),
    }


def _chow_binds(hand: Hand, view: View) -> bool:
    """Whether the rules would bar sets of other suits after a chow on offer, but do not yet."""

    def is_free(melds: Melds) -> bool:
        player = replace(hand.board.players[view.seat], melds=melds)
        return all(view.rules.may_meld(player, Meld("pung", tile)) for tile in EVERY_TILE)

    chows = (Meld("chow", offer.run[0]) for offer in view.offers if offer.verb == "chow")
    return any(is_free(view.melds) and not is_free((*view.melds, chow)) for chow in chows)


def _waits(view: View, concealed: Tiles) -> list[Json]:
    waits = view.rules.waits(concealed, view.melds)
    unseen = view.unseen() if waits else 0
    return [
        {
            "tile": NAMES[tile],
            "unseen": count(unseen, tile),
            "value": view.rules.self_drawn_value(concealed + ONE[tile], view.melds),
        }
        for tile in waits
    ]
