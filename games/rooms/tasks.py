"""A message only hurries a task along: beat finds the same work from the rows."""

from celery import shared_task

from games.rooms import matching, settling
from games.tables import breakdowns, database
from games.tables.models import Hand


@shared_task
def match_room(room_id: int) -> None:
    matching.match(room_id)


@shared_task
def settle_hand(hand_id: int) -> None:
    try:
        settling.settle(hand_id)
    except Exception as error:
        if not database.is_outage(error):
            breakdowns.settling_failed(hand_id)
        raise


@shared_task
def sweep() -> None:
    for hand_id in Hand.objects.filter(status=Hand.Status.ENDED).values_list("pk", flat=True):
        settle_hand.delay(hand_id)
    for room_id in matching.rooms_to_match():
        match_room.delay(room_id)
