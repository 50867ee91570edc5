"""A full table in eight real browsers: how long from a tap until the last has drawn its die."""

from tests.browser.launching import chromium

PHONE = {"width": 390, "height": 844}
SIZES = {"gm": {"width": 1366, "height": 768}, "tv": {"width": 1920, "height": 1080}}
WARM_UP = 3
# Resolves in the frame that first shows one more die.
WATCH = """() => {
  const dice = () => document.querySelectorAll("main .die").length, before = dice();
  window.landed = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (dice() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(Date.now()));
  }).observe(document.querySelector("main"), { childList: true, subtree: true }));
}"""
TAP = """() => {
  const tapped = Date.now();
  document.querySelector(".turn button.trait:enabled").click();
  return tapped;
}"""


def times_to_show(url, table, draws):
    """In milliseconds."""
    with chromium() as browser:
        pages = [_open(browser, url, screen) for screen in table["screens"]]
        return [_draw(pages, pages[1 + turn % 6]) for turn in range(WARM_UP + draws)][WARM_UP:]


def _open(browser, url, screen):
    size = PHONE if screen.get("character") else SIZES["gm" if "cookie" in screen else "tv"]
    context = browser.new_context(viewport=size)
    pairs = (pair.split("=") for pair in screen.get("cookie", "").split("; ") if pair)
    context.add_cookies([{"name": name, "value": value, "url": url} for name, value in pairs])
    page = context.new_page()
    page.goto(url + screen["page"])
    page.wait_for_selector("html[data-connection=live]")
    return page


def _draw(pages, player):
    for page in pages:
        page.evaluate(WATCH)
    tapped = player.evaluate(TAP)
    shown = max(page.evaluate("landed") for page in pages)
    # Until the dice lie still, so that no draw pays for the one before it.
    player.wait_for_timeout(700)
    return shown - tapped
