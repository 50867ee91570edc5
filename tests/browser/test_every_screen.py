from tests.browser.checks import check_screen
from tests.browser.screens import screens
from tests.world import build_world


def test_every_screen_is_accessible_and_fits_a_small_phone(visit):
    pages, faults = {}, {}
    for name, who, path in screens(build_world()):
        page = pages[who] = pages.get(who) or visit(who)
        page.goto(path)
        try:
            check_screen(page)
        except AssertionError as fault:
            faults[name] = str(fault)
            del pages[who]
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())
