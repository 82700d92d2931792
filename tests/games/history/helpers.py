"""Hands that stop where a test wants them."""

from games.tables import archive, journal
from games.tables.models import Table
from games.tables.play import Move


def open_play(table, *actions):
    """Get the table's hand past its opening, and journal these actions, written as in a record."""
    table = Table.objects.get(pk=table.pk)
    play = archive.load_play(table.hand)
    picks = [Move(seat, "piao 0") for seat in play.decisions()]
    for move in (*picks, *play.empty_values()):
        play.apply(move)
    for action in actions:
        play.apply(Move(int(action[0]), action[2:]))
        play.hand.proceed()
    page = journal.Page(table, table.hand.pk, 0, play.moves, play.is_over)
    assert journal.commit([page]) == [None]
    return play
