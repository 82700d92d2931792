"""Answering a crowd's requests in turn, with one commit for many forms. It is for SQLite."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextvars import Context, copy_context
from http import HTTPStatus
from typing import Any, NamedTuple, TypeAlias

from django.core.signals import request_started
from django.db import transaction
from django.http import HttpResponseBase

from accounts import site_wide

logger = logging.getLogger(__name__)

AT_A_TIME = 20
"""Every table's next move waits for their transaction, so it must stay short."""


class Asked(NamedTuple):
    scope: Any
    body: bytes


Handler: TypeAlias = Callable[[Asked], HttpResponseBase]


def answer(handle: Handler, asked: Asked) -> HttpResponseBase:
    """Closing gives the connection back. It leaves a download's async iterator alone."""
    request_started.send(None, scope=asked.scope)
    response = handle(asked)
    response.close()
    return response


def answer_all(handle: Handler, line: Sequence[Asked]) -> list[HttpResponseBase | Exception]:
    forms = {n: asked for n, asked in enumerate(line) if asked.scope["method"] == "POST"}
    done = _together(handle, forms) if len(forms) > 1 else {}
    return [done.get(n) or _alone(handle, asked) for n, asked in enumerate(line)]


def _together(handle: Handler, forms: Mapping[int, Asked]) -> dict[int, HttpResponseBase]:
    """All of them or none, since a fault such as a full disk undoes the others' writes too."""
    responses: dict[int, HttpResponseBase] = {}
    committed: dict[int, HttpResponseBase] = {}
    request_started.send(None)
    try:
        with transaction.atomic(), site_wide.read_once():
            transaction.on_commit(lambda: committed.update(responses))  # before any hook can fail
            for number, asked in forms.items():
                response = responses[number] = copy_context().run(handle, asked)
                if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
                    transaction.set_rollback(True)
                    break
    except Exception:
        logger.exception("A transaction of %s forms met a fault", len(forms))
    for response in committed.values():
        response.close()
    return committed


def _alone(handle: Handler, asked: Asked) -> HttpResponseBase | Exception:
    """An error is returned, since raising it would have the whole line run again."""
    try:
        return Context().run(answer, handle, asked)
    except Exception as error:  # noqa: BLE001 (it is raised in its own request)
        return error
