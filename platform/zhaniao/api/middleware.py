from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from msgspec.json import encode

from accounts.api.errors import shape

JSON = "application/json"


class ApiMiddleware(MiddlewareMixin):
    """What holds everywhere under /api/, also for a request that reaches no view."""

    def process_request(self, request: HttpRequest) -> None:
        if _is_for_api(request) and "Transfer-Encoding" in request.headers:
            # The REST framework takes a body of no stated length for an empty one.
            request.META["CONTENT_LENGTH"] = str(len(request.body))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _is_for_api(request):
            add_never_cache_headers(response)
            if response.status_code >= 400 and response["Content-Type"] != JSON:
                status = HTTPStatus(response.status_code)
                response.content = encode(shape(status.name.lower(), f"{status.phrase}."))
                response["Content-Type"] = JSON
                response["Content-Length"] = len(response.content)
        return response


def _is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")
