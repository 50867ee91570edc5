"""Remakes the manual's pictures. With `all`, it shoots every screen into `build/screens/`.

After `all`, a width or a theme narrows it, and any other word picks screens by name.
"""

import os
import sys
from io import BytesIO
from itertools import cycle, product

import django
from django.core.management import call_command
from PIL import Image

from tests.servers import ROOT

WIDTHS, THEMES = ["320", "390", "768", "1440"], ["light", "dark"]


def for_the_manual(visit):
    from campaigns.models.heel import Heel

    gm, hero, story = _mid_conflict()
    campaign, game = gm.campaign_id, Heel.objects.get()
    player = {"phone": True, "device_scale_factor": 2}
    _save("table", [visit(gm, "table", campaign), visit(hero.owner, "table", campaign, **player)])
    _save("planner", [visit(gm, "story", story.pk)])
    pages = [("sheet", hero.pk), ("chronicle", campaign), ("heel_game", game.pk)]
    themes = ["light", "dark", "light"]
    _save(
        "phones",
        [
            visit(hero.owner, *p, color_scheme=t, **player)
            for p, t in zip(pages, themes, strict=True)
        ],
    )


def _mid_conflict():
    from campaigns import demo
    from campaigns.feed.commands import post_message
    from campaigns.models.story import Story
    from campaigns.stories.commands import stories
    from campaigns.table.commands import drawing, scenes, steps

    demo.install()
    story = Story.objects.get(status="draft")
    gm = story.campaign.members.first()
    steps.d6 = cycle([5, 2, 6, 4, 1, 4, 6, 3, 5]).__next__
    stories.start_story(actor=gm, story=story)
    conflict = scenes.play_scene(actor=gm, story=story)
    party = [contest.character for contest in conflict.contests.all()]
    hero = party[0]
    post_message(actor=hero.owner, text="Stand back. I have read about this.", character=hero.pk)
    for who in (hero, *party):
        box = next(trait.pk for trait in who.traits.all() if trait.checked < trait.boxes)
        drawing.draw(actor=who.owner, conflict=conflict, character=who.pk, trait=box)
    return gm, hero, story


def _save(name, pages, height=900, gap=24):
    """Side by side, at one height."""
    shots = [Image.open(BytesIO(page.screenshot())) for page in pages]
    shots = [shot.resize((shot.width * height // shot.height, height)) for shot in shots]
    sheet = Image.new("RGBA", (sum(shot.width + gap for shot in shots) - gap, height))
    left = 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + gap
    sheet.save(ROOT / f"docs/pictures/{name}.webp", quality=88)


def every_screen(visit, words):
    from tests.browser.screens import screens
    from tests.world import build_world

    widths, themes = ([each for each in kind if each in words] or kind for kind in (WIDTHS, THEMES))
    names, pages = set(words) - {*WIDTHS, *THEMES}, {}
    for name, who, path in screens(build_world()):
        if names and name not in names:
            continue
        page = pages[who] = pages.get(who) or visit(who)
        page.goto(path)
        for width, theme in product(widths, themes):
            page.set_viewport_size({"width": int(width), "height": 800})
            page.emulate_media(color_scheme=theme)
            page.screenshot(path=ROOT / f"build/screens/{name}-{width}-{theme}.png", full_page=True)


def main(words):
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.browser.launching import chromium
    from tests.browser.stage import LiveServer, Visitors

    (server := LiveServer()).start()
    with chromium() as browser:
        visit = Visitors(browser, server)
        every_screen(visit, words[1:]) if words[:1] == ["all"] else for_the_manual(visit)
    server.stop()


if __name__ == "__main__":
    main(sys.argv[1:])
