"""Making and revoking personal tokens. Only a session can, so no token begets another."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import forms, tokens
from accounts.limits import LOGINS
from accounts.views.base import AccountFormView, PlayerRequest


class TokensView(AccountFormView):
    form_class = forms.TokenForm
    template_name = "accounts/tokens.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=self.request.user.tokens.all(), **context)

    def form_valid(self, form: forms.TokenForm) -> HttpResponse:
        """The secret is shown in this response, as a redirect would have to store it."""
        try:
            secret = tokens.issue(self.request.user, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        return render(self.request, "accounts/new_token.html", {"secret": secret})


manage = LOGINS.on_submit(TokensView.as_view())


@login_required
@require_POST
def revoke(request: PlayerRequest, token_id: int) -> HttpResponse:
    tokens.revoke(request.user, token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")
