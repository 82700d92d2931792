from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, post_save, pre_migrate
from django.utils.translation import gettext_lazy as _


class WalletsConfig(AppConfig):
    name = "accounts.wallets"
    verbose_name = _("Gold")

    def ready(self) -> None:
        from accounts.wallets import append_only
        from accounts.wallets.grants import open_wallet
        from accounts.wallets.titles import create_default_titles

        post_save.connect(open_wallet, sender=settings.AUTH_USER_MODEL)
        pre_migrate.connect(append_only.lift, sender=self)
        post_migrate.connect(append_only.guard, sender=self)
        post_migrate.connect(create_default_titles, sender=self)
