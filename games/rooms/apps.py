from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class RoomsConfig(AppConfig):
    name = "games.rooms"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        from games.rooms.defaults import create_default_rooms
        from games.rooms.host import GoldHost
        from games.rooms.models import GOLD
        from games.tables.hosts import HOSTS

        HOSTS[GOLD] = GoldHost()
        post_migrate.connect(create_default_rooms, sender=self)
