import time
from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware
from prometheus_client import Counter, Histogram

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]

REQUESTS = Counter("zhaniao_requests", "Requests answered", ["view", "status"])
SECONDS = Histogram("zhaniao_request_seconds", "How long a request took")


@async_only_middleware
def measure(get_response: Handler) -> Handler:
    async def measured(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = await get_response(request)
        SECONDS.observe(time.perf_counter() - started)
        # By view, since visitors could make up paths without end.
        view = request.resolver_match.view_name if request.resolver_match else ""
        REQUESTS.labels(view, response.status_code).inc()
        return response

    return measured
