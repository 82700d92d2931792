import pytest

from accounts.models import User
from tests.accounts.people import PASSWORD, device, errors

pytestmark = pytest.mark.django_db


def test_a_player_changes_nickname_and_avatar_together_or_not_at_all(guest, member):
    client = device(guest)
    for field, typed in (("nickname", "老 陈"), ("avatar", "../logo")):
        refused = client.post("/me/", {"nickname": "胡", "avatar": "tea", field: typed})
        assert list(errors(refused)) == [field]
    assert User.objects.filter(nickname=guest.nickname, avatar=guest.avatar).exists()
    page = client.post("/me/", {"nickname": " <b>胡</b> ", "avatar": "tea"}, follow=True)
    assert User.objects.get(nickname="<b>胡</b>", avatar="tea") == guest
    assert "<b>胡" not in page.text


def test_changing_or_removing_the_email_address_takes_the_password(member):
    User.objects.create_user("li", "li@example.com")
    client = device(member)
    for field, typed in (("password", "guess"), ("email", "LI@example.com")):
        refused = client.post("/me/email/", {"email": "", "password": PASSWORD, field: typed})
        assert list(errors(refused)) == [field]
    client.post("/me/email/", {"email": "", "password": PASSWORD})
    assert User.objects.get(pk=member.pk).email == ""


def test_the_language_follows_the_account(member):
    device(member).post("/language/", {"language": "en"})
    device(member).post("/language/", {"language": "klingon"})
    page = device(member).get("/me/", headers={"Accept-Language": "zh-CN"})
    assert (page["Content-Language"], "My account" in page.text) == ("en", True)


def test_a_language_chosen_before_logging_in_is_kept(client, member):
    client.post("/language/", {"language": "en"})
    client.post("/accounts/login/", {"login": "chen", "password": PASSWORD})
    assert User.objects.get().language == "en"


def test_table_settings_are_saved_one_or_more_at_a_time(guest):
    device(guest).post("/me/table-settings/", {"sound": "false"})
    saved = device(guest).post("/me/table-settings/", {"large_text": "true"}).json()
    expected = guest.table_settings | {"sound": False, "large_text": True}
    assert saved == User.objects.get().table_settings == expected != guest.table_settings


@pytest.mark.parametrize("form", [{}, {"sound": "loud"}, {"sound": "false", "is_staff": "true"}])
def test_other_table_settings_are_refused(guest, form):
    assert device(guest).post("/me/table-settings/", form).status_code == 400
    assert User.objects.get().table_settings == guest.table_settings


@pytest.mark.parametrize(
    "page", ["", "data/", "delete/", "email/", "log-out-others/", "move/", "password/"]
)
def test_a_stranger_is_asked_to_log_in(client, page):
    assert client.post(f"/me/{page}").url.startswith("/accounts/login/")


def test_a_stranger_has_no_table_settings(client):
    assert client.post("/me/table-settings/", {"sound": "true"}).status_code == 403
