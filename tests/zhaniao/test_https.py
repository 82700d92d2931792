"""An https SITE_URL, as seen by a proxy on the same machine."""

import re
from http.cookies import SimpleCookie

import pytest

from tests.zhaniao.probe.client import PROBE, fetch, open_socket

SITE = "https://club.example"


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module(env={**PROBE, "SITE_URL": f"{SITE}/"})


@pytest.mark.parametrize(
    "proxy",
    [{"Host": "club.example", "X-Forwarded-Proto": "https"}, {"Host": "club.example"}, {}],
    ids=["full headers", "host only", "no headers"],
)
def test_pages_and_forms_work_through_any_proxy(server, proxy):
    page = fetch(server, "/accounts/login/", proxy)
    assert page.status == 200
    assert page.getheader("Strict-Transport-Security") == "max-age=31536000"
    cookie = SimpleCookie("; ".join(page.headers.get_all("Set-Cookie")))["csrftoken"]
    assert cookie["secure"]

    headers = {**proxy, "Cookie": f"csrftoken={cookie.value}", "X-CSRFToken": cookie.value}
    assert fetch(server, "/language/", {**headers, "Origin": SITE}, b"").status == 302
    assert fetch(server, "/language/", {**headers, "Origin": "https://a.test"}, b"").status == 403


def test_plain_http_is_redirected_except_the_health_check(server):
    plain = {"X-Forwarded-Proto": "http"}
    assert fetch(server, "/admin/", plain).getheader("Location") == f"{SITE}/admin/"
    assert fetch(server, "/healthz", plain).status == 200


def test_the_owners_link_is_public(server):
    assert re.search(rf"{SITE}/accounts/owner/\S+", server.output)


def test_the_visitors_address_is_the_one_that_the_proxy_wrote(server):
    headers = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9"}
    with open_socket(server, origin=SITE, additional_headers=headers) as client:
        client.send("hello")
        assert "at 203.0.113.9" in client.recv(30)
