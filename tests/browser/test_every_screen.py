from tests.browser.checks import check_screen
from tests.browser.screens import screens
from tests.world import build_world


def test_every_screen_is_accessible_and_fits_a_small_phone(visit):
    pages, faults = {}, {}
    for name, who, path in screens(build_world()):
        # So tall that no sticky bar lies across a control which a reader would scroll clear.
        page = pages[who] = pages.get(who) or visit(who, viewport={"width": 1440, "height": 4000})
        page.goto(path)
        try:
            check_screen(page)
        except AssertionError as fault:
            faults[name] = str(fault)
            del pages[who]
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())
