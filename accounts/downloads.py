"""A file of any length, sent as it is written."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


def download(rows: Iterator[str], filename: str, content_type: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, filename),
        # Django 5.2 gzips each chunk of an async stream apart, and Chrome reads only the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_in_chunks(rows), content_type=content_type, headers=headers)


async def _in_chunks(rows: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would read a plain iterator to its end before sending anything."""
    read = sync_to_async(lambda: "".join(islice(rows, 100)))
    while chunk := await read():
        yield chunk
