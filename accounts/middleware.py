from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin


class PlayerMiddleware(MiddlewareMixin):
    """Speaks the account's language, and renews its session on the first visit of each day."""

    def process_request(self, request: HttpRequest) -> None:
        if not request.user.is_authenticated:
            return
        if request.user.language:
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language
        today = timezone.localdate().isoformat()
        if request.session.get("renewed_on") != today:
            request.session["renewed_on"] = today
