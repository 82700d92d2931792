"""The two kinds of admin page: rows that are only read, and settings that are edited."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponseBase, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.views.base import go_back
from games.moderation import log
from games.moderation.admin.deeds import Deed, ReasonField
from games.moderation.admin.lists import ShortPaginator, number_in


class Button(NamedTuple):
    label: Any
    url: str
    is_grave: bool


def link_to(player: User | None) -> str:
    if player is None:
        return "–"
    return format_html(
        '<a href="{}">{}</a>', reverse("admin:accounts_user_change", args=[player.pk]), player
    )


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Has only the routes and lookups that it names, and changes nothing without a reason."""

    deeds: Sequence[type[Deed[Any]]] = ()
    list_deeds: Sequence[type[Deed[None]]] = ()
    views: Sequence[str] = ("changelist", "change")

    actions = None
    list_max_show_all = 0
    list_per_page = 50
    paginator = ShortPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    view_on_site = False

    def get_urls(self) -> list[URLPattern]:
        def route(prefix: str, deed: type[Deed[Any]]) -> URLPattern:
            view = self.admin_site.admin_view(self.deed_view)
            return path(f"{prefix}{deed.name}/", view, {"deed": deed}, self._name(deed.name))

        names = [self._name(view) for view in self.views]
        return [
            *(route("", deed) for deed in self.list_deeds),
            *(route("<int:object_id>/", deed) for deed in self.deeds),
            *(url for url in super().get_urls() if url.name in names),
        ]

    def url(self, view: str, *args: Any) -> str:
        return reverse(f"admin:{self._name(view)}", args=args)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django would allow any column, and `?seed__startswith=` spells out a live hand's seed."""
        return lookup in [getattr(each, "parameter_name", None) for each in self.list_filter]

    def get_search_results(
        self, request: Any, rows: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return (rows.filter(pk=number_in(search_term) or 0) if search_term else rows), False

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        return self.get_queryset(request).filter(pk=number_in(str(object_id)) or 0).first()

    def changelist_view(self, request: Any, extra_context: Any = None) -> Any:
        buttons = [
            Button(deed.label, self.url(deed.name), deed.is_grave)
            for deed in self.list_deeds
            if request.user.has_perm(deed.permission)
        ]
        title = self.opts.verbose_name_plural
        return super().changelist_view(request, {"title": title, "buttons": buttons})

    def buttons(self, request: Any, target: Model) -> list[Button]:
        return [
            Button(deed.label, self.url(deed.name, target.pk), deed.is_grave)
            for deed in self.deeds
            if request.user.has_perm(deed.permission) and deed.is_offered(request.user, target)
        ]

    def deed_view(
        self, request: Any, deed: type[Deed[Any]], object_id: int | None = None
    ) -> HttpResponseBase:
        if not request.user.has_perm(deed.permission):
            raise PermissionDenied
        target = None if object_id is None else self._find(request, object_id)
        form = deed(request.POST if request.method == "POST" else None, request, target)
        consequences = form.consequences() if form.is_valid() else []
        if form.is_valid() and (not consequences or "confirmed" in request.POST):
            try:
                return form.perform(**form.cleaned_data) or self._done(request, deed, target)
            except ValidationError as error:
                form.add_error(None, error)
                consequences = []
        context = {"title": deed.label, "form": form, "consequences": consequences}
        return self.page(request, "deed", context)

    def page(self, request: Any, template: str, context: dict[str, Any]) -> TemplateResponse:
        frame = self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, f"admin/pages/{template}.html", frame | context)

    def _find(self, request: Any, object_id: int | str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (found := self.get_object(request, str(object_id))) is None:
            raise Http404
        return found

    def _done(self, request: Any, deed: type[Deed[Any]], target: Any) -> HttpResponseBase:
        messages.success(request, _("Done: %(deed)s") % {"deed": deed.label})
        if "next" in request.GET:
            return go_back(request)
        is_there = "change" in self.views and target and self.get_object(request, target.pk)
        return HttpResponseRedirect(
            self.url("change", target.pk) if is_there else self.url("changelist")
        )

    def _name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"


class ReadOnlyAdmin(StaffAdmin):
    """Nobody edits these rows, a superuser included. A row's page is drawn by `template`."""

    template: str
    ordering = ["-pk"]

    def page_context(self, request: Any, row: Any) -> dict[str, Any]:
        return {}

    def change_view(self, request: Any, object_id: str, *_args: Any, **_kwargs: Any) -> Any:
        if request.method not in {"GET", "HEAD"}:
            raise PermissionDenied
        row = self._find(request, object_id)
        context = {"title": str(row), "row": row, "buttons": self.buttons(request, row)}
        return self.page(request, self.template, context | self.page_context(request, row))

    def has_add_permission(self, request: Any) -> bool:
        return False

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        return False


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    reason = ReasonField()


class SettingsAdmin(StaffAdmin):
    """Django's own forms, with a reason, and each value before and after in the staff log."""

    form = SettingsForm
    unlogged_values: Sequence[str] = ()
    """Fields that not all staff may read."""

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        row = context["original"]
        context["buttons"] = self.buttons(request, row) if row else []
        return super().render_change_form(request, context, *args, **kwargs)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        changes = list(self._changes(form))
        for inline in (each for formset in formsets for each in formset if each.has_changed()):
            changes += self._changes(inline, whole=True)
        kind = log.Kind.CHANGE if change else log.Kind.ADD
        details = "\n".join([f"{self.opts.verbose_name}: {form.instance}", *changes])
        log.record(request.user, kind, form.cleaned_data["reason"], details=details)

    def has_add_permission(self, request: Any) -> bool:
        return "add" in self.views and super().has_add_permission(request)

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        return False  # Django's page asks for no reason; `deletion` does

    def _changes(self, form: Any, *, whole: bool = False) -> Iterator[str]:
        for field in form.visible_fields():
            if field.name in {"reason", "DELETE"} or not (whole or field.name in form.changed_data):
                continue
            new = None if form.cleaned_data.get("DELETE") else form.cleaned_data[field.name]
            old, new = (_shown(field, value) for value in (form.initial.get(field.name), new))
            is_secret = field.name in self.unlogged_values
            yield f"{field.label}: ***" if is_secret else f"{field.label}: {old} → {new}"


def _shown(field: Any, value: Any) -> Any:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    label = dict(getattr(field.field, "choices", ())).get(value, value)
    return "–" if label in {None, ""} else label


class SingletonAdmin(SettingsAdmin):
    """For a model with one row, which `current()` makes up until it is saved."""

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        model: Any = self.model
        return model.current()

    def changelist_view(self, request: Any, extra_context: Any = None) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return HttpResponseRedirect(self.url("change", 1))


def deletion(needs: str) -> type[Deed[Model]]:
    class Delete(Deed[Model]):
        name, label, permission, is_grave = "remove", _("Delete"), needs, True

        @transaction.atomic
        def perform(self, **cleaned: Any) -> None:
            details = f"{self.target._meta.verbose_name}: {self.target}"
            log.record(self.staff, log.Kind.DELETE, cleaned["reason"], details=details)
            self.target.delete()

    return Delete
