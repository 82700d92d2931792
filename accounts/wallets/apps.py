from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, post_save
from django.utils.translation import gettext_lazy as _


class WalletsConfig(AppConfig):
    name = "accounts.wallets"
    verbose_name = _("Gold")

    def ready(self) -> None:
        from accounts.wallets.grants import open_wallet
        from accounts.wallets.titles import create_default_titles

        post_save.connect(open_wallet, sender=settings.AUTH_USER_MODEL)
        post_migrate.connect(create_default_titles, sender=self)
