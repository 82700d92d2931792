import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import services
from accounts.limits import LOGINS, RateLimitError
from accounts.models import User
from accounts.views.entry import SIGNUPS
from accounts.wallets.models import Entry
from tests.accounts.people import PASSWORD, device, errors, who

SIGNUP = {"username": "Li", "nickname": "小李", "password1": PASSWORD, "password2": PASSWORD}
pytestmark = pytest.mark.django_db


def log_in(client, login="chen", password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": login, "password": password, **more})


def test_a_visitor_signs_up_without_an_email_address(client):
    assert client.post("/accounts/signup/", SIGNUP | {"next": "/me/"}).url == "/me/"
    user = User.objects.get(pk=who(client))
    assert (user.username, user.nickname, user.email, user.is_guest) == ("li", "小李", "", False)
    assert client.get("/accounts/signup/").url == "/me/"


def test_a_guest_who_signs_up_keeps_the_account_and_gets_no_second_gift(guest):
    client, elsewhere = device(guest), device(guest)
    assert guest.nickname in client.get("/accounts/signup/").context["form"].render()
    client.post("/accounts/signup/", SIGNUP | {"nickname": guest.nickname, "email": "Li@QQ。com "})
    user = User.objects.get()
    assert (who(client), who(elsewhere)) == (guest.pk, None)
    assert (user.is_guest, user.email, user.avatar) == (False, "li@qq.com", guest.avatar)
    assert Entry.objects.filter(wallet=guest.pk).count() == 1


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("username", "ＣＨＥＮ", "已经有人"),
        ("username", "li@example.com", "只能用"),
        ("nickname", "老陳", "已经有人"),
        ("nickname", "客服", "管理员"),
        ("email", "Chen@example.com", "其他账号"),
        ("password2", "another", "密码"),
    ],
)
def test_a_refused_signup_changes_nothing(member, guest, field, typed, message):
    before = set(User.objects.values_list("username", "nickname", "password", "is_guest"))
    for client, account in ((device(guest), guest.pk), (Client(), None)):
        assert message in errors(client.post("/accounts/signup/", SIGNUP | {field: typed}))[field]
        assert who(client) == account
    assert set(User.objects.values_list("username", "nickname", "password", "is_guest")) == before


def test_the_loser_of_a_race_to_sign_up_overwrites_nothing(guest):
    def sign_up(account, username, email=""):
        services.sign_up(account, username=username, nickname="胡", password="x", email=email)

    sign_up(guest, "first")
    for account, username in ((guest, "second"), (None, "FIRST")):
        with pytest.raises(ValidationError):
            sign_up(account, username)
    assert User.objects.get().username == "first"


@pytest.mark.parametrize("typed", [" Chen ", "ｃｈｅｎ", "CHEN@example.com", "chen＠example。com"])
def test_logging_in_by_username_or_email(client, member, typed):
    assert log_in(client, typed).cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert who(client) == member.pk


def test_case_does_not_count_in_any_script(client):
    user = User.objects.create_user("Иван", password=PASSWORD)
    log_in(client, "ИВАН")
    assert who(client) == user.pk


def test_logging_in_leads_to_no_other_site(client, member, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert log_in(client, next="https://elsewhere.example/").url == "/"


def test_a_closed_account_is_told_so(client, member):
    User.objects.update(is_active=False)
    assert "已停用" in client.get(log_in(client).url).text
    assert who(client) is None


def test_a_guest_must_agree_to_lose_the_account(guest, member):
    client = device(guest)
    for page in ("/accounts/login/", "/accounts/logout/"):
        assert "找不回" in client.get(page).text
        assert "找不回" not in device(member).get(page).text
    assert list(errors(log_in(client))) == ["leave_guest"]
    assert who(client) == guest.pk
    log_in(client, leave_guest="on")
    assert who(client) == member.pk


def test_guessing_one_password_is_limited_across_addresses(member):
    for number in range(10):
        log_in(Client(REMOTE_ADDR=f"203.0.113.{number}"), "Chen", "guess")
    assert "五分钟" in errors(log_in(Client()))["__all__"]


def test_a_club_of_fifty_signs_up_and_logs_in_from_one_address():
    for number in range(50):
        name = f"member{number}"
        form = SIGNUP | {"username": name, "nickname": name}
        assert Client().post("/accounts/signup/", form).status_code == 302
        assert log_in(Client(), name).status_code == 302


@pytest.mark.parametrize(
    ("page", "limit"),
    [("/accounts/login/", LOGINS), ("/admin/login/", LOGINS), ("/accounts/signup/", SIGNUPS)],
)
def test_each_address_is_limited(client, use_up, page, limit):
    use_up(limit)
    assert [client.post(page, {"next": "/"}).status_code for _ in range(2)] == [200, 429]
    assert client.get(page).status_code == 200


def test_checking_a_limit_spends_nothing(rf, use_up):
    use_up(LOGINS)
    request = rf.get("/")
    LOGINS.check(request)
    LOGINS.spend(request)
    with pytest.raises(RateLimitError):
        LOGINS.check(request)
