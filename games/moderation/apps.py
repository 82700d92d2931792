from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate

PAGES = ("books", "cases", "economy", "people", "play", "switches")


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from games.moderation.roles import create_groups

        post_migrate.connect(create_groups, sender=self)


class StaffAdminConfig(SimpleAdminConfig):
    """Has our pages alone. Those that libraries register would ask no reason, or show secrets."""

    default_site = "games.moderation.admin.site.StaffSite"

    def ready(self) -> None:
        super().ready()
        for module in PAGES:
            import_module(f"games.moderation.admin.{module}")
