from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter
from django.utils.translation import gettext_lazy as _


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # Django range-checks no key that is itself a foreign key


class TablesConfig(AppConfig):
    name = "games.tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        register_converter(IdConverter, "id")
