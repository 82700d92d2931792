"""Full disks, kills, damage and rotation, on a tiny database."""

import errno
import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.db import connection
from django.utils import timezone

from zhaniao.backups import daily, making, shelf
from zhaniao.backups.making import BackupError
from zhaniao.backups.restoring import restore


@pytest.fixture
def database(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.LANGUAGE_CODE = tmp_path, "en"
    path = tmp_path / "zhaniao.sqlite3"
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    run(path, "pragma journal_mode = wal")
    run(path, "create table django_migrations (app, name)")
    run(path, "create table gold as select 100 as amount")
    (tmp_path / "secret-key").write_text("the old key")
    return path


def run(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def plant(kind, **ago):
    shelf.folder().mkdir(exist_ok=True)
    made_at = timezone.localtime() - timedelta(**ago)
    path = shelf.folder() / f"zhaniao-{made_at:%Y%m%dT%H%M%S}-{kind}.zip"
    path.touch()
    return path


def on_shelf():
    return {path for path in shelf.folder().iterdir() if path.suffix != ".lock"}


def test_rotation_keeps_a_week_each_schemas_last_and_all_made_by_hand(database):
    week = [plant("daily", days=days) for days in range(1, 10)][:6]
    schemas = [plant(f"migration-{20 - age}", days=age) for age in range(1, 5)][:2]
    retries = [plant("migration-21", minutes=age) for age in range(1, 6)][:1]
    others = [plant("manual", days=900), plant("replaced", days=900), plant("daily", days=-900)]
    schedule = daily.Schedule()
    schedule.back_up_if_due()
    schedule.back_up_if_due()
    assert on_shelf() == {shelf.latest().path, *week, *schemas, *retries, *others}


def test_a_backup_neither_waits_for_a_writer_nor_takes_what_is_uncommitted(database):
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("update gold set amount = 7")
        backup = making.make("manual")
        writer.commit()
    restore(backup)
    assert run(database, "select * from gold") == [(100,)]


def fill_disk(monkeypatch, database):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
    return "MB free"


def fill_disk_meanwhile(monkeypatch, database):
    def no_space(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_space)
    return "No space"


def damage(monkeypatch, database):
    database.write_bytes(database.read_bytes()[:-4096] + bytes(4096))
    return "The backup failed"


@pytest.mark.parametrize("fault", [fill_disk, fill_disk_meanwhile, damage])
def test_a_failure_leaves_the_old_copies_and_no_new_one(database, monkeypatch, fault):
    old = {plant("daily", days=days) for days in range(2, 11)}
    schedule, whole = daily.Schedule(), database.read_bytes()
    with monkeypatch.context() as patch:
        reason = fault(patch, database)
        schedule.back_up_if_due()
    assert on_shelf() == old
    assert schedule.status().is_old
    assert schedule.status().failure
    assert reason in schedule.status().failure

    database.write_bytes(whole)
    schedule.back_up_if_due()
    assert (schedule.status().is_old, schedule.status().failure) == (False, "")


def test_what_a_killed_backup_left_is_no_backup_and_is_cleared(database):
    remains = shelf.folder() / ".zhaniao-unfinished"
    remains.mkdir(parents=True)
    (remains / "zhaniao.sqlite3").write_text("half")
    assert shelf.latest() is None
    assert {making.make("manual")} == on_shelf()


def test_a_restore_can_be_undone_with_the_commits_that_were_only_in_the_log(database, tmp_path):
    backup = making.make("manual")
    with closing(sqlite3.connect(database, isolation_level=None)) as killed:
        killed.execute("update gold set amount = 7")
        left = {path: path.read_bytes() for path in tmp_path.glob("*.sqlite3*")}
    for path, content in left.items():
        path.write_bytes(content)

    replaced = restore(backup).rename(tmp_path / "replaced.zip")
    assert run(database, "select * from gold") == [(100,)]
    restore(replaced)
    assert run(database, "select * from gold") == [(7,)]
    assert (tmp_path / "secret-key").read_text() == "the old key"


def test_a_damaged_site_is_restored_and_kept(database):
    backup = making.make("manual")
    database.write_bytes(b"rubbish" * 1000)
    with ZipFile(restore(backup)) as replaced:
        assert replaced.read(database.name) == b"rubbish" * 1000
    assert run(database, "select * from gold") == [(100,)]


def test_a_damaged_backup_is_refused_or_gives_the_same_site(database, tmp_path):
    whole, rng, bad = making.make("manual").read_bytes(), random.Random(1), tmp_path / "bad.zip"
    for length in (0, len(whole) // 2, len(whole) - 1):
        bad.write_bytes(whole[:length])
        with pytest.raises(BackupError, match=r"bad\.zip"):
            restore(bad)
    for index in rng.sample(range(len(whole)), 40):
        bad.write_bytes(whole[:index] + bytes([whole[index] ^ 0x55]) + whole[index + 1 :])
        with suppress(BackupError):  # some bytes, such as dates, mean nothing
            restore(bad)
        assert run(database, "select * from gold") == [(100,)]


def test_a_newer_versions_backup_is_refused(database):
    run(database, "insert into django_migrations values ('accounts', '9999_later')")
    with pytest.raises(BackupError, match="newer"):
        restore(making.make("manual"))


def test_the_admin_shows_the_latest_and_warns(admin_client, settings, tmp_path, monkeypatch):
    def page():
        return admin_client.get("/admin/", headers={"Accept-Language": "en"}).text

    settings.DATA_DIR = tmp_path
    plant("daily", days=2)
    assert "No backup has been made" in page()
    plant("manual", hours=1)
    assert f"{shelf.latest().made_at:%Y-%m-%d %H:%M}" in page()
    assert "No backup has been made" not in page()
    monkeypatch.setattr(daily.schedule, "_failure", "The disk is <full>.")
    assert "The disk is &lt;full&gt;." in page()
