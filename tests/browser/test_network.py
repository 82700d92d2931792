"""A table that may be out of date never passes for a live one."""

from playwright.sync_api import expect

from benchmarks.rig.faults import disk_full
from tests.browser.conftest import UNPAUSED
from tests.browser.pages import CALM, Site, TablePage
from tests.browser.test_controls import IN_TURN
from tests.clients import eventually
from tests.games.deals import CLAIMS

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def test_silence_sleep_a_pause_and_refusals_each_stop_the_table_until_the_next_view(stage):
    table = stage(IN_TURN, newcomer=True, **CALM)
    table.page.clock.install()
    table.page.reload()
    table.wait_until("live")
    for trouble in silence, pause, refusals, long_sleep:
        trouble(table, table.page.clock)


def silence(table, clock):
    table.answers_pings = False
    clock.fast_forward(5000)
    table.wait_until("doubted")
    table.send({"type": "pong"})
    table.wait_until("live")

    first, table.view = table.socket, {"type": "pong"}
    clock.fast_forward(5000)
    table.wait_until("doubted")
    clock.fast_forward(4000)
    table.wait_until("lost")
    while table.socket is first:
        clock.fast_forward(500)
    table.show(IN_TURN)
    table.wait_until("live")
    table.answers_pings = True


def pause(table, clock):
    countdown = table.page.locator(".countdown")
    for message in {"type": "paused"}, {"type": "error", "code": "paused", "detail": ""}:
        table.discard("七万")
        table.send(message)
        expect(table.page.get_by_text("服务器暂时无法保存")).to_be_visible()
        expect(table.river).to_have_count(0)
        stopped_at = countdown.inner_text()
        clock.fast_forward(3000)
        table.send({"type": "pong"})
        assert countdown.inner_text() == stopped_at
        assert table.page.evaluate("document.querySelector('.play').inert")
        table.show(IN_TURN)
    assert table.actions() == ["discard 7m"] * 2


def refusals(table, clock):
    table.refusals = 12
    table.socket.close()
    eventually(lambda: clock.fast_forward(5000) or not table.refusals)
    clock.fast_forward(5000)
    table.wait_until("live")


def long_sleep(table, clock):
    """On a locked phone the date moves on and timers do not."""
    table.view = {"type": "pong"}
    clock.set_system_time("2100-01-01")
    assert table.page.evaluate(f"{WAKE}, document.querySelector('.play').inert")


def test_going_offline_and_online_keeps_the_hand(shared_site, visitors):
    shared_site.stack(**CLAIMS)
    table = TablePage(visitors.new_page(**CALM)).practise(shared_site, "hunan")
    expect(table.tiles).to_have_count(14)
    hand = table.hand()
    table.page.context.set_offline(True)
    expect(table.page.get_by_text("正在重新连接")).to_be_visible()
    table.page.context.set_offline(False)
    table.wait_until("live")
    assert table.hand() == hand
    table.discard("九万")
    shared_site.wait_for("SELECT 1 FROM tables_journalentry WHERE text = 'discard 9m'")
    visitors.excuse("ERR_INTERNET_DISCONNECTED")


def test_the_hand_goes_on_by_itself_after_a_full_disk_and_after_a_kill(serve, visitors):
    site = Site(server := serve(**UNPAUSED))
    site.stack(**CLAIMS)
    table = TablePage(visitors.new_page(**CALM)).practise(site, "hunan")
    expect(table.tiles).to_have_count(14)
    hand = table.hand()
    with disk_full(server.process.pid):
        expect(table.page.get_by_text("服务器暂时无法保存")).to_be_visible()
    table.wait_until("live")
    server.kill()
    table.wait_until("lost")
    serve(data_dir=server.data_dir, port=server.port, **UNPAUSED)
    table.wait_until("live")
    assert table.hand() == hand
    table.discard("九万")
    site.wait_for("SELECT 1 FROM tables_journalentry WHERE text = 'discard 9m'")
    for while_it_was_down in "net::ERR_", "htmx:":
        visitors.excuse(while_it_was_down)
