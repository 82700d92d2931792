"""What staff do to gold and to hands. Each is a new posting; nothing is ever edited."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notices.models import Notice
from accounts.notices.services import tell
from accounts.wallets import grants
from accounts.wallets.ledger import NotEnoughGoldError
from accounts.wallets.models import Posting
from games.moderation import log
from games.moderation.models import DealtHand
from games.rooms import settling
from games.tables import services as tables
from games.tables.hosts import host_of
from games.tables.models import Hand


@transaction.atomic
def adjust(staff: User, player: User, amount: int, key: UUID, reason: str) -> None:
    """Does nothing when `key` comes again."""
    if staff == player:
        raise ValidationError(_("You cannot change your own gold."))
    try:
        is_new = grants.adjust(player, amount, key)
    except NotEnoughGoldError:
        message = _("The player has not that much gold free. A stake is held until its hand ends.")
        raise ValidationError(message) from None
    if is_new:
        tell([player.pk], Notice.Kind.ADJUSTED, reason)
        log.record(staff, log.Kind.ADJUST, reason, player.pk, f"{amount:+,}")


def is_reversible(hand: Hand) -> bool:
    reversal = Posting.objects.filter(kind=Posting.Kind.REVERSAL, reference=hand.reference)
    is_settled_in_gold = hand.status == Hand.Status.SETTLED and hand.multiplier is not None
    return is_settled_in_gold and not reversal.exists()


@transaction.atomic
def reverse(staff: User, hand: DealtHand, reason: str) -> None:
    people = _people_in(hand)
    if staff.pk in people:
        raise ValidationError(_("You cannot change your own gold."))
    try:
        is_new = is_reversible(hand) and settling.reverse(hand)
    except NotEnoughGoldError:
        message = _("A winner’s gold is staked on another hand. Try again when that has ended.")
        raise ValidationError(message) from None
    if not is_new:
        raise ValidationError(_("Only a settled gold hand can be reversed, and only once."))
    tell(people, Notice.Kind.REVERSED, reason)
    log.record(staff, log.Kind.REVERSE, reason, details=hand)


@transaction.atomic
def void(staff: User, hand: DealtHand, reason: str) -> None:
    """The table closes too, in case it is what was stuck. A friend match keeps its scores."""
    table, people = tables.lock(hand.table_id), _people_in(hand)
    if staff.pk in people and not staff.is_superuser:  # a family's owner plays too
        raise ValidationError(_("You cannot void a hand that you are playing."))
    if table.hand_id != hand.pk or table.is_idle:
        raise ValidationError(_("This hand is already over."))
    host_of(table).call_off(table)
    tell(people, Notice.Kind.VOIDED, reason)
    log.record(staff, log.Kind.VOID, reason, details=hand)


def _people_in(hand: Hand) -> list[int]:
    return list(hand.participants.exclude(user=None).values_list("user", flat=True))
