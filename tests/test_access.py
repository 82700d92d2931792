"""Tries every page, API route, socket and admin action in every role, by access/*.txt."""

import json
import re
from collections import defaultdict
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from string import Template
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import parse_qsl

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.contrib import admin
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, resolve

from accounts import services, tokens
from accounts.models import User
from games.rooms.friends.views.commands import COMMANDS
from games.tables.models import Hand, Seat
from tests.access import scenes
from tests.accounts.people import PASSWORD, device
from tests.games.conftest import stack  # noqa: F401
from tests.games.deals import DEALT_WIN
from tests.servers import PATIENCE
from zhaniao import asgi

LETTERS = "sgpmowht"
ROLES = ("stranger", "guest", "player", "moderator", "operator", "owner", "holder", "token")
TABLES = sorted(Path(__file__).parent.glob("access/*.txt"))


class Row(NamedTuple):
    method: str
    allowed: set[str]
    path: str
    body: str

    def filled(self, names):
        path, body = (Template(text).substitute(names) for text in (self.path, self.body))
        return self._replace(path=path, body=body)


def read_table():
    rows = defaultdict(list)
    for line in "".join(path.read_text(encoding="utf-8") for path in TABLES).splitlines():
        if line.startswith("["):
            scene = line.strip("[]")
        elif line and not line.startswith("#"):
            method, mask, path, body = [*line.split(maxsplit=3), ""][:4]
            assert re.fullmatch("".join(f"[{letter}.]" for letter in LETTERS), mask), line
            allowed = {role for role, mark in zip(ROLES, mask, strict=True) if mark != "."}
            methods = ("GET", "POST") if method == "FORM" else (method,)
            rows[scene] += [Row(each, allowed, path, body) for each in methods]
    return rows


ROWS = read_table()
SOCKET_SCENES = [scene for scene, rows in ROWS.items() if any(r.method == "SOCKET" for r in rows)]


# The table is complete


def patterns_under(resolver):
    for pattern in resolver.url_patterns:
        is_branch = hasattr(pattern, "url_patterns")
        yield from patterns_under(pattern) if is_branch else [pattern]


def test_the_table_knows_every_route(admin_user, rf):
    tried = set()
    for row in (row.filled(defaultdict(lambda: 123456)) for rows in ROWS.values() for row in rows):
        if row.method == "SOCKET":
            tried.add(next(r for r in asgi.socket_routes if r.pattern.match(row.path[1:])))
        else:
            match = resolve(row.path)
            pattern = match.tried[-1][-1]
            tried |= {pattern, (pattern, row.method), (match.url_name, match.kwargs.get("name"))}
            tried.add((match.url_name, dict(parse_qsl(row.body)).get("action")))

    patterns = list(patterns_under(get_resolver()))
    needed = [*patterns, *asgi.socket_routes, *(("room_command", name) for name in COMMANDS)]
    for pattern in patterns:
        if api_view := getattr(pattern.callback, "cls", None):
            needed += [(pattern, m) for m in api_view().allowed_methods if m != "OPTIONS"]
    request = rf.get("/")
    request.user = admin_user
    for model, page in admin.site._registry.items():
        changelist = f"{model._meta.app_label}_{model._meta.model_name}_changelist"
        needed += [(changelist, action) for action in page.get_actions(request)]

    unknown = [each for each in needed if each not in tried]
    assert not unknown, (
        f"Say who may use {unknown}: add a line such as `GET .gpmowh. /its/path/` to "
        "tests/access/table.txt, whose first lines explain it."
    )


# The table is true


@pytest.fixture
def stage(stack):  # noqa: F811
    """`stage(scene)` gives the scene's rows, and the headers that each role sends."""
    stack(**DEALT_WIN)
    invitation = services.invite_owner()
    cast = SimpleNamespace(guest=services.create_guest())
    for role in ROLES[2:-1]:
        groups = Group.objects.filter(name=f"{role}s")
        powers = {"is_staff": role == "owner" or groups.exists(), "is_superuser": role == "owner"}
        user = User.objects.create_user(role, password=PASSWORD, **powers)
        user.groups.set(groups)
        setattr(cast, role, user)
    headers = {role: {"Cookie": cookies_of(user)} for role, user in vars(cast).items()}
    secret = tokens.issue(cast.holder, "script")
    tokens.find(secret)  # its first use is noted
    headers |= {"stranger": {}, "token": {"Authorization": f"Bearer {secret}"}}

    def set_up(scene):
        names = {role: user.pk for role, user in vars(cast).items()}
        names |= {"password": PASSWORD, "spent_invitation": invitation}
        names |= getattr(scenes, scene)(cast)
        return [row.filled(names) for row in ROWS[scene]], headers

    return set_up


def cookies_of(user):
    browser = device(user)
    browser.get("/healthz")  # the day's first visit renews the session and notes the browser
    return "; ".join(f"{name}={cookie.value}" for name, cookie in browser.cookies.items())


def contents(tables):
    with connection.cursor() as cursor:
        return {table: cursor.execute(f"select * from {table}").fetchall() for table in tables}


@contextmanager
def undone(before):
    """Rolls back, once it has listed the tables that differ. Only those written to are read."""
    written, changed = set(), []

    def note(execute, sql, *arguments):
        if not sql.startswith("SELECT"):
            written.update(re.findall(r"\w+", sql))
        return execute(sql, *arguments)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            yield changed
        after = contents(written & before.keys())
        changed += [table for table in after if after[table] != before[table]]
        transaction.set_rollback(True)


def send(client, row, headers):
    client.cookies = SimpleCookie()
    cache.clear()
    if row.method in ("GET", "LEADS"):
        return client.get(row.path, headers=headers)
    if row.path.startswith("/api/"):
        return client.generic(row.method, row.path, row.body, "application/json", headers=headers)
    fields = {"reason": "Testing", "confirmed": "yes"} if row.path.startswith("/admin/") else {}
    fields |= dict(parse_qsl(row.body, keep_blank_values=True))
    return client.post(row.path, fields, headers=headers)


@pytest.mark.django_db
@pytest.mark.parametrize("scene", ROWS)
def test_each_role_may_do_what_the_table_says(stage, scene):
    rows, headers = stage(scene)
    client, before, faults = Client(), contents(connection.introspection.table_names()), []
    seeds = list(Hand.objects.filter(status__in=Hand.UNSETTLED).values_list("seed", flat=True))
    for row in (row for row in rows if row.method != "SOCKET"):
        for role in ROLES:
            with undone(before) as changed:
                response = send(client, row, headers[role])
            got_in = {
                "GET": response.status_code == 200,
                "LEADS": response.get("Location") == row.body,
            }.get(row.method, bool(changed))
            if got_in != (role in row.allowed) or (changed and not got_in):
                faults.append(f"{role}: {row.method} {row.path}: {response.status_code} {changed}")
            assert response.streaming or not any(seed in response.text for seed in seeds), row
    assert not faults, "\n".join(faults)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("scene", SOCKET_SCENES)
def test_each_role_may_open_the_sockets_that_the_table_says(stage, scene):
    rows, headers = stage(scene)

    @async_to_sync
    async def try_all():
        await asgi.startup()
        try:
            for row in (row for row in rows if row.method == "SOCKET"):
                seen = {role for role in ROLES if await is_sent_a_view(row.path, headers[role])}
                assert seen == row.allowed, row.path
        finally:
            await asgi.shutdown()

    seats = list(Seat.objects.values())
    try_all()
    assert list(Seat.objects.values()) == seats


async def is_sent_a_view(path, headers):
    headers = headers | {"Host": "localhost", "Origin": "http://localhost"}
    encoded = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "websocket", "path": path, "headers": encoded}
    socket = ApplicationCommunicator(asgi.application, scope)
    await socket.send_input({"type": "websocket.connect"})
    while (event := await socket.receive_output(PATIENCE))["type"] != "websocket.close":
        if is_view := "text" in event and json.loads(event["text"])["type"] == "view":
            break
    else:
        is_view = False
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(PATIENCE)
    return is_view


@pytest.mark.django_db
def test_a_huge_number_in_any_path_is_no_fault(admin_user):
    client, headers = Client(), {"Cookie": cookies_of(admin_user)}
    names = defaultdict(lambda: 10**30, code=123456)
    for row in (row for rows in ROWS.values() for row in rows if "$" in row.path):
        if row.method != "SOCKET":
            assert send(client, row.filled(names), headers).status_code < 500
