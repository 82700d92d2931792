import pytest
from django.test import Client
from django.views import defaults

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("asked", "heading"),
    [
        ("", "登录"),
        ("fr", "登录"),
        ("zh-CN,zh;q=0.9,en;q=0.8", "登录"),
        ("zh-TW,en;q=0.8", "登录"),
        ("en-GB,en;q=0.9,zh;q=0.8", "Log in"),
    ],
)
def test_chinese_unless_the_browser_asks_for_english(client, asked, heading):
    page = client.get("/accounts/login/", headers={"Accept-Language": asked})
    assert f"<h1>{heading}</h1>" in page.text


def test_the_javascript_catalogue_is_ours_and_revalidates_by_language(client):
    chinese = client.get("/translations.js")
    assert "Available %s" not in chinese.text  # one of the admin's strings
    cached = {"If-None-Match": chinese["ETag"]}
    assert client.get("/translations.js", headers=cached).status_code == 304
    client.post("/language/", {"language": "en"})
    assert client.get("/translations.js", headers=cached).status_code == 200


def test_error_pages_explain_themselves(rf):
    client = Client(enforce_csrf_checks=True)
    pages = {
        "没有这个页面": (404, client.get("/nowhere")),
        "页面已过期": (403, client.post("/language/")),
        "你无权访问这个页面": (403, defaults.permission_denied(rf.get("/"), Exception())),
        "出了点问题": (500, defaults.server_error(rf.get("/"))),
    }
    for heading, (status, page) in pages.items():
        assert page.status_code == status
        assert f"<h1>{heading}</h1>" in page.text
