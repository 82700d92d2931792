"""Players, their sanctions, and those who ask to join."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.door.checks import waiting_outside
from accounts.door.models import Newcomer
from accounts.fields import tidy
from accounts.lookalikes import skeleton
from accounts.models import NicknameEnding, User
from accounts.sanctions.checks import shut_out
from accounts.sanctions.models import Sanction
from accounts.wallets import statements
from games.moderation import cases, roles, sanctioning
from games.moderation.admin import player_deeds
from games.moderation.admin.base import ReadOnlyAdmin, link_to
from games.moderation.admin.deeds import Deed, ToldDeed
from games.moderation.admin.lists import ShortPaginator, number_in, of_player
from games.moderation.flagging import sharing_a_browser_with
from games.tables.models import Table

LATEST = 10


class AccountFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, *_args: Any) -> list[tuple[str, Any]]:
        return [("guest", _("guest")), ("member", _("signed up")), ("staff", _("staff"))]

    def queryset(self, request: Any, rows: QuerySet[User]) -> QuerySet[User]:
        kinds = {"guest": Q(is_guest=True), "member": Q(is_guest=False), "staff": Q(is_staff=True)}
        return rows.filter(kinds.get(self.value() or "", Q()))


class FoundPaginator(ShortPaginator):
    """Past ten pages of namesakes, typing more of the name is quicker than paging."""

    MOST = 500


def _with_in_nickname(key: str, kind: str) -> Iterable[int]:
    """The newest of their kind, as many as a list shows. Staff are few enough to read through."""
    if kind == "staff":
        staff = User.objects.filter(is_staff=True, nickname_key__contains=key)
        return staff.order_by("-pk").values_list("pk", flat=True)
    is_guest = {"guest": [True], "member": [False]}.get(kind, [True, False])
    return NicknameEnding.users_with(key, is_guest, FoundPaginator.MOST)


@admin.register(User)
class PlayerAdmin(ReadOnlyAdmin):
    template = "player"
    deeds = [
        *player_deeds.SANCTIONS,
        player_deeds.Adjust,
        player_deeds.IssueResetLink,
        player_deeds.SetRoles,
        player_deeds.RemoveSecondFactor,
    ]
    list_display = ["nickname", "number", "login", "gold"]
    list_filter = [AccountFilter]
    list_select_related = ["wallet"]
    search_fields = ["nickname"]
    search_help_text = _("Nickname, username or number")

    def get_search_results(
        self, request: Any, rows: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if not search_term.strip():
            return rows, False
        exact = rows.filter(Q(pk=number_in(search_term) or 0) | Q(username=tidy(search_term)))
        found = list(exact.values_list("pk", flat=True))  # first, so that none is crowded out
        if not tidy(search_term).startswith("#") and (key := skeleton(search_term)):
            found += _with_in_nickname(key, request.GET.get(AccountFilter.parameter_name))
        return rows.filter(pk__in=list(dict.fromkeys(found))[: FoundPaginator.MOST]), False

    def get_paginator(self, request: Any, *args: Any, **kwargs: Any) -> ShortPaginator:
        is_search = request.GET.get(SEARCH_VAR, "").strip()
        return (FoundPaginator if is_search else ShortPaginator)(*args, **kwargs)

    @admin.display(description=_("number"))
    def number(self, player: User) -> str:
        return f"#{player.pk}"

    @admin.display(description=_("Username"))
    def login(self, player: User) -> Any:
        return _("guest") if player.is_guest else player.username

    @admin.display(description=_("Gold"))
    def gold(self, player: User) -> str:
        return f"{player.wallet.balance:,}"

    def page_context(self, request: Any, player: User) -> dict[str, Any]:
        staff, sanctions = request.user, player.sanctions.order_by("-pk")[:LATEST]
        reports = cases.reports_for(staff).select_related("accused", "reporter").order_by("-pk")
        flags = cases.flags_for(staff).filter(Q(first=player) | Q(second=player))
        played = player.participations.select_related("hand").defer("hand__seed")
        mates = User.objects.filter(sharing_a_browser_with(player.pk)).order_by("-pk")[: 2 * LATEST]
        return {
            "roles": [roles.NAMES[role] for role in roles.roles_of(player)],
            "shut_out": shut_out(player.pk),
            "is_outside": waiting_outside(player.pk),
            "table": Table.objects.seating(player.pk),
            "entries": statements.page(player.pk).entries[:LATEST],
            "played": played.order_by("-pk")[:LATEST],
            "sanctions": [(each, Lift.is_offered(staff, each)) for each in sanctions],
            "reports": reports.filter(accused=player)[:LATEST],
            "reports_filed": reports.filter(reporter=player)[:LATEST],
            "flags": flags.select_related("first", "second").order_by("-pk")[:LATEST],
            "mates": mates.select_related("wallet"),
        }


class Lift(ToldDeed[Sanction]):
    name, label, permission = "lift", pgettext_lazy("deed", "Lift"), "sanctions.change_sanction"

    @classmethod
    def is_offered(cls, staff: User, target: Sanction) -> bool:
        return target.is_in_force and sanctioning.may_sanction(staff, target.user)

    def perform(self, **cleaned: Any) -> None:
        sanctioning.lift(self.staff, self.target, cleaned["reason"])


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyAdmin):
    template = "sanction"
    deeds = [Lift]
    list_display = ["kind", "player", "in_force", "reason", "issued_at"]
    list_filter = [of_player("user")]
    list_select_related = ["user"]

    @admin.display(description=_("player"))
    def player(self, sanction: Sanction) -> str:
        return link_to(sanction.user)

    @admin.display(description=_("in force"))
    def in_force(self, sanction: Sanction) -> Any:
        return _("in force") if sanction.is_in_force else "–"


class Admit(Deed[Newcomer]):
    name, label, permission = "admit", _("Let in"), "door.change_newcomer"

    def perform(self, **cleaned: Any) -> None:
        cases.admit(self.staff, self.target, cleaned["reason"])


class TurnAway(ToldDeed[Newcomer]):
    name, label, permission, is_grave = "refuse", _("Turn away"), "door.change_newcomer", True

    @classmethod
    def is_offered(cls, staff: User, target: Newcomer) -> bool:
        return not target.refusal

    def perform(self, **cleaned: Any) -> None:
        cases.turn_away(self.staff, self.target, cleaned["reason"])


@admin.register(Newcomer)
class NewcomerAdmin(ReadOnlyAdmin):
    template = "newcomer"
    deeds = [Admit, TurnAway]
    list_display = ["user", "introduction", "state", "asked_at"]
    list_select_related = ["user"]
    ordering = ["refusal", "asked_at"]

    def get_queryset(self, request: Any) -> QuerySet[Newcomer]:
        return super().get_queryset(request).filter(asked_at__isnull=False)

    @admin.display(description=_("status"))
    def state(self, newcomer: Newcomer) -> Any:
        return _("Turned away") if newcomer.refusal else pgettext_lazy("case", "Open")

    def page_context(self, request: Any, newcomer: Newcomer) -> dict[str, Any]:
        mates = User.objects.filter(sharing_a_browser_with(newcomer.pk)).order_by("-pk")
        return {"mates": mates.select_related("wallet")[: 2 * LATEST]}
