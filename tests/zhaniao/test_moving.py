"""An SQLite site moves to PostgreSQL, by the steps in docs/operating.md."""

import json
import re

import psycopg
import pytest
from django.apps import apps

from tests.clients import eventually, query
from tests.zhaniao.sites import finish_hand, in_a_second_hand, manage

# Not a duration, for one: SQLite counts microseconds, which PostgreSQL would take for seconds.
READ_ALIKE = re.compile(
    r".*(Auto|Binary|Boolean|Char|Date|DateTime|Float|Integer|JSON|Slug|Text)Field"
)
AWKWARD = 'tab\t line\n slash\\ \\N "扎鸟" 🀄'


def test_every_column_is_of_a_kind_that_both_databases_read_alike():
    fields = [field for model in apps.get_models() for field in model._meta.local_concrete_fields]
    kinds = {field.get_internal_type() for field in fields if not field.is_relation}
    assert [kind for kind in kinds if not READ_ALIKE.fullmatch(kind)] == []


def everything(folder, env=None):
    rows = json.loads(manage(folder, "dumpdata", "--all", env=env).stdout)
    return {(row["model"], str(row["pk"])): row["fields"] for row in rows}


@pytest.mark.several
def test_a_site_moves_whole_in_the_middle_of_a_hand(serve, postgres):
    env = {"DATABASE_URL": postgres.new_database(), "ZHANIAO_PACE": "0"}
    first = serve(env={"ZHANIAO_PACE": "0"})
    folder, client = first.data_dir, in_a_second_hand(first)
    asked = client.view["hand"]["id"], client.decision["number"]
    assert "Another server" in manage(folder, "move_to_postgres", env=env).stderr
    first.kill()
    query(first, "insert into auth_group (name) values (?)", AWKWARD)
    query(first, "update sqlite_sequence set seq = 700 where name = 'accounts_user'")

    query(first, "update accounts_user set nickname = nickname || char(0)")
    assert "NUL" in manage(folder, "move_to_postgres", env=env).stderr  # and it can be tried again
    query(first, "update accounts_user set nickname = substr(nickname, 1)")

    moved = manage(folder, "move_to_postgres", env=env)
    assert moved.returncode == 0, moved.stderr
    assert everything(folder, env) == everything(folder)
    assert "already has accounts" in manage(folder, "move_to_postgres", env=env).stderr

    with psycopg.connect(env["DATABASE_URL"], autocommit=True) as session:
        assert session.execute("select nextval('accounts_user_id_seq')").fetchone() == (701,)
        with pytest.raises(psycopg.errors.RestrictViolation):
            session.execute("delete from wallets_entry")
        client.server = serve(env=env, data_dir=folder)
        client.connect()
        assert (client.view["hand"]["id"], client.decision["number"]) == asked
        finish_hand(client)
        eventually(lambda: session.execute("select 1 from tables_handrecord offset 1").fetchone())
    assert "The books agree" in manage(folder, "audit", env=env).stdout
