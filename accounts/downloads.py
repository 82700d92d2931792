"""A file of any length, sent as it is written."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice
from typing import Any

from asgiref.sync import sync_to_async
from django.db import connection
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_ROWS_A_PAGE = 500


def download(rows: Iterator[str], filename: str, content_type: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, filename),
        # Django 5.2 gzips each chunk of an async stream apart, and Chrome reads only the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_in_chunks(rows), content_type=content_type, headers=headers)


def in_pages(rows: QuerySet[Any, Any]) -> Iterator[Any]:
    """By id. Unlike `iterator`, it leaves no query open for a slow reader to keep waiting."""
    rows = rest = rows.order_by("pk")
    while ids := list(rest.values_list("pk", flat=True)[:_ROWS_A_PAGE]):
        yield from rest.filter(pk__lte=ids[-1])
        rest = rows.filter(pk__gt=ids[-1])


async def _in_chunks(rows: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would read a plain iterator to its end before sending anything."""
    while chunk := await _read(rows):
        yield chunk


@sync_to_async
def _read(rows: Iterator[str]) -> str:
    """PostgreSQL's pool gets its connection back, or a few slow readers would empty it."""
    try:
        return "".join(islice(rows, 100))
    finally:
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()
