from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

# 'self' covers WebSockets to the same host.
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    """Nothing loads from another host, and no inline script or style runs."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response
