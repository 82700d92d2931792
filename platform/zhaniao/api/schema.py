"""The OpenAPI document."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

_ERROR = {
    "type": "object",
    "required": ["code", "detail", "fields"],
    "properties": {
        "code": {"type": "string", "description": "For the program."},
        "detail": {"type": "string", "description": "For a person, in their language."},
        "fields": {
            "type": "object",
            "description": "The faults of each field, when `code` is `invalid`.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
}
_REFUSAL = {
    "description": "Refused, and nothing has changed.",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
}


@cache
def document() -> dict[str, Any]:
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call, no-any-return]


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """The generator's last step: any operation may be refused, and all in one shape."""
    result["components"]["schemas"]["Error"] = _ERROR
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = _REFUSAL
    return result
