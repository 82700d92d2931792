"""What one seat alone may see. All its tiles come from the engine's view for that seat."""

from collections.abc import Iterable

from games.mahjong.events import Event
from games.mahjong.tiles import NAMES, ONE, Tiles, count, unpack
from games.mahjong.view import View, view_of
from games.tables.frames.values import Json, milliseconds, names
from games.tables.schedule import Prompt, Schedule

_NO_TILES: Json = {"tiles": [], "drawn": None, "waits": [], "waits_after": {}}


def seat_view(schedule: Schedule | None, seat: int) -> Json:
    if schedule is None:
        return {"seat": seat, "value_wanted": False, "decision": None, "auto": False} | _NO_TILES
    play, prompt = schedule.play, schedule.prompts.get(seat)
    return {
        "seat": seat,
        "value_wanted": play.values[seat] is None,
        "decision": prompt and _decision(prompt),
        "auto": seat in play.on_auto,
        **(_tiles(view_of(play.hand, seat), is_asked=bool(prompt)) if play.hand else _NO_TILES),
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
    timer = {"deadline": milliseconds(prompt.deadline), "seconds": prompt.seconds}
    return prompt.decision._asdict() | timer


def _tiles(view: View, *, is_asked: bool) -> Json:
    drawn = 0 if view.drawn is None else ONE[view.drawn]
    may_hint = not is_asked and view.stage != "over"
    return {
        "tiles": names(unpack(view.concealed - drawn)),
        "drawn": None if view.drawn is None else NAMES[view.drawn],
        "waits": _waits(view, view.concealed) if may_hint else [],
        "waits_after": {
            NAMES[offer.tile]: waits
            for offer in view.offers
            if offer.verb == "discard" and (waits := _waits(view, view.concealed - ONE[offer.tile]))
        },
    }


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
