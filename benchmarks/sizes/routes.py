"""Every page, API route and admin page, from the table that a test keeps complete."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import partial
from itertools import product
from types import SimpleNamespace
from unittest.mock import patch

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import F
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts import services, tokens
from accounts.models import User
from accounts.wallets.leaderboards import NAMES as LEADERBOARDS
from benchmarks.sizes.costs import Comparison, compare, undone
from benchmarks.sizes.people import KEENEST
from benchmarks.sizes.sites import Site
from games.history.models import Venue
from games.mahjong.shuffle import shuffle
from games.moderation.admin.base import SingletonAdmin
from games.moderation.models import Bookmark, LedgerEntry
from games.rooms.friends.models import FriendRoom
from games.rooms.models import Ticket
from games.tables.models import Hand, Lease
from tests.access import scenes
from tests.accounts.people import PASSWORD
from tests.games.rooms.helpers import set_gold
from tests.test_access import ROWS, Row, cookies_of, send

ASKERS = ("holder", "token", "owner", "player", "guest", "stranger")
"""The first that is allowed asks. The holder is the player with most hands."""
ERASING = "POST", "/me/delete/"
"""It erases a row for each of the player's hands, and so `growth` measures it for the holder."""
NICKNAME_SEARCHES = ("$nickname", "member3", "%231", "nobody", "牌友", "牌友1", "王", "李", "7")
"""From 牌友 on, thousands match: guests alone, old guests, members, few members, and both."""


def compare_routes(sites: Sequence[Site], rounds: int, only: str) -> Iterator[Comparison]:
    with same_deals(), ExitStack() as stack:
        casts = []
        for site in sites:
            stack.enter_context(undone(site))
            casts.append(_cast())
        for scene, rows in _rows().items():
            if chosen := [row for row in rows if row.method != "SOCKET" and only in row.path]:
                yield from _compare_scene(scene, chosen, zip(sites, casts, strict=True), rounds)


def _compare_scene(scene: str, rows: list[Row], casts: zip, rounds: int) -> Iterator[Comparison]:
    client, staged = Client(), []
    with ExitStack() as stack:
        for site, cast in casts:
            stack.enter_context(undone(site))
            staged.append((site, cast.names | getattr(scenes, scene)(cast), cast.headers))
        for row in rows:
            role = next((role for role in ASKERS if role in row.allowed), "holder")
            if row.path.startswith("/admin/") and "owner" in row.allowed:
                role = "owner"
            if (row.method, row.path) == ERASING:
                role = "player"
            works = [
                (site, partial(_status, client, row.filled(names), headers[role]))
                for site, names, headers in staged
            ]
            compared = compare(f"{row.method} {row.path} [{scene}]", works, rounds)
            if row.method == "GET" and row.allowed:  # or the time would be that of a refusal
                assert compared.small.outcome == "200", row
            yield compared


def _status(client: Client, row: Row, headers: dict[str, str]) -> int:
    """A download's body is not read here: `streams` measures those."""
    return send(client, row, headers).status_code


def _rows() -> dict[str, list[Row]]:
    """The table's, and those whose work depends on what follows the `?`."""
    today = timezone.localdate()
    long_ago = today - timedelta(days=300)
    searches = [
        "variant=hunan",
        *(f"room={room}" for room in Venue.values),
        f"since={today - timedelta(days=30)}",
        f"since={today + timedelta(days=1)}",
        f"since={long_ago}",
        f"until={long_ago}",
        f"since={long_ago}&until={long_ago + timedelta(days=90)}&variant=hunan&room=friends",
    ]
    lists = "/hands/", "/matches/", "/api/v1/hands/", "/api/v1/matches/", "/api/v1/statistics/"
    paths = [f"{path}?{search}" for path, search in product(lists, searches)]
    paths += ["/hands/?before=500", "/matches/?before=500", "/api/v1/hands/?limit=100"]
    paths += [f"/leaderboards/?board={name}" for name in LEADERBOARDS]
    paths += [f"/api/v1/leaderboards/{name}/" for name in LEADERBOARDS]
    return ROWS | {
        "lobby": ROWS["lobby"] + [Row("GET", {"holder"}, path, "") for path in paths],
        "under_review": ROWS["under_review"]
        + [Row("GET", {"owner"}, path, "") for path in _admin_lists()],
    }


def _admin_lists() -> Iterator[str]:
    """Each list's second page, and each choice of each filter with and without each search."""
    request = RequestFactory().get("/", {"player": "1"})
    for model, page in admin.site._registry.items():
        if isinstance(page, SingletonAdmin):
            continue
        choices = [""]
        for kind in page.list_filter:
            name = kind.parameter_name
            values = [value for value, _label in kind(request, {}, model, page).lookup_choices]
            choices += [f"{name}={value}" for value in values or ("$holder", "$retired")]
        terms = NICKNAME_SEARCHES if model is User else ["77"] if page.search_fields else []
        for query in product(choices, ["", *(f"q={term}" for term in terms)]):
            yield f"{page.url('changelist')}?{'&'.join(filter(None, query)) or 'p=2'}"


def _cast() -> SimpleNamespace:
    """As the table's test has them."""
    invitation = services.invite_owner()
    cast = SimpleNamespace(guest=services.create_guest(), holder=User.objects.get(pk=KEENEST))
    cast.holder.username = "holder"
    cast.holder.set_password(PASSWORD)
    cast.holder.save()
    set_gold(cast.holder.pk, 20_000)
    FriendRoom.objects.filter(founder=cast.holder).update(variant="zhuanzhuan")  # forms start there
    for role in "player", "moderator", "operator", "owner":
        powers = {"is_staff": role != "player", "is_superuser": role == "owner"}
        # With a random nickname, a search might find them on one site and nobody on the other.
        user = User.objects.create_user(role, password=PASSWORD, nickname=f"老{role[:2]}", **powers)
        setattr(cast, role, user)
        user.groups.set(Group.objects.filter(name=f"{role}s"))
    names = {role: user.pk for role, user in vars(cast).items()}
    headers = {role: {"Cookie": cookies_of(user)} for role, user in vars(cast).items()}
    secret = tokens.issue(cast.holder, "script")
    tokens.find(secret)
    cast.headers = headers | {"stranger": {}, "token": {"Authorization": f"Bearer {secret}"}}
    cast.names = names | {"password": PASSWORD, "spent_invitation": invitation}
    cast.names |= {"retired": cast.player.pk, "nickname": cast.holder.nickname}
    catch_up()
    return cast


def catch_up() -> None:
    """As on a site that has not been down, and whose periodic tasks have been running."""
    Lease.objects.all().delete()
    Bookmark("takings", LedgerEntry.objects.latest("pk").pk).save()
    Bookmark("flags", Hand.objects.latest("pk").pk).save()


@contextmanager
def same_deals() -> Iterator[None]:
    """So that both sites have the same hand to show."""
    with (
        patch("games.tables.play.shuffle", lambda _, *rest: shuffle("0" * 64, *rest)),
        patch("games.tables.services.first_dealer", lambda *_: 0),
        patch("games.rooms.dealing.lots.shuffle", list.sort),
        patch.object(scenes, "let_pass", _let_pass),
        patch.object(Ticket, "AWAY_AFTER", timedelta(hours=1)),
    ):
        yield


def _let_pass(seconds: int) -> None:
    """The tests' own would rewrite every hand of the site."""
    ago = timedelta(seconds=seconds)
    Ticket.objects.update(taken_at=F("taken_at") - ago)
    Hand.objects.filter(table__is_open=True).update(ended_at=F("ended_at") - ago)
