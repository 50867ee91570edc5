"""What every screen must satisfy, and ways to use one as a person would."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import eventually

# The themes differ in colour alone, so the dark one needs only the rules that look at colour.
RULES = {
    "dark": ["color-contrast", "link-in-text-block"],
    "light": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
}
VIOLATIONS = """async (runOnly) => (await axe.run({ runOnly, resultTypes: ["violations"] }))
  .violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html, n.failureSummary]))"""
SMALL_TARGETS = """() => [...document.querySelectorAll(
    "button:not(.term), .button, summary, select, textarea, nav a, input:not([type=hidden])")]
  .filter((control) => control.checkVisibility())
  .map((control) => control.matches("[type=checkbox], [type=radio]")
    ? control.closest("label") ?? control : control)
  .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 120))"""


def check_screen(page):
    """Axe finds nothing in either theme; at 320 pixels all fits, and all can be tapped."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(Axe().axe_script)
    for theme, rules in RULES.items():
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        violations = page.evaluate(VIOLATIONS, rules)
        assert not violations, f"In the {theme} theme: {violations}"
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= 320, f"It scrolls sideways: {width} pixels wide."
    small = page.evaluate(SMALL_TARGETS)
    assert not small, f"Smaller than 44 pixels: {small}"
    page.set_viewport_size(size)


def wait_until_live(page):
    expect(page.locator("html")).to_have_attribute("data-connection", "live")


def until(page, is_so):
    """Playwright calls a route's handler only while it is waiting itself."""
    eventually(lambda: page.wait_for_timeout(20) or is_so(), 20)


def settle(page):
    """Waits until the last tap has been answered and shown."""
    expect(page.locator(".tapped")).to_have_count(0)


@contextmanager
def slow_answer(page, address, ask):
    """The server answers at once, and the page hears it after the block."""
    held = []
    page.route(address, lambda route: held.append((route, route.fetch())), times=1)
    ask()
    until(page, lambda: held)
    yield
    route, response = held[0]
    route.fulfill(response=response)


class Delayed:
    """The next request there waits on the way until it is let go."""

    def __init__(self, page, address):
        self.page, self.held = page, []
        page.route(address, lambda route: self.held.append(route), times=1)

    def let_go(self):
        until(self.page, lambda: self.held)
        with self.page.expect_response(self.held[0].request.url):
            self.held[0].continue_()


def reload_without_scripts(page):
    script = Delayed(page, "**/js/page.js")
    page.reload(wait_until="commit")
    page.wait_for_function("() => document.readyState !== 'loading'")
    until(page, lambda: script.held)
    return script


@contextmanager
def late_scripts(page):
    """The page is loaded again and drawn, and its modules come after the block."""
    script = reload_without_scripts(page)
    yield
    script.let_go()
    wait_until_live(page)


def middle(control):
    control.page.evaluate("document.fonts.ready")  # They move it.
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(page):
    """However slow this machine is, the next tap comes in the same instant as the next update."""
    page.evaluate("now => { performance.now = () => now }", page.evaluate("performance.now()"))


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def tab_to(control, most=300):
    """Reaches a control by the Tab key alone."""
    expect(control).to_be_visible()
    for _ in range(most):
        if control.evaluate("control => control === document.activeElement"):
            return control.page.keyboard
        control.page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {control}.")
