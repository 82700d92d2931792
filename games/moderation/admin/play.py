"""Tables and hands. No page here reads a seed, a journal or a record."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.moderation import treasury
from games.moderation.admin.base import ReadOnlyAdmin
from games.moderation.admin.deeds import ToldDeed
from games.moderation.admin.lists import number_in, of_player
from games.moderation.models import DealtHand, LedgerEntry, OpenTable
from games.moderation.templatetags.staff import game_name, hand_status, place_of, seat_name
from games.tables.models import Hand, Participant


class Void(ToldDeed[DealtHand]):
    name, label, permission = "void", _("Void this hand"), "moderation.change_opentable"
    is_grave = True
    explanation = _(
        "Nothing is won or lost, and the fees go back. The table closes, and its players are free "
        "to play again. A friend match keeps its scores so far."
    )

    @classmethod
    def is_offered(cls, staff: User, target: DealtHand) -> bool:
        return target.status in Hand.UNSETTLED

    def perform(self, **cleaned: Any) -> None:
        treasury.void(self.staff, self.target, cleaned["reason"])


class Reverse(ToldDeed[DealtHand]):
    name, label, permission = "reverse", _("Reverse the settlement"), "moderation.add_ledgerentry"
    is_grave = True
    explanation = _(
        "Losers get their gold back, and winners give theirs up. The house covers what a winner "
        "no longer has. Fees stay paid."
    )

    @classmethod
    def is_offered(cls, staff: User, target: DealtHand) -> bool:
        return treasury.is_reversible(target)

    def consequences(self) -> list[str]:
        players = self.target.participants.select_related("user")
        return [f"{seat_name(player)}: {-player.gain:+,}" for player in players]

    def perform(self, **cleaned: Any) -> None:
        treasury.reverse(self.staff, self.target, cleaned["reason"])


@admin.register(DealtHand)
class HandAdmin(ReadOnlyAdmin):
    template = "hand"
    deeds = [Void, Reverse]
    list_display = ["title", "state", "game", "players", "dealt"]
    list_filter = [of_player("participants__user")]
    search_fields = ["id"]
    search_help_text = _("A hand’s number")

    def get_queryset(self, request: Any) -> QuerySet[DealtHand]:
        return super().get_queryset(request).defer("seed").prefetch_related("participants__user")

    def get_ordering(self, request: Any) -> list[Any]:
        """A player's seats are in the order of their hands, and need no sorting."""
        return ["-participants__id"] if request.GET.get("player") else ["-pk"]

    def get_search_results(
        self, request: Any, rows: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term and request.GET.get("player"):  # from the hand's seats, not all of theirs
            seats = Participant.objects.filter(hand=number_in(search_term) or 0).values("pk")
            rows = rows.alias(seat=F("participants__id")).filter(seat__in=seats)
        return super().get_search_results(request, rows, search_term)

    @admin.display(description=_("number"))
    def title(self, hand: DealtHand) -> str:
        return str(hand)

    @admin.display(description=_("status"))
    def state(self, hand: DealtHand) -> str:
        return hand_status(hand)

    @admin.display(description=_("game"))
    def game(self, hand: DealtHand) -> str:
        return game_name(hand)

    @admin.display(description=_("player"))
    def players(self, hand: DealtHand) -> str:
        return " · ".join(map(seat_name, hand.participants.all()))

    @admin.display(description=_("time"))
    def dealt(self, hand: DealtHand) -> Any:
        return hand.dealt_at

    def page_context(self, request: Any, hand: DealtHand) -> dict[str, Any]:
        entries = LedgerEntry.objects.filter(posting__reference=hand.reference).order_by("pk")
        return {
            "seats": hand.participants.all(),
            "entries": entries.select_related("posting", "wallet__owner"),
        }


@admin.register(OpenTable)
class TableAdmin(ReadOnlyAdmin):
    template = "table"
    list_display = ["title", "place", "state", "players", "dealt"]
    ordering = ["pk"]

    def get_queryset(self, request: Any) -> QuerySet[Any]:
        # As a subquery, so that no order tempts the planner off the index of open tables.
        tables = OpenTable.objects.filter(
            pk__in=OpenTable.objects.filter(is_open=True).values("pk")
        )
        joined = tables.select_related("hand", "gold__room", "friends").defer("hand__seed")
        return joined.prefetch_related("seats__user").order_by("pk")

    @admin.display(description=_("number"))
    def title(self, table: OpenTable) -> str:
        return str(table)

    @admin.display(description=_("room"))
    def place(self, table: OpenTable) -> str:
        return place_of(table)

    @admin.display(description=_("status"))
    def state(self, table: OpenTable) -> Any:
        return hand_status(table.hand) if table.hand else pgettext_lazy("hand", "Not dealt yet")

    @admin.display(description=_("player"))
    def players(self, table: OpenTable) -> str:
        return " · ".join(map(seat_name, table.seats.all()))

    @admin.display(description=_("dealt"))
    def dealt(self, table: OpenTable) -> Any:
        return table.hand and table.hand.dealt_at

    def page_context(self, request: Any, table: OpenTable) -> dict[str, Any]:
        hands: Any = self.admin_site.get_model_admin(DealtHand)
        return {"buttons": hands.buttons(request, table.hand) if table.hand else []}
