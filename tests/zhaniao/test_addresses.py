import pytest
from django.core.exceptions import ImproperlyConfigured

from zhaniao.addresses import is_loopback, parse_site_url


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" ", ""),
        (" HTTPS://Club.Example/ \r\n", "https://club.example"),
        ("https：//club.example：443", "https://club.example"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("https://[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
        ("https://麻将.example", "https://xn--pet556m.example"),
    ],
)
def test_site_url_becomes_an_origin(typed, origin):
    assert parse_site_url(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        "club.example",
        "ftp://club.example",
        "https://",
        "https://club.example/mahjong",
        "https://club.example:port",
        "https://me@club.example",
        "https://club example",
        "https://*",
        "https://[",
    ],
)
def test_a_bad_site_url_is_named(typed):
    with pytest.raises(ImproperlyConfigured, match="SITE_URL must"):
        parse_site_url(typed)


def test_loopback():
    assert all(map(is_loopback, ["localhost", "127.0.0.2", "::1"]))
    assert not any(map(is_loopback, ["0.0.0.0", "::", "192.168.1.5", "club-pc"]))
