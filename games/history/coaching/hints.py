"""Live advice, which only a practice table gives."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from games.bots import coach
from games.history.coaching.tips import Tip, tip_of
from games.history.models import Venue
from games.history.tallying import venue_of
from games.mahjong.view import view_of
from games.tables.archive import load_play
from games.tables.models import Table


class NoDecisionError(Exception):
    """The player has nothing to decide just now. The message is for them."""


class Hint(NamedTuple):
    hand: int
    decision: int
    tip: Tip


def hint(user_id: int) -> Hint:
    """From the journal, which has every move before any seat is told of it."""
    table = Table.objects.seating(user_id)
    if table is None or venue_of(table.pk) != Venue.PRACTICE:
        raise PermissionDenied(_("Hints are given only at a practice table."))
    if table.hand and table.is_playing:
        play = load_play(table.hand)
        seat = next(player.position for player in play.participants if player.user_id == user_id)
        if play.hand and seat in play.hand.offers:
            tip = tip_of(*coach.advise(view_of(play.hand, seat)))
            return Hint(table.hand.pk, play.decisions()[seat].number, tip)
    raise NoDecisionError(_("You have nothing to decide just now."))
