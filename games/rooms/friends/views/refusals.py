from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.rooms.http import go_to
from games.tables.services import AlreadySeatedError


def explaining_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Sends a player who is needed elsewhere to the lobby, which offers the way back."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except AlreadySeatedError as error:
            messages.info(request, str(error))
            return go_to(request, reverse("lobby"))

    return explained
