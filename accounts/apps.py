from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from accounts.browsers import note_browser
        from accounts.languages import adopt_language
        from accounts.sessions import announce_end

        user_logged_in.connect(note_browser)
        user_logged_in.connect(adopt_language)
        post_delete.connect(announce_end, sender="accounts.Session")
        post_delete.connect(announce_end, sender="accounts.Token")
        autodiscover_modules("personal_data")
