"""Answering a crowd's requests in turn, with one commit for many forms. It is for SQLite."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from contextvars import Context, copy_context
from http import HTTPStatus
from typing import Any, NamedTuple, TypeAlias

from django.core.signals import request_started
from django.db import transaction
from django.http import HttpResponseBase

from accounts import site_wide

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
    """If the forms' transaction goes wrong in any way, each is answered anew by itself."""
    forms = {n: asked for n, asked in enumerate(line) if asked.scope["method"] == "POST"}
    done = {}
    if len(forms) > 1:
        with suppress(Exception):
            done = dict(zip(forms, _together(handle, forms.values()), strict=True))
    return [done.get(n) or _alone(handle, asked) for n, asked in enumerate(line)]


def _together(handle: Handler, forms: Iterable[Asked]) -> list[HttpResponseBase]:
    request_started.send(None)
    responses = []
    with transaction.atomic(), site_wide.read_once():
        for asked in forms:
            responses.append(copy_context().run(handle, asked))
            is_fault = responses[-1].status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
            if is_fault or transaction.get_rollback():
                raise RuntimeError("A fault such as a full disk undoes the others' writes too.")
    for response in responses:
        response.close()
    return responses


def _alone(handle: Handler, asked: Asked) -> HttpResponseBase | Exception:
    """An error is returned, since raising it would have the whole line run again."""
    try:
        return Context().run(answer, handle, asked)
    except Exception as error:  # noqa: BLE001 (it is raised in its own request)
        return error
