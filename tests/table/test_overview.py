"""What the table's screens are drawn from."""

from campaigns.models.prep import Allotment
from campaigns.models.story import Scene
from campaigns.stories.commands.casts import join_story
from campaigns.table.queries.overview import table
from tests.checks import queries_in
from tests.factories import CharacterFactory


def test_prep_is_the_gms_until_it_is_revealed(gm, owner, story, storman, ysolde):
    scene = Scene.objects.create(story=story, title="Xyzzy scene", notes="Xyzzy notes")
    story.encounters.filter(name="Dark Lore").update(scene=scene, title="Xyzzy", stones=3)
    Allotment.objects.create(scene=scene, character=ysolde, stones=9)
    (planned,) = table(gm).stories[0].scenes
    assert [(each.character, each.stones) for each in planned.against] == [
        (storman.pk, 3),
        (ysolde.pk, 4),
    ]
    assert "Xyzzy" not in repr(table(owner))
    Scene.objects.update(revealed=True)
    (shown,) = table(owner).stories[0].scenes
    assert (shown.title, shown.traits, shown.against) == ("Xyzzy scene", ["Dark Lore"], [])


def test_the_last_result_stays_on_show(gm, play, storman, ysolde):
    play.face(storman, 1)
    play.face(storman, 6)
    over = play.conflict
    now = play.open({ysolde: [1]})
    assert ([each.id for each in table(gm).conflicts], table(gm).last.id) == ([now.pk], over.pk)


def test_it_takes_as_many_queries_for_twice_the_table(gm, other, conflict, play, story, storman):
    def busy(character):
        Scene.objects.create(story=story)
        play.draw(character, "Bullied", 4)
        play.cast(character, "white", character)

    busy(storman)
    before = queries_in(lambda: table(gm))
    for newcomer in CharacterFactory.create_batch(2, owner=other):
        join_story(actor=gm, story=story, character=newcomer)
        play.open({newcomer: [4, 4]})
        busy(newcomer)
    assert queries_in(lambda: table(gm)) == before


def test_the_last_result_is_the_last_to_close(gm, play, storman, ysolde):
    slow = play.open({ysolde: [1]})
    play.face(storman, 1)
    play.conflict = slow
    play.void()
    assert table(gm).last.id == slow.pk


def test_a_great_many_boxes_are_still_no_certainty(conflict, play, storman):
    storman.traits.exclude(category="life").update(boxes=200)
    assert 0.999 < play.side(storman).chance < 1
