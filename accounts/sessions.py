"""The session engine: Django's own, on a table that knows each session's account."""

from functools import partial
from typing import Any

from django.contrib.sessions.backends import db
from django.db import transaction
from django.dispatch import Signal

from accounts.models import Session

session_ended = Signal()
"""Sent with `user_id` and `session_key` after the commit, from whichever thread ended it.

Whatever was opened with that key must close. A browser that has only been given a new key, as on
signing up or changing the password, can then connect again.
"""


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session


def announce_end(instance: Session, **_: Any) -> None:
    """Receives `post_delete`, so that no way of ending a session is missed."""
    if instance.user_id:
        ended = {"user_id": instance.user_id, "session_key": instance.session_key}
        transaction.on_commit(partial(session_ended.send, Session, **ended), robust=True)
