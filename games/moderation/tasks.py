"""Each does a little and queues its own rest, behind whatever deals and settlements are waiting."""

from celery import shared_task

from games.moderation import flagging, takings

PLAYERS_A_SLICE = 10


@shared_task
def flag_pairs(players: list[int] | None = None) -> None:
    """Players lost with a message are examined after their next hand."""
    players = flagging.players_due() if players is None else players
    for player in players[:PLAYERS_A_SLICE]:
        flagging.examine(player)
    if rest := players[PLAYERS_A_SLICE:]:
        flag_pairs.delay(rest)


@shared_task
def add_up_takings() -> None:
    if takings.add_slice():
        add_up_takings.delay()
