"""The site and its table as a player meets them, in Chinese."""

import re
from dataclasses import asdict
from urllib.parse import urljoin

from playwright.sync_api import expect

from games.mahjong.variants import rules_for
from tests import rigged
from tests.clients import eventually, query

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
CALM = PHONE | {"reduced_motion": "reduce"}  # far less to paint, and no birds to wait for
HOME_NAME = "mahjong.test"  # a name for the server that is no secure context
PATIENCE_MS = 30_000  # only a failing test waits this long
expect.set_options(timeout=PATIENCE_MS)


class Site:
    def __init__(self, server):
        self.server = server
        self.url = server.url

    def query(self, sql, *values):
        return query(self.server, sql, *values)

    def wait_for(self, sql, *values):
        return eventually(lambda: self.query(sql, *values))

    def set_rooms(self, **columns):
        for column, value in columns.items():
            self.query(f"UPDATE rooms_room SET {column} = ?", value)

    def stack(self, **deal):
        rigged.stack(self.server, **deal)


class Visitors:
    """Browsers that share nothing, and the errors in their pages."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        self.check()

    def check(self):
        errors, self.errors = self.errors, []
        assert not errors, errors

    def excuse(self, text):
        self.errors = [error for error in self.errors if text not in str(error)]

    def new_page(self, **options):
        defaults = {"locale": "zh-CN", "service_workers": "block"}
        context = self._browser.new_context(**defaults | options)
        self._contexts.append(context)
        context.on("weberror", lambda failure: self.errors.append(failure.error))
        # Chromium reports a CSP violation as a console error.
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return context.new_page()


class TablePage:
    def __init__(self, page):
        self.page = page
        self.tiles = page.locator(".concealed button")
        self.playable = page.locator(".concealed [data-discard]")
        self.claims = page.locator(".claims button")
        self.river = page.locator(".river.me .tile")
        self.sheet = page.locator(".sheet")

    def quick_start(self, site, variant="zhuanzhuan"):
        self.page.goto(f"{site.url}/?variant={variant}")
        self.page.locator("button.quick").click()
        return self

    def queue(self, site, variant="zhuanzhuan"):
        """Ask for a gold table behind the page's back, and return its address."""
        self.post(f"{site.url}/play/", variant=variant)
        return eventually(lambda: self.seat(site))

    def seat(self, site):
        """The address of this player's table, if they have one."""
        path = self.page.request.get(f"{site.url}/play/", max_redirects=0).headers.get("location")
        return site.url + path if path and path.startswith("/tables/") else None

    def practise(self, site, variant="zhuanzhuan"):
        """Straight to a practice table, without drawing the lobby."""
        self.page.goto(self.post(f"{site.url}/practice/?variant={variant}"))
        return self

    def open_room(self, site):
        """The link to a new Xiangyin room for two."""
        terms = {"size": 2, "hands": 8, "timer": 0, "allows_watching": False}
        terms |= asdict(rules_for("xiangyin", {}))
        return self.post(f"{site.url}/friends/new/?variant=xiangyin", **terms)

    def start_match(self, link, friend):
        friend.post(link)
        for table in self, friend:
            table.get_ready(link)
        for table in self, friend:
            table.page.goto(link)
        for table in self, friend:
            table.wait_until("live")

    def get_ready(self, link):
        path = re.search(r"/friends/\d+/ready/", self.page.request.get(link).text())[0]
        self.post(urljoin(link, path), yes="on")

    def post(self, url, **fields):
        """Submit a form behind the page's back, and return where it leads."""
        if not self._csrf_token():
            self.page.request.get(urljoin(url, "/friends/join/"))
        fields["csrfmiddlewaretoken"] = self._csrf_token()
        form = {name: str(value) for name, value in fields.items()}
        response = self.page.request.post(url, form=form, max_redirects=0)
        return urljoin(url, response.headers["location"])

    def _csrf_token(self):
        cookies = self.page.context.cookies()
        return next((each["value"] for each in cookies if each["name"] == "csrftoken"), None)

    def switch(self, setting):
        self.page.locator("[data-command=menu]:visible").click()
        self.page.locator(f".settings [name={setting}]").click()
        self.page.keyboard.press("Escape")

    def wait_until(self, connection):
        expect(self.page.locator(".stage")).to_have_attribute("data-connection", connection)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def tile(self, name):
        return self.tiles.and_(self.button(name)).last

    def discard(self, name):
        tile = self.playable.and_(self.button(name)).last
        tile.click()
        tile.click()

    def hand(self):
        return self.tiles.evaluate_all("tiles => tiles.map(tile => tile.ariaLabel)")

    def step(self):
        """Answer an open decision as auto play would, and say whether there was one."""
        buttons = self.page.locator(".pick.pass, .claim.win, .claim.pass")
        if not self.page.locator(
            ".table:not(.is-answered)", has=buttons.or_(self.playable)
        ).count():
            return False
        if buttons.count():
            buttons.first.click()
        else:
            self.playable.last.dblclick()
        return True

    def result(self):
        """Each player's gain on the result sheet, by seat."""
        expect(self.sheet).to_be_visible()
        return [number(text) for text in self.page.locator(".totals strong").all_inner_texts()]

    def go_to_lobby(self):
        self.sheet.get_by_role("link", name="回大厅").click()
        expect(self.page.locator("button.quick")).to_be_visible()

    def gold_in_lobby(self):
        return number(self.page.locator(".account .coin").inner_text())


def play_out(*tables):
    """Click through the rest of the hand at each of these tables."""
    for _ in range(PATIENCE_MS // 20):
        if all(table.sheet.is_visible() for table in tables):
            return
        if not sum(table.step() for table in tables):
            tables[0].page.wait_for_timeout(20)
    raise AssertionError("The hand did not end.")


def number(text):
    return int(text.replace(",", "").replace("−", "-"))
