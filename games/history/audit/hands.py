"""The ledger against the hands, each replayed from its record."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TypeAlias

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.wallets.models import Entry, Hold, House, Posting
from games.history.audit.differences import Difference
from games.mahjong import records
from games.mahjong.gold import Purse
from games.mahjong.shuffle import shuffle
from games.mahjong.tiles import notation
from games.tables.models import Hand, HandRecord, Participant
from games.tables.play import Play

_Amounts: TypeAlias = Mapping[int | str | None, int]
"""By wallet or by house account."""

_HAND_KINDS = (Posting.Kind.FEE, Posting.Kind.PLAY, Posting.Kind.REFUND)

_NO_RECORD = gettext_noop("hand %(hand)s is settled, but has no record")
_UNREADABLE = gettext_noop("the record of hand %(hand)s cannot be replayed: %(cause)s")
_UNFINISHED = gettext_noop("the record of hand %(hand)s stops before the hand ends")
_TERMS = gettext_noop("the record of hand %(hand)s differs from its seed or terms in %(key)s")
_RESULT = gettext_noop(
    "seat %(seat)s of hand %(hand)s has %(key)s %(found)s, but its record gives %(due)s"
)
_AMOUNT = gettext_noop(
    "hand %(hand)s has %(found)s as %(kind)s for account %(account)s, but should have %(due)s"
)
_DAY = gettext_noop("entry %(entry)s of hand %(hand)s counts towards the wrong day")
_NOT_FOR_GOLD = gettext_noop("%(reference)s is no hand for gold, but has posting %(posting)s")
_STRAY_HOLD = gettext_noop("wallet %(wallet)s has a hold for %(reference)s, which is not in play")


class _Shuffle(msgspec.Struct):
    seed: str
    values: list[str]


def hands(rows: QuerySet[Hand]) -> Iterator[Difference]:
    """Rows are fetched apart, as Django would join them in cycles that outlive their batch."""
    batch = list(rows)
    stored = dict(HandRecord.objects.filter(hand__in=batch).values_list("hand", "data"))
    players, entries = defaultdict(list), defaultdict(list)
    for player in Participant.objects.filter(hand__in=batch):
        players[player.hand_id].append(player)
    posted = Entry.objects.filter(posting__reference__in=[hand.reference for hand in batch])
    for entry in posted.select_related("posting"):
        entries[entry.posting.reference].append(entry)
    for hand in batch:
        parts = stored.get(hand.pk), players[hand.pk], entries[hand.reference]
        found = list(_check_hand(hand, *parts))
        # One that has been settled or voided since it was read is left to the next audit.
        if found and Hand.objects.filter(pk=hand.pk, status=hand.status).exists():
            yield from found


def postings(rows: QuerySet[Posting]) -> Iterator[Difference]:
    """The check of each hand cannot see a posting for a hand that is not there."""
    posted = dict(rows.filter(kind__in=_HAND_KINDS).values_list("pk", "reference"))
    known = {hand.reference for hand in _gold_hands(posted.values())}
    for posting, reference in posted.items():
        if reference not in known:
            yield Difference.of(_NOT_FOR_GOLD, posting=posting, reference=reference)


def reversals(rows: QuerySet[Posting]) -> Iterator[Difference]:
    """Each undoes a settled hand's gains, save that a winner gives back no more than they have."""
    for posting in rows.filter(kind=Posting.Kind.REVERSAL):
        hand = _gold_hands([posting.reference]).filter(status=Hand.Status.SETTLED).first()
        if hand is None:
            yield Difference.of(_NOT_FOR_GOLD, posting=posting.pk, reference=posting.reference)
            continue
        entries = {entry.wallet_id or entry.house: entry for entry in posting.entries.all()}
        owed: Counter[int | str] = Counter()
        for player in hand.participants.all():
            owed[player.user_id or House.BOTS] -= player.gain
        for account in {*owed, *entries} - {House.GRANTS}:
            entry, due = entries.get(account), owed[account]
            found = entry.amount if entry else 0
            was_emptied = isinstance(account, int) and not (entry and entry.balance)
            if found != due and not (was_emptied and due < found <= 0):
                facts = {"kind": posting.kind, "account": account, "found": found, "due": due}
                yield Difference.of(_AMOUNT, hand=hand.pk, **facts)


def holds(rows: QuerySet[Hold]) -> Iterator[Difference]:
    batch = list(rows)
    held_for = _gold_hands([hold.reference for hold in batch])
    in_play = {hand.reference for hand in held_for if hand.status in Hand.UNSETTLED}
    strays = [hold.pk for hold in batch if hold.reference not in in_play]
    for hold in Hold.objects.filter(pk__in=strays):  # again, for those released meanwhile
        yield Difference.of(_STRAY_HOLD, wallet=hold.wallet_id, reference=hold.reference)


def _gold_hands(references: Collection[str]) -> QuerySet[Hand]:
    numbers = [reference.removeprefix("hand:") for reference in references]
    ids = [number for number in numbers if number.isdecimal() and len(number) < 19]
    return Hand.objects.filter(pk__in=ids).exclude(multiplier=None).only("status")


def _check_hand(
    hand: Hand, stored: object, players: Sequence[Participant], entries: Sequence[Entry]
) -> Iterator[Difference]:
    if hand.status == Hand.Status.SETTLED and stored is None:
        yield Difference.of(_NO_RECORD, hand=hand.pk)
    elif hand.status == Hand.Status.SETTLED:
        try:
            yield from _check_record(hand, stored, players)
        except (ValueError, LookupError, msgspec.MsgspecError) as error:
            yield Difference.of(_UNREADABLE, hand=hand.pk, cause=error)
    if hand.multiplier is not None:
        yield from _check_gold(hand, players, entries)


def _check_record(
    hand: Hand, stored: object, players: Sequence[Participant]
) -> Iterator[Difference]:
    record = records.read_record(msgspec.json.encode(stored))
    origin = msgspec.convert(stored, _Shuffle)
    deal = shuffle(hand.seed, origin.values, hand.dealer).deal
    replayed, terms = records.replay(record), records.gold_terms(record)
    agreement = {
        "variant, options": replayed.rules == hand.rules,
        "dealer": record.dealer == hand.dealer,
        "seed": origin.seed == hand.seed,
        "hands": record.hands == [notation(sorted(tiles)) for tiles in deal.hands],
        "wall": record.wall == notation(deal.wall),
        "dice": record.dice == list(deal.dice[: len(record.dice)]),
        "gold": terms == Play(hand, players).gold_terms,
    }
    for key, agrees in agreement.items():
        if not agrees:
            yield Difference.of(_TERMS, hand=hand.pk, key=key)
    if replayed.result is None:
        yield Difference.of(_UNFINISHED, hand=hand.pk)
    gains = Purse(terms, replayed.payouts).gains if terms else [0] * len(players)
    for player, points, gain in zip(players, replayed.points, gains, strict=True):
        for key, found, due in (("points", player.points, points), ("gain", player.gain, gain)):
            if found != due:
                seat = player.position
                yield Difference.of(_RESULT, hand=hand.pk, seat=seat, key=key, found=found, due=due)


def _check_gold(
    hand: Hand, players: Sequence[Participant], entries: Sequence[Entry]
) -> Iterator[Difference]:
    found: dict[str, Counter[int | str | None]] = defaultdict(Counter)
    due = _amounts_due(hand, players)
    for entry in entries:
        kind = entry.posting.kind
        found[kind][entry.wallet_id or entry.house] += entry.amount
        if entry.wallet_id and kind == Posting.Kind.FEE:
            found["stake"][entry.wallet_id] = entry.balance or 0
        is_result = entry.wallet_id and kind in {Posting.Kind.PLAY, Posting.Kind.REVERSAL}
        if entry.day != (timezone.localdate(hand.dealt_at) if is_result else None):
            yield Difference.of(_DAY, hand=hand.pk, entry=entry.pk)
    if hand.status in Hand.UNSETTLED:
        held = Hold.objects.filter(reference=hand.reference).values_list("wallet", "amount")
        found["hold"].update(dict(held))
    for kind in [*_HAND_KINDS, "stake", "hold"]:
        for account in dict.fromkeys([*found[kind], *due.get(kind, ())]):
            amounts = {"found": found[kind][account], "due": due.get(kind, {}).get(account, 0)}
            if amounts["found"] != amounts["due"]:
                yield Difference.of(_AMOUNT, hand=hand.pk, kind=kind, account=account, **amounts)


def _amounts_due(hand: Hand, players: Sequence[Participant]) -> dict[str, _Amounts]:
    """By kind of posting; and as `stake`, what the fee left, and as `hold`, what is held."""
    people = [player for player in players if player.user_id is not None]
    stakes: _Amounts = {player.user_id: player.stake for player in people}
    fees = dict.fromkeys(stakes, -hand.fee) | {House.FEES: hand.fee * len(people)}
    due: dict[str, _Amounts] = {Posting.Kind.FEE: fees, "stake": stakes if hand.fee else {}}
    if hand.status == Hand.Status.SETTLED:
        gains: dict[int | str | None, int] = {player.user_id: player.gain for player in people}
        due[Posting.Kind.PLAY] = gains | {House.BOTS: -sum(gains.values())}
    elif hand.status == Hand.Status.VOID:
        due[Posting.Kind.REFUND] = {account: -fee for account, fee in fees.items()}
    else:
        due["hold"] = stakes
    return due
