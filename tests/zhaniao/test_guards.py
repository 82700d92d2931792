import pytest

from zhaniao import variables
from zhaniao.guards import LocalProxy


@pytest.mark.parametrize(
    ("peer", "seen"),
    [
        ("172.29.71.5", "203.0.113.9"),
        ("::ffff:172.29.71.5", "203.0.113.9"),
        ("fd00::1", "203.0.113.9"),
        ("172.29.72.5", "172.29.72.5"),
        ("127.0.0.1", "127.0.0.1"),
    ],
)
async def test_only_the_named_proxies_speak_for_visitors(settings, monkeypatch, peer, seen):
    async def site(scope, receive, send):
        clients.append(scope["client"][0])

    monkeypatch.setenv("ZHANIAO_PROXIES", "172.29.71.0/24， FD00::1")
    settings.PROXIES, clients = variables.networks("ZHANIAO_PROXIES", default="127.0.0.1"), []
    headers = [(b"x-forwarded-for", b"198.51.100.1"), (b"x-forwarded-for", b"203.0.113.9")]
    await LocalProxy(site)({"type": "http", "client": (peer, 1), "headers": headers}, None, None)
    assert clients == [seen]
