import re
import socket
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.models import Permission
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts import resets
from accounts.models import User
from games.moderation.models import StaffAction
from tests.accounts.people import NEW_PASSWORD, PASSWORD, device, errors, who
from zhaniao.mail import mail_settings

SITE = "http://mahjong.example"


def use_mail(settings, port):
    settings.SITE_URL, settings.ALLOWED_HOSTS = SITE, ["*"]
    for name, value in mail_settings(f"smtp://127.0.0.1:{port}", SITE).items():
        setattr(settings, name, value)


@pytest.fixture
def inbox(settings):
    """What a real SMTP server on loopback has received."""
    received = []

    async def keep(server, session, envelope):
        received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(SimpleNamespace(handle_DATA=keep), hostname="127.0.0.1", port=port)
    server.start()
    use_mail(settings, port)
    yield received
    server.stop()


@pytest.fixture
def helpdesk(db):
    staff = User.objects.create_user("desk", is_staff=True)
    names = ["view_user", "issue_reset_link"]
    staff.user_permissions.set(Permission.objects.filter(codename__in=names))
    return staff


def issue(staff, user):
    page = device(staff).post(f"/admin/accounts/user/{user.pk}/reset-link/", {"reason": "忘了"})
    return page.context.get("link") if page.context else None


def reset(client, link):
    """Whether the link set a password."""
    opened = client.get(link)
    return opened.status_code == 302 and client.post(opened.url, NEW_PASSWORD).status_code == 302


def test_mail_resets_a_password_once_whatever_host_was_asked(client, member, inbox):
    stolen = device(member)
    for _ in range(2):
        sent = client.post("/accounts/reset/", {"email": "Chen@example.com"}, HTTP_HOST="evil.test")
        assert "一天内" in client.get(sent.url).text
    [mail] = inbox
    assert (mail["To"], mail["Subject"]) == ("chen@example.com", "重设你的扎鸟密码")
    assert "evil" not in mail.get_content()
    link = re.search(rf"{SITE}(/\S+)", mail.get_content())[1]
    assert [reset(client, link), reset(client, link)] == [True, False]
    assert User.objects.get().check_password(NEW_PASSWORD["password1"])
    assert who(stolen) is None


def test_an_unknown_address_gets_no_mail(client, member, inbox):
    for typed in ("other@example.com", ""):
        assert list(errors(client.post("/accounts/reset/", {"email": typed}))) == ["email"]
    assert inbox == []


def test_a_mail_server_that_is_down_is_explained(client, member, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_mail(settings, deaf.getsockname()[1])
        assert "没能发出" in client.post("/accounts/reset/", {"email": member.email}).text


def test_without_mail_the_pages_say_to_ask_staff(client, member, mailoutbox):
    assert "本站不发邮件" in client.get("/accounts/signup/").text
    assert "本站不发邮件" in client.post("/accounts/reset/", {"email": member.email}).text
    assert mailoutbox == []


def test_staff_issue_a_link_that_costs_no_guest_their_account(helpdesk, member, guest):
    link, client = issue(helpdesk, member), device(guest)
    assert link.startswith("/accounts/reset/")
    assert reset(client, link)
    assert who(client) == guest.pk
    assert StaffAction.objects.get().player == member


def test_only_a_superuser_gets_into_other_staff(helpdesk, member, guest):
    owner = User.objects.create_superuser("boss", password=PASSWORD)
    assert [issue(helpdesk, owner), issue(helpdesk, guest)] == [None, None]
    assert issue(owner, helpdesk)
    assert device(helpdesk).get(f"/admin/accounts/user/{owner.pk}/password/").status_code == 404
    helpdesk.user_permissions.remove(Permission.objects.get(codename="issue_reset_link"))
    assert issue(helpdesk, member) is None


@pytest.mark.parametrize("change", [{"is_staff": True}, {"email": "new@example.com"}])
def test_a_link_dies_when_the_account_changes(helpdesk, member, change):
    link = resets.issue_link(helpdesk, member)
    User.objects.filter(pk=member.pk).update(**change)
    assert not reset(Client(), link)


def test_the_mail_address_is_read_as_providers_give_it():
    found = mail_settings(" smtp+ssl://club@qq.com:p%2Fw+d@smtp.qq.com ", SITE)
    options = found["MAILERS"]["default"]["OPTIONS"]
    assert (options["port"], options["use_ssl"]) == (465, True)
    assert (found["DEFAULT_FROM_EMAIL"], options["password"]) == ("club@qq.com", "p/w+d")
    found = mail_settings("smtp+tls://key:secret@smtp.example?from=club@example.com", SITE)
    assert found["MAILERS"]["default"]["OPTIONS"]["use_tls"]
    assert found["DEFAULT_FROM_EMAIL"] == "club@example.com"


@pytest.mark.parametrize(
    ("url", "site"),
    [("smtp.example", SITE), ("smtp://me:secret/x@smtp.example", SITE), ("smtp://localhost", "")],
)
def test_a_mail_address_that_cannot_work_is_refused_without_its_password(url, site):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as refusal:
        mail_settings(url, site)
    assert "secret" not in str(refusal.value)
