"""What players fill in: a search, and a record to watch."""

from io import BytesIO
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.fields import tidy
from games.history.files import entries
from games.history.models import Venue
from games.history.outcomes import outcome_of
from games.history.search import Search
from games.history.telling import illegal_step
from games.mahjong.decoding import MOST_BYTES
from games.mahjong.errors import MalformedError
from games.mahjong.records import Record, read_record
from games.rooms import words
from games.rooms.catalogue import game_choices

TOO_LARGE = _("This file is too large: the limit is 256 KiB, and a real record takes about 2.")


class _Day(forms.DateField):
    input_formats = ["%Y-%m-%d", "%Y/%m/%d"]
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> Any:
        return super().to_python(tidy(value))


class _Choice(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return tidy(value)


class SearchForm(forms.Form):
    variant = _Choice(
        label=pgettext_lazy("search", "Game"),
        choices={"": _("All games"), **game_choices()},
        required=False,
    )
    room = _Choice(
        label=pgettext_lazy("search", "Room"),
        choices=[("", _("All rooms")), *Venue.choices],
        required=False,
    )
    since = _Day(label=pgettext_lazy("search", "From"), required=False)
    until = _Day(label=pgettext_lazy("search", "To"), required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            raise ValidationError(_("The first day is after the last."))

    def search(self) -> Search:
        """Raises `ValidationError` unless the form is valid."""
        if not self.is_valid():
            raise ValidationError(self.errors.as_data())
        return Search(*(self.cleaned_data[name] for name in Search._fields))


class PageForm(SearchForm):
    before = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    """The last hand of the page before."""


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Record file"),
        label_suffix="",
        allow_empty_file=True,
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES, "data-too-large": TOO_LARGE}),
    )

    def clean_file(self) -> Record:
        """The file's record, once it has been replayed to its last action."""
        file = self.cleaned_data["file"]
        if file.size > MOST_BYTES:
            raise ValidationError(TOO_LARGE)
        found = entries(BytesIO(file.read()))
        if (first := next(found, None)) is None:
            raise ValidationError(_("There is no record in this file."))
        try:
            record = read_record(first.text)
            outcome = outcome_of(record)
        except MalformedError as error:
            cause = {"cause": words.cause(error)}
            raise ValidationError(_("Malformed: %(cause)s.") % cause) from None
        if outcome.illegal:
            raise ValidationError(illegal_step(outcome))
        if next(found, None):
            raise ValidationError(_("More follows this file’s first record. Upload one at a time."))
        return record
