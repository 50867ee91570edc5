"""Every fault of a sheet's form, or a purchase's, is told at once and names its own field."""

import re

import pytest

from characters.commands.storing import pay
from characters.models import Character
from characters.queries.versions import version_of
from characters.views.sheet_form import sealed
from tests.characters.test_creation_pages import rows
from tests.clients import Pages

LIFE = ("life", "Life", 4)


def faults(response, status=400):
    assert response.status_code == status
    found = re.findall(r'data-code="(\w+)"\s+data-field="(.+?)"', response.text)
    return {field: code for code, field in found}


def test_the_builder_tells_every_fault_at_once(owner, campaign):
    typed = rows(
        ("knowledge", "Rivers", 0),
        ("knowledge", " ", 999),
        ("knowledge", "rivers", "two"),
        ("profession", "Rivers", 1),
        ("profession", "x" * 201, 201),
        LIFE,
    )
    response = Pages(owner).act("build_character", campaign.pk, good=-1, evil="x", **typed)
    assert faults(response) == {
        "name": "required",
        "good": "bad_ratings",
        "evil": "invalid",
        "row_boxes[0]": "bad_boxes",
        "row_name[2]": "named_twice",
        "row_boxes[2]": "invalid",
        "row_name[4]": "too_long",
        "row_boxes[4]": "bad_boxes",
    }
    assert not Character.objects.exists()


def test_a_correction_tells_every_fault_at_once(gm, storman, campaign):
    before = version_of(storman, campaign.rules)
    typed = rows(
        ("knowledge", "Rivers", 2),
        LIFE,
        *[("item", "Axe", 0), ("treasure", "Keen", 1), ("treasure", "keen", 1)],
        *[("item", "", 0), ("treasure", "Keen", 1)],
        ("item", "Rope", 0),
    )
    typed["row_checked"] = [3, 4, *[0] * 6]
    numbers = {"good": 10, "evil": 31, "rewards": -1, "burden": -1}
    words = {"base": sealed(before), "name": "Storman", "reason": "x" * 501, "notes": "\0"}
    assert faults(Pages(gm).act("save_correction", storman.pk, **typed, **numbers, **words)) == {
        "reason": "too_long",
        "notes": "bad_text",
        "evil": "bad_ratings",
        "rewards": "bad_rewards",
        "burden": "bad_burden",
        "row_checked[0]": "bad_checked",
        "row_checked[1]": "no_life_left",
        "row_name[4]": "named_twice",
        "row_name[5]": "required",
        "row_name[7]": "empty_item",
    }
    assert version_of(Character.objects.get(), campaign.rules) == before


def test_the_page_loses_no_trait_to_a_name_left_blank(owner, storman, campaign):
    typed = rows(("knowledge", "", 1), LIFE) | {"name": "Storman", "good": ""}
    typed["row_id"] = [storman.traits.get(name=name).pk for name in ("Dark Lore", "Life")]
    typed["base"] = sealed(version_of(storman, campaign.rules))
    response = Pages(owner).act("save_edit", storman.pk, no_blanks=1, **typed)
    assert faults(response) == {"good": "required", "row_name[0]": "required"}
    assert Pages(owner).act("save_edit", storman.pk, **typed).status_code == 200
    assert storman.traits.count() == 1


@pytest.mark.parametrize(
    ("order", "status", "found"),
    [
        (
            {"kind": "new_item", "share": ["Keen", "x" * 201, "\0"]},
            400,
            {"name": "required", "share[1]": "too_long", "share[2]": "bad_text"},
        ),
        (
            {"kind": "new_item", "share": ["", " "], "no_blanks": 1},
            400,
            {"name": "required", "share[0]": "required"},
        ),
        ({"kind": "new_item", "name": "Axe", "share": [""]}, 409, {"share": "wrong_boxes"}),
        (
            {"kind": "new_trait", "name": "dark lore", "category": "knowledge"},
            409,
            {"name": "has_trait"},
        ),
    ],
)
def test_a_purchase_lays_its_faults_beside_their_fields(owner, storman, order, status, found):
    pay(storman, 1, "A gift")
    storman.save()
    assert faults(Pages(owner).act("spend_reward", storman.pk, **order), status) == found


def test_the_page_drops_no_boxes_given_to_a_row_without_a_name(owner, campaign):
    typed = rows(("knowledge", "", 1), ("knowledge", "", 3), LIFE)
    response = Pages(owner).act("build_character", campaign.pk, name="Al", no_blanks=1, **typed)
    assert faults(response) == {"row_name[1]": "required"}
