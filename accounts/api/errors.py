"""The one shape of every error: `code`, `detail` and `fields`."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from django.core import exceptions as django
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers, status, views
from rest_framework.fields import get_error_detail
from rest_framework.response import Response

from accounts.door.checks import DoorError
from accounts.limits import RateLimitError
from accounts.sanctions.checks import ShutOutError


class Conflict(exceptions.APIException):
    """The request makes sense, but not as things stand."""

    status_code = status.HTTP_409_CONFLICT


@singledispatch
def for_api(error: Exception) -> Exception:
    """What a service's refusal is to a client. Each app registers its own."""
    return error


@for_api.register
def _missing(error: Http404) -> Exception:
    return exceptions.NotFound()


@for_api.register
def _denied(error: django.PermissionDenied) -> Exception:
    return exceptions.PermissionDenied(str(error) or None)


@for_api.register
def _shut_out(error: ShutOutError) -> Exception:
    return exceptions.PermissionDenied(str(error), "shut_out")


@for_api.register
def _kept_out(error: DoorError) -> Exception:
    refusal = Conflict if error.code == "maintenance" else exceptions.PermissionDenied
    return refusal(str(error), error.code)


@for_api.register
def _invalid(error: django.ValidationError) -> Exception:
    return serializers.ValidationError(get_error_detail(error))


@for_api.register
def _limited(error: RateLimitError) -> Exception:
    return exceptions.Throttled(error.retry_after)


def shape(code: str, detail: str, fields: dict[str, list[str]] | None = None) -> dict[str, Any]:
    return {"code": code, "detail": detail, "fields": fields or {}}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """The framework's exception handler. None leaves a fault to be logged and answered with 500."""
    error = for_api(error)
    if not isinstance(error, exceptions.APIException):
        return None
    response = views.exception_handler(error, context)
    assert response is not None
    if isinstance(error.detail, exceptions.ErrorDetail):
        response.data = shape(str(error.detail.code), error.detail)
    else:
        fields = dict(_by_field(error.detail))
        general = " ".join(fields.pop("", ()))
        response.data = shape("invalid", general or _("Some fields are not valid."), fields)
    return response


def _by_field(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """Nested fields get dotted names, and the request as a whole an empty one."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            is_general = name == django.NON_FIELD_ERRORS
            yield from _by_field(inner, path if is_general else (*path, str(name)))
    else:
        yield ".".join(path), detail if isinstance(detail, list) else [detail]
