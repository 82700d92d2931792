from django import forms
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.moderation.reports import ReportError, file_report


class ReportForm(forms.Form):
    position = forms.IntegerField()
    reason = forms.CharField(required=False)
    note = forms.CharField(required=False)


@require_POST
def report_player(request: HttpRequest, table_id: int) -> JsonResponse:
    form = ReportForm(request.POST)
    if request.user.pk is None:
        return _answer(_("Log in first."), 403)
    if not form.is_valid():
        return _answer(_("Choose another person at the table to report."), 400)
    try:
        file_report(request.user.pk, table_id, **form.cleaned_data)
    except ReportError as error:
        return _answer(str(error), error.status)
    return _answer(_("Your report is sent. You will hear what staff decide."), 200)


def _answer(message: str, status: int) -> JsonResponse:
    return JsonResponse({"message": message}, status=status)
