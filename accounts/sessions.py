"""The session engine: Django's own, on a table that knows each session's account."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import sql
from accounts.models import Session, Token

session_ended = Signal()
"""Sent with `user_id` and `session_key` after the commit, from whichever thread ended it.

Whatever was opened with that key must close. A browser that has only been given a new key, as on
signing up or changing the password, can then connect again. A token's key is its digest.
"""


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        for data in _data_of(self.session_key, timezone.now()):
            session = self.decode(data)
            if BACKEND_SESSION_KEY in session:  # there is one, whatever its name was at the time
                [session[BACKEND_SESSION_KEY]] = settings.AUTHENTICATION_BACKENDS
            return session
        return super().load()  # which forgets the key


def ended_among(keys: set[str]) -> set[str]:
    """Those that no session or token has any more."""
    unknown = keys.difference(_sessions_among(keys))
    return unknown.difference(_tokens_among(unknown))


def announce_end(instance: Session | Token, **_: Any) -> None:
    """Receives `post_delete`, so that no way of ending a session or a token is missed."""
    if instance.user_id:
        key = instance.digest if isinstance(instance, Token) else instance.session_key
        ended = {"user_id": instance.user_id, "session_key": key}
        transaction.on_commit(partial(session_ended.send, Session, **ended), robust=True)


@sql.prepared
def _data_of(key: str | None, at: datetime) -> Iterable[str]:
    sessions = Session.objects.filter(pk=key, expire_date__gt=at)
    return sessions.values_list("session_data", flat=True)


@sql.prepared
def _sessions_among(keys: Collection[str]) -> Iterable[str]:
    return Session.objects.filter(pk__in=keys).values_list("pk", flat=True)


@sql.prepared
def _tokens_among(keys: Collection[str]) -> Iterable[str]:
    return Token.objects.filter(digest__in=keys).values_list("digest", flat=True)
