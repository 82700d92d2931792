from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.notices import services
from accounts.views.base import go_back


@require_POST
def read_notice(request: HttpRequest, number: int) -> HttpResponse:
    if request.user.pk:
        services.read_notice(request.user.pk, number)
    return go_back(request)


@require_POST
def read_announcement(request: HttpRequest, number: int) -> HttpResponse:
    if request.user.pk:
        services.read_announcement(request.user.pk, number)
    return go_back(request)
