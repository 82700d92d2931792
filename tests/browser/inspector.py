"""Checks that a page is accessible, and that it fits a narrow phone in both languages."""

from axe_playwright_python.base import AXE_SCRIPT

NARROW = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
SERIOUS = """async () => {
  const isSerious = ({ impact }) => ["serious", "critical"].includes(impact);
  const minor = axe._audit.rules.filter((rule) => !isSerious(rule));
  const rules = Object.fromEntries(minor.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
TURN_TO = """async ([url, language]) => {
  const response = await fetch(url, { headers: { "Accept-Language": language } });
  const html = await response.text();
  document.open();
  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  history.replaceState(null, "", response.url);
  document.write(html);
  document.close();
  await loaded;
  return [response.url, document.documentElement.lang];
}"""


class Inspector:
    """Collects faults, and fails with them all at the end of its `with` block."""

    def __init__(self):
        self.faults = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert not self.faults, "\n".join(self.faults)

    def look(self, page, name):
        """At the page as it stands."""
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        self.faults += [f"{name}: {fault}" for fault in page.evaluate(SERIOUS)]
        self._measure(page, name)

    def visit(self, page, url=None):
        """Read a page in English and then in Chinese."""
        url = url or page.url
        if page.url == "about:blank":
            page.goto(url)
        page.set_viewport_size(NARROW["viewport"])
        _turn_to(page, url, "en")
        self._measure(page, f"{url} in English")
        _turn_to(page, url, "zh-hans")
        self.look(page, url)

    def _measure(self, page, name):
        if page.evaluate(OVERFLOWS):
            self.faults.append(f"{name} overflows")


def _turn_to(page, url, language):
    """Write it into the open window, where axe stays loaded: that halves the cost of a page."""
    assert page.evaluate(TURN_TO, [url, language]) == [url, language]
