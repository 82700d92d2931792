"""A hand told for a person to read: the deal, each step, and who pays whom and why."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.history.outcomes import Outcome, Step
from games.mahjong.actions import PASS, Action
from games.mahjong.events import Event
from games.mahjong.melds import Meld
from games.mahjong.offers import Offers
from games.mahjong.results import Bird, Payment, Score, Showdown
from games.mahjong.tiles import unpack
from games.rooms import words
from games.rooms.catalogue import GAMES


def tell(outcome: Outcome) -> str:
    teller = _Teller(outcome)
    paragraphs = teller.terms(), teller.deal(), teller.play(), teller.end(), teller.payments()
    return "\n\n".join(filter(None, map("\n".join, (*paragraphs, teller.totals()))))


def deeds(outcome: Outcome) -> Iterator[tuple[int, str]]:
    """Each action's seat, and what it did."""
    for step in outcome.steps:
        events = outcome.hand.events[step.events]
        laid = any(event[:2] == (step.action.verb, step.seat) for event in events)
        yield step.seat, _deed(step, laid=laid)


def illegal_step(outcome: Outcome) -> str:
    assert outcome.illegal
    seat, action = outcome.illegal
    return _("Action %(index)d is illegal: %(seat)s may not %(action)s.") % {
        "index": len(outcome.steps),
        "seat": words.seat(seat, len(outcome.hand.board.players)),
        "action": words.action(action),
    }


class _Teller:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.hand, self.steps, self.illegal, self.purse = outcome
        players = len(self.hand.board.players)
        self.names = [words.seat(seat, players) for seat in range(players)]

    def terms(self) -> Iterator[str]:
        rules = self.hand.rules
        game = {"game": GAMES[rules.id].name, "options": words.listed(words.options(rules))}
        yield _("%(game)s: %(options)s.") % game
        if self.purse:
            multiplier, stakes, *_limits = self.purse.terms
            yield _("A point is worth %(gold)s gold. Stakes: %(stakes)s.") % {
                "gold": f"{multiplier:,}",
                "stakes": self._by_seat(f"{stake:,}" for stake in stakes),
            }
        if any(picks := [player.piao for player in self.hand.board.players]):
            yield _("Piao: %(picks)s.") % {"picks": self._by_seat(picks)}

    def deal(self) -> Iterator[str]:
        deal = self.hand.deal
        yield _("%(seat)s deals. Tiles in the wall: %(wall)d.") % {
            "seat": self.names[deal.dealer],
            "wall": len(deal.wall),
        }
        for seat, tiles in enumerate(deal.hands):
            yield self._row(seat, words.tiles(*sorted(tiles)))

    def play(self) -> Iterator[str]:
        """A numbered row for each action. A draw shares its row with the action that follows."""
        lead_in: list[str] = []
        for index, (seat, deed) in enumerate(deeds(self.outcome)):
            step = self.steps[index]
            yield self._row(seat, words.listed([*lead_in, deed]), index)
            lead_in = []
            for event in self.hand.events[step.events]:
                if event.kind in {"draw", "replacement"} and index + 1 < len(self.steps):
                    lead_in = [_happening(event)]
                elif event[:2] != (step.action.verb, step.seat) or event.kind == "take":
                    yield self._row(event.seat, _happening(event))

    def end(self) -> Iterator[str]:
        result = self.hand.result
        if result and result.showdown:
            yield from self._win(result.showdown)
            yield from self._score(result.score)
        elif result:
            yield _("Nobody wins: the hand is drawn.")
        if self.illegal:
            yield illegal_step(self.outcome)
        elif not result:
            yield _("The record stops in mid-hand.")
        for seat, offers in self.hand.offers.items():
            yield self._row(seat, _("may %(offers)s") % {"offers": _choices(offers)})

    def payments(self) -> Iterator[str]:
        for index, (payments, kong) in enumerate(self.hand.payouts):
            if kong:
                yield _("For %(seat)s's %(kong)s:") % {
                    "seat": self.names[payments[0].receiver],
                    "kong": words.meld(kong),
                }
            else:
                yield _("For the win:")
            for position, payment in enumerate(payments):
                yield f"     {self._payment(payment)}"
                if self.purse:
                    transfer = self.purse.transfers[index][position]
                    yield "       " + _("in gold: %(gold)s") % {"gold": f"{transfer.gold:,}"}
                    for limit, cut in transfer.cuts.items():
                        why = {"cut": f"{cut:,}", "limit": words.LIMITS[limit]}
                        yield "       " + _("cut by %(cut)s, as %(limit)s") % why

    def totals(self) -> Iterator[str]:
        yield _("Points: %(points)s.") % {"points": self._by_seat(map(_signed, self.hand.points))}
        if self.purse:
            yield _("Gold: %(gold)s.") % {"gold": self._by_seat(map(_signed, self.purse.gains))}
        if self.hand.result:
            yield _("%(seat)s deals next.") % {"seat": self.names[self.hand.result.next_dealer]}

    def _win(self, showdown: Showdown) -> Iterator[str]:
        sentence = {
            "self_draw": _("%(winner)s wins by self-draw, on %(tiles)s."),
            "kong_flower": _("%(winner)s wins a kong flower, on %(tiles)s."),
            "last_tile": _("%(winner)s wins on the last tile, %(tiles)s."),
            "discard": _("%(winner)s wins on %(payer)s's discard, %(tiles)s."),
            "robbed_kong": _("%(winner)s wins by robbing %(payer)s's kong of %(tiles)s."),
            "kong_blast": _("%(winner)s wins on %(tiles)s, turned up by %(payer)s: a blast."),
            "last_tile_blast": _("%(winner)s wins on %(tiles)s, the last tile, from %(payer)s."),
        }[showdown.way]
        payer = "" if showdown.payer is None else self.names[showdown.payer]
        for seat, tiles in showdown.tiles.items():
            winner = self.hand.board.players[seat]
            held = [words.tiles(*unpack(winner.concealed)), *map(words.meld, winner.melds)]
            yield sentence % {
                "winner": self.names[seat],
                "payer": payer,
                "tiles": words.listed(map(words.tiles, tiles)),
            }
            yield self._row(seat, " | ".join(held))

    def _score(self, score: Score) -> Iterator[str]:
        if score.shares:
            worth = _("%(seat)s pays what a win on %(tile)s would have brought: %(patterns)s.")
        else:
            worth = _("%(seat)s's hand with %(tile)s: %(patterns)s.")
        for hand in score.worths:
            yield worth % {
                "seat": self.names[hand.seat],
                "tile": words.tiles(hand.tile),
                "patterns": words.worth(hand),
            }
        if score.birds:
            birds = words.listed(words.tiles(bird.tile) for bird in score.birds)
            yield _("Birds: %(birds)s.") % {"birds": birds}
            hits = [self._hit(bird) for bird in score.birds if bird.hits]
            yield "     " + (pgettext("between clauses", "; ").join(hits) or _("no bird hits"))
        if score.shares:
            pot = sum(share.points for share in score.shares)
            yield _("Each tile won on makes a pot of %(pot)d, from these shares:") % {"pot": pot}
            for share in score.shares:
                yield self._row(share.payer, f"{share.points} = {_sum(share)}")

    def _hit(self, bird: Bird) -> str:
        seats = words.listed(self.names[seat] for seat in bird.hits)
        return _("%(tile)s hits %(seats)s") % {"tile": words.tiles(bird.tile), "seats": seats}

    def _payment(self, payment: Payment) -> str:
        sentence = ngettext(
            "%(payer)s pays %(receiver)s %(points)d point",
            "%(payer)s pays %(receiver)s %(points)d points",
            payment.points,
        ) % {
            "payer": self.names[payment.payer],
            "receiver": self.names[payment.receiver],
            "points": payment.points,
        }
        return sentence if "kong" in payment.parts else f"{sentence} = {_sum(payment)}"

    def _row(self, seat: int, text: str, index: int | None = None) -> str:
        name = self.names[seat].ljust(max(map(len, self.names)))
        return f"{'' if index is None else index:>3}  {name}  {text}"

    def _by_seat(self, values: Iterable[object]) -> str:
        return words.listed(f"{n} {value}" for n, value in zip(self.names, values, strict=True))


def _deed(step: Step, *, laid: bool) -> str:
    """A claim that is not `laid` at once is only called: it may yet be beaten."""
    action = step.action
    if action == PASS:
        passed = tuple(offer for offer in step.offers if offer != PASS)
        return _("passes (could %(offers)s)") % {"offers": _choices(passed)}
    deed = {
        "discard": _("discards %(tile)s"),
        "chow": _("chows %(tile)s into %(run)s") if laid else _("asks to %(action)s"),
        "pung": _("pungs %(tile)s") if laid else _("asks to %(action)s"),
        "kong": _("calls a kong of %(tile)s"),
        "dice_kong": _("calls a dice kong of %(tile)s"),
        "win": _("calls a win"),
        "take": _("takes the last tile"),
    }[action.verb]
    return deed % {
        "tile": words.tiles(*action.tiles[:1]),
        "run": words.tiles(*action.run),
        "action": words.action(action),
    }


def _happening(event: Event) -> str:
    tiles = words.listed(map(words.tiles, event.tiles))
    match event.kind:
        case "draw":
            phrase = _("draws %(tile)s")
        case "replacement":
            phrase = _("draws the replacement %(tile)s")
        case "declare_kong":
            phrase = _("shows the fourth %(tile)s, which may be robbed")
        case "take":
            phrase = _("turns it over: %(tile)s")
        case "denied":
            assert event.objection
            phrase = str(words.OBJECTIONS[event.objection])
        case "turn_up":
            assert event.roll
            roll = {"one": event.roll[0], "other": event.roll[1], "tiles": tiles}
            if not tiles:
                return _("rolls %(one)d and %(other)d, but too few stacks are left") % roll
            return _("rolls %(one)d and %(other)d, and turns up %(tiles)s") % roll
        case kind:
            assert kind != "discard"  # its action has told it
            return _("lays the %(meld)s") % {"meld": words.meld(Meld(kind, event.tiles[0]))}
    return phrase % {"tile": tiles}


def _choices(offers: Offers) -> str:
    """With the discards gathered into one."""
    discards = tuple(offer.tile for offer in offers if offer.verb == "discard")
    choices = [words.action(offer) for offer in offers if offer.verb != "discard"]
    if len(discards) > 1:
        choices.append(_("discard one of %(tiles)s") % {"tiles": words.tiles(*discards)})
    elif discards:
        choices.append(words.action(Action("discard", discards)))
    return pgettext("between choices", " or ").join(choices)


def _sum(payment: Payment) -> str:
    terms = (
        f"{'+' if points > 0 else '-'} {words.PARTS[part]} {abs(points)}"
        for part, points in payment.parts.items()
        if points
    )
    return " ".join(terms).removeprefix("+ ")


def _signed(amount: int) -> str:
    return f"{amount:+,}" if amount else "0"
