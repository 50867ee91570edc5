"""The evening that the demo's party has behind it."""

from typing import Any

from campaigns.chronicle import commands as chronicle
from campaigns.demo.party import Party
from campaigns.feed.commands import post_message
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, RolledDie
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.commands import endings, scenes, stories
from campaigns.table.commands import casting, drawing, opening, resolving, sessions
from characters.commands.spending import spend_reward
from heartbreaker.rules.conflict import Roll
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.rewards import Order
from heartbreaker.rules.sheet import Category


def frame(gm: Membership, party: Party, told: dict[str, Any]) -> Story:
    words = {part: told[part] for part in ("title", "setting", "premise")}
    return stories.frame_story(actor=gm, characters=[each.pk for each in party.values()], **words)


def play(gm: Membership, party: Party, told: dict[str, Any]) -> None:
    story = frame(gm, party, told)
    stories.start_story(actor=gm, story=story)
    evening = sessions.open_session(actor=gm, characters=[each.pk for each in party.values()])
    for scene in told["conflicts"]:
        _fight(gm, party, _open(gm, party, story, scene), scene)
    ending = {"narration": told["ending"], "villain": told["villain"], "fate": Plot.Fate.DEFEATED}
    endings.end_story(actor=gm, story=story, confirm_unplayed=True, **ending)
    chronicle.add_recollection(actor=party["Ysolde"].owner, text=told["recollection"])
    for purchase in told["purchases"]:
        buyer = party[purchase["by"]]
        spend_reward(actor=buyer.owner, character=buyer, order=_order(**purchase["order"]))
    sessions.end_session(actor=gm, session=evening, narration=told["parting"])


def _open(gm: Membership, party: Party, story: Story, scene: dict[str, Any]) -> Conflict:
    encounters = [
        story.encounters.get(character=party[name], name=trait).pk
        for name, traits in scene["encounters"].items()
        for trait in traits
    ]
    against = [
        opening.Opposition(party[name].pk, len(faces), faces)
        for name, faces in scene["against"].items()
    ]
    shown = scenes.add_scene(
        actor=gm, story=story, title=scene["title"], notes=scene["read"], encounters=encounters
    )
    scenes.reveal_scene(actor=gm, scene=shown)
    words = {part: scene[part] for part in ("title", "foe", "stakes")}
    return opening.open_conflict(
        actor=gm, story=story, against=against, encounters=encounters, **words
    )


def _fight(gm: Membership, party: Party, conflict: Conflict, scene: dict[str, Any]) -> None:
    for act in scene["acts"]:
        if "says" in act:
            _say(gm, party, act)
        else:
            (_draw if "draws" in act else _cast)(party, conflict, act)
    for name in scene["against"]:
        drawing.stand(actor=party[name].owner, conflict=conflict, character=party[name].pk)
    resolving.resolve(actor=gm, conflict=conflict, narration=scene.get("narration", ""))


def _say(gm: Membership, party: Party, act: dict[str, Any]) -> None:
    if who := party.get(act["by"]):
        post_message(actor=who.owner, text=act["says"], character=who.pk)
    else:
        post_message(actor=gm, text=act["says"], speaker=act["by"])


def _draw(party: Party, conflict: Conflict, act: dict[str, Any]) -> None:
    who = party[act["by"]]
    drawing.draw(
        actor=who.owner,
        conflict=conflict,
        character=who.pk,
        trait=who.traits.get(name=act["draws"]).pk,
        die=act["face"],
        why=act.get("why", ""),
    )


def _cast(party: Party, conflict: Conflict, act: dict[str, Any]) -> None:
    who, target = party[act["by"]], party[act["on"]]
    own = RolledDie.objects.filter(contest__conflict=conflict, contest__character=target)
    casting.cast(
        actor=who.owner,
        conflict=conflict,
        character=who.pk,
        target=target.pk,
        kind=Token(act["casts"]),
        replace=own.get(roll=Roll.OWN, face=act["replaces"]).pk if "replaces" in act else None,
        die=act.get("face"),
    )


def _order(category: str = "", traits: Any = (), **rest: Any) -> Order:
    shares = tuple((name, boxes) for name, boxes in traits)
    return Order(category=Category(category) if category else None, traits=shares, **rest)
