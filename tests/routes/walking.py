"""Every route of the URL configuration, with an address and a sound request for it in the world."""

import json
import re
from dataclasses import MISSING, dataclass, fields
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver

from api.routing.endpoint import ENDPOINTS
from tests.factories import STORMAN_TEXT
from tests.pictures import picture


@dataclass(frozen=True)
class Way:
    """A method and an address. `on` is the model whose row the address names."""

    name: str
    method: str
    address: str
    on: Any = None
    body: Any = None
    also_posts: bool = False

    def __str__(self):
        return f"{self.method} /{self.address}"

    @property
    def is_api(self):
        return self.address.startswith("api/")


def _patterns(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        address = prefix + str(pattern.pattern)
        nested = isinstance(pattern, URLResolver)
        yield from _patterns(pattern, address) if nested else [(address, pattern)]


def _ways():
    patterns = dict(_patterns(get_resolver()))
    ways = [
        Way(
            pattern.name,
            view.methods[0],
            address,
            getattr(view, "on", None),
            also_posts="POST" in view.methods[1:],
        )
        for address, pattern in patterns.items()
        if hasattr(view := pattern.callback, "methods")
    ]
    ways += [
        Way(e.function.__name__, e.method.upper(), f"api/v1/{e.address}", e.on, e.types.get("body"))
        for e in ENDPOINTS
    ]
    # Whatever was added to the configuration by any other means.
    others = sorted(patterns.keys() - {way.address for way in ways})
    return ways + [Way(address, "GET", address) for address in others]


WAYS = _ways()


def usual_row(world, model):
    """Where a row can be somebody's, this one is `world.owner`'s."""
    if model.__name__ == "Invitation":
        return world.campaign.invitations.filter(kind="join").first()
    rows = vars(world).values()
    preferred = {"Membership": world.third, "Story": world.story, "Character": world.storman}
    return preferred.get(model.__name__) or next(row for row in rows if isinstance(row, model))


def path_to(way, world, row=None):
    pk = (row or usual_row(world, way.on)).pk if way.on else world.campaign.pk
    pk = world.strangers_token.pk if "tokens/" in way.address else pk
    parts = {"pk": pk, "account": 1, "name": "none"}
    if "code>" in way.address:
        kind = "table" if way.address.startswith("tv/") else "join"
        codes = world.campaign.invitations.filter(kind=kind).values_list("code", flat=True)
        parts["code"] = codes.first() or "none"
    parts |= getattr(world, "parts", {})
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(parts[part[1]]), way.address)


def usual_values(world):
    """A value for each name of field, good enough for any request to reach its command."""
    storman = world.storman.pk
    return {
        **dict.fromkeys(["name", "title", "text", "persona", "epitaph", "username"], "Word"),
        **dict.fromkeys(["password", "new_password"], "a long enough password"),
        **dict.fromkeys(
            ["approve", "confirm", "active", "open_registration", "private_webhooks"], True
        ),
        **dict.fromkeys(["stones", "number", "slip", "of", "event"], 1),
        "character": storman,
        "target": world.ysolde.pk,
        "trait": world.trait.pk,
        "entry": world.entry.pk,
        "showing": True,
        "at": world.campaign.next_evening.isoformat(),
        "discord_id": "",
        "member": world.third.pk,
        "encounters": [world.encounter.pk],
        "against": [{"character": world.bjorn.pk}],
        "sheet": STORMAN_TEXT,
        "category": "profession",
        "source": world.campaign.pk,
        "deed": "cruel",
        "question": "Is the door locked?",
        "why": "Word",
        "role": "hero",
        "part": "opening",
        "tokens": [1, 0],
        "slips": [],
        "url": "https://receiver.test/",
    }


SPECIAL = {
    "cast_from_hand": {"kind": "black"},
    "spend_reward": {"kind": "heal"},
    "change_member": {"role": "spectator"},
    "invite": {"role": "player"},
    "add_webhook": {"format": "json"},
    "add_prompt": {"suits": "profession:any"},
    "take_ready_made": {"character": "oshu"},
    "start_heel": {"mode": "computer"},
    "start_interlude": {"mode": "computer", "character": None},
    "write_entry": {"kind": "note", "trait": None},
    "set_options": {"option": "dice", "dice": "typed"},
    "edit_entry": {"kind": "note"},
}


def request(client, way, world, path, query=None, given=None):
    """`given` are values in place of the usual ones, and `file` among them is what is uploaded."""
    if way.method == "GET":
        return client.get(path, query or given)
    special = SPECIAL.get(way.name, {}) | (given or {})
    values = {**usual_values(world), **special}
    if not way.is_api:
        form = {name: value for name, value in values.items() if value and name != "against"}
        form |= {"tokens": 1, "image": SimpleUploadedFile("a.png", picture())}
        form["file"] = SimpleUploadedFile("a.json", values.get("file", b"{}"))
        return client.post(path, form, headers={"HX-Request": "true"})
    if (way.method == "PUT" and not way.body) or way.name == "show_picture":
        return client.generic(way.method, path, picture(), content_type="image/png")
    wanted = [f.name for f in fields(way.body) if _is_needed(f, special)] if way.body else []
    body = values.get("file") or json.dumps({name: values[name] for name in wanted})
    return client.generic(way.method, path, body, content_type="application/json")


def _is_needed(field, special):
    return field.name in special or field.default is field.default_factory is MISSING
