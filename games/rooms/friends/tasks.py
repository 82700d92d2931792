from celery import shared_task

from games.rooms.friends import matches


@shared_task
def advance(room_id: int) -> None:
    matches.advance(room_id)


@shared_task
def sweep() -> None:
    for room_id in matches.rooms_to_advance():
        advance.delay(room_id)


@shared_task
def free_old_codes() -> None:
    matches.free_old_codes()
