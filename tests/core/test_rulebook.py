from typing import get_args

from heartbreaker.rules.errors import Rule
from heartbreaker.rules.options import OPTIONS
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.seed_data.rulebook import rulebook
from tests import rules_doc
from tests.servers import ROOT


def paragraphs(ruleset):
    return [paragraph for section in rulebook(ruleset) for paragraph in section.paragraphs]


def test_every_refusal_has_a_section_to_link_to():
    assert [section.key for section in rulebook(Ruleset())] == list(get_args(Rule))


def test_every_option_stands_beside_its_rule():
    shown = {p.setting.key for p in paragraphs(Ruleset()) if p.setting}
    assert shown == {option.key for option in OPTIONS}


def test_a_campaigns_options_are_filled_in():
    [changed] = [
        p for p in paragraphs(Ruleset(foe_target=3)) if p.setting and not p.setting.is_default
    ]
    assert "succeeds on 3 or more" in changed.text
    assert (changed.source, changed.setting.value) == ("ruling", "Grim")


def test_the_manual_says_what_the_app_says():
    manual = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert [p.text for p in paragraphs(Ruleset()) if p.text not in manual] == []


def test_the_manuals_page_is_current():
    assert rules_doc.PAGE.read_text(encoding="utf-8") == rules_doc.page(), "Run `make rules-doc`."
