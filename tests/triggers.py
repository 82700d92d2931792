"""Getting past the append-only triggers, as only somebody with the database in hand can."""

from contextlib import contextmanager

from django.apps import apps
from django.db.migrations import Migration

from accounts.wallets import append_only


def lift_triggers():
    append_only.lift([(Migration("any", app.label), False) for app in apps.get_app_configs()])


@contextmanager
def triggers_lifted():
    lift_triggers()
    yield
    append_only.guard()
