"""Callers of the API."""

import hashlib
import secrets

from django.test import Client

from accounts import tokens
from accounts.models import User
from tests.clients import query


class Caller(Client):
    """Speaks JSON and English under /api/v1/, with a token if it is given an account or its id."""

    def __init__(self, user=None, **options):
        headers = {"Accept-Language": "en"}
        if user:
            self.user = User.objects.get(pk=getattr(user, "pk", user))
            headers["Authorization"] = f"Bearer {tokens.issue(self.user, 'tests')}"
        super().__init__(headers=headers, **options)

    @classmethod
    def in_browser(cls, user_id, **options):
        caller = cls(**options)
        caller.force_login(User.objects.get(pk=user_id))
        return caller

    def send(self, method, path, body="", **options):
        url = path if "/api/" in path else f"/api/v1/{path}"
        if method == "get":
            return self.get(url, **options)
        return getattr(self, method)(url, body, **{"content_type": "application/json"} | options)

    def ok(self, method, path, body=""):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.content
        return response.content and response.json()

    def refusal(self, method, path, body="", **options):
        """The status and the code, once the shape has been checked."""
        response = self.send(method, path, body, **options)
        self.error = response.json()
        assert list(self.error) == ["code", "detail", "fields"]
        assert isinstance(self.error["detail"], str)
        return response.status_code, self.error["code"]


def token_on(server, user_id=None):
    """A token for an account on a running server, by default its newest."""
    secret = secrets.token_hex()
    query(
        server,
        "insert into accounts_token (user_id, name, digest, created_at)"
        " select coalesce(?, max(id)), 'tests', ?, datetime() from accounts_user",
        user_id,
        hashlib.sha256(secret.encode()).hexdigest(),
    )
    return secret
