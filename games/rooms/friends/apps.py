from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FriendsConfig(AppConfig):
    name = "games.rooms.friends"
    verbose_name = _("Friend rooms")

    def ready(self) -> None:
        from games.rooms.friends.host import FriendsHost
        from games.rooms.friends.models import FRIENDS
        from games.tables.hosts import HOSTS

        HOSTS[FRIENDS] = FriendsHost()
