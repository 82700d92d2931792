from typing import Any

from rest_framework import throttling
from rest_framework.request import Request

from accounts.limits import RateLimit

REQUESTS = RateLimit("api", times=600, seconds=60)


class Throttle(throttling.BaseThrottle):
    """Counts for the account, with all its tokens and sessions, or else for the address."""

    def allow_request(self, request: Request, view: Any) -> bool:
        REQUESTS.spend(request, account=request.user.pk)
        return True
