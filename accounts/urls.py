"""Of allauth's routes, only those listed here exist."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts.views import entry, owner, passwords, profile, tokens

urlpatterns = [
    path("accounts/signup/", entry.sign_up, name="account_signup"),
    path("accounts/login/", entry.log_in, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/move/", entry.enter_move_code, name="enter_move_code"),
    path("accounts/owner/<slug:token>/", owner.create_owner, name="create_owner"),
    path("accounts/reset/", passwords.forgotten, name="account_reset_password"),
    path("accounts/reset/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^accounts/reset/(?P<uidb36>[0-9a-z]{1,12})-(?P<key>[0-9a-z-]+)/$",
        passwords.reset,
        name="account_reset_password_from_key",
    ),
    path("language/", profile.set_language, name="set_language"),
    path("me/", profile.profile, name="profile"),
    path("me/data/", profile.download_data, name="download_data"),
    path("me/delete/", profile.delete_account, name="delete_account"),
    path("me/email/", profile.change_email, name="change_email"),
    path("me/log-out-others/", entry.log_out_others, name="log_out_others"),
    path("me/move/", entry.show_move_code, name="show_move_code"),
    path("me/password/", passwords.change, name="account_change_password"),
    path("me/table-settings/", profile.table_settings, name="table_settings"),
    path("me/tokens/", tokens.manage, name="tokens"),
    path("me/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
]
