"""Reading a request's body."""

from collections.abc import Mapping
from typing import IO, Any, TypeAlias, TypeVar

import msgspec
from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers, serializers
from rest_framework.request import Request

_Plain: TypeAlias = str | int | float | bool | None
_Body: TypeAlias = dict[str, _Plain | dict[str, _Plain]]
_Serializer = TypeVar("_Serializer", bound=serializers.BaseSerializer[Any])


class JSONParser(parsers.BaseParser):
    """Refuses at once what no route takes: lists, a third level of objects, half a character."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> _Body:
        try:
            return msgspec.json.decode(stream.read().decode("utf-8-sig"), type=_Body)
        except ValueError as error:
            message = _("The body must be a JSON object of plain values: %(reason)s")
            raise exceptions.ParseError(message % {"reason": error}, "malformed") from None


def read(request: Request, serializer: type[_Serializer], **options: Any) -> dict[str, Any]:
    """The body's values, once they have passed the serializer."""
    body = serializer(data=request.data, **options)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)
