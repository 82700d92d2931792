"""Backing up and restoring real sites."""

import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from tests.clients import eventually, query
from tests.zhaniao.sites import finish_hand, in_a_second_hand, manage

QUICK = {"ZHANIAO_PACE": "0"}


def test_a_site_is_backed_up_in_play_and_goes_on_elsewhere(serve, tmp_path):
    first = serve(env=QUICK)
    eventually(lambda: list(first.data_dir.glob("backups/*-daily.zip")))
    client = in_a_second_hand(first)
    hand, decision = client.view["hand"]["id"], client.decision["number"]
    backup = Path(manage(first.data_dir, "backup").stdout.strip())
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Another server" in manage(first.data_dir, "restore", backup).stderr
    first.kill()

    folder = tmp_path / "elsewhere"
    assert manage(folder, "restore", backup).returncode == 0
    client.server = second = serve(env=QUICK, data_dir=folder)
    client.connect()  # its session is good only under the same key
    assert (client.view["hand"]["id"], client.decision["number"]) == (hand, decision)
    finish_hand(client)
    eventually(lambda: query(second, "select 1 from tables_handrecord limit 1 offset 1"))
    assert "The books agree" in manage(folder, "audit").stdout


def test_a_migration_is_preceded_by_a_backup_or_does_not_happen(_migrated, tmp_path):  # noqa: PT019
    assert not (_migrated / "backups").exists()  # a new site had nothing to lose
    folder = shutil.copytree(_migrated, tmp_path / "site")
    (folder / "backups").touch()  # a file in the way
    refused = manage(folder, "migrate", "notices", "zero")
    assert "Nothing was migrated" in refused.stderr

    (folder / "backups").unlink()
    assert "Unapplying notices" in manage(folder, "migrate", "notices", "zero").stdout
    [backup] = folder.glob("backups/*-migration-*.zip")
    with ZipFile(backup) as archive:
        copy = archive.extract("zhaniao.sqlite3", tmp_path)
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("select 1 from django_migrations where app = 'notices'").fetchone()
