import pytest
from django.core.exceptions import ImproperlyConfigured

from zhaniao import variables
from zhaniao.redis import parse_redis_url


@pytest.mark.parametrize(("text", "pace"), [("", 1), (" 0 ", 0), ("０.５", 0.5)])
def test_a_number(monkeypatch, text, pace):
    monkeypatch.setenv("ZHANIAO_PACE", text)
    assert variables.number("ZHANIAO_PACE", default=1) == pace


@pytest.mark.parametrize("text", ["fast", "-1", "nan", "inf"])
def test_what_is_no_number_is_named(monkeypatch, text):
    monkeypatch.setenv("ZHANIAO_PACE", text)
    with pytest.raises(ImproperlyConfigured, match=f"ZHANIAO_PACE .* '{text}'"):
        variables.number("ZHANIAO_PACE", default=1)


def test_a_short_key_is_refused(monkeypatch):
    monkeypatch.setenv("ZHANIAO_SECRET_KEY", "change-me")
    with pytest.raises(ImproperlyConfigured, match="at least 50"):
        variables.secret("ZHANIAO_SECRET_KEY")


def test_redis_needs_postgres():
    assert parse_redis_url("", "") == ""
    with pytest.raises(ImproperlyConfigured, match="needs DATABASE_URL"):
        parse_redis_url("redis://cache", "")


@pytest.mark.parametrize("url", ["cache:6379", "redis://:secret/x@cache", "redis://:secret@a/b"])
def test_a_bad_redis_url_is_refused_without_showing_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        parse_redis_url(url, "postgres:///site")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "address"),
    [("", None), ("9100", ("127.0.0.1", 9100)), ("[::]:９１００", ("::", 9100))],
)
def test_metrics_are_off_or_on_loopback_unless_told_otherwise(monkeypatch, text, address):
    monkeypatch.setenv("ZHANIAO_METRICS", text)
    assert variables.address("ZHANIAO_METRICS") == address
