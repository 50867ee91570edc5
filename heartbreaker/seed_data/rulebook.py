"""The rules reference: `seeds/rulebook.toml`, with a campaign's options filled in."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from heartbreaker.resources import SEEDS
from heartbreaker.rules.option_kinds import Option
from heartbreaker.rules.options import OPTIONS
from heartbreaker.rules.ruleset import Ruleset


@dataclass(frozen=True)
class RuleSetting:
    key: str
    label: str
    value: str
    is_default: bool


@dataclass(frozen=True)
class RuleText:
    source: Literal["game", "ruling"]
    text: str
    setting: RuleSetting | None


@dataclass(frozen=True)
class RuleSection:
    key: str
    title: str
    summary: str
    paragraphs: list[RuleText]


def rulebook(ruleset: Ruleset) -> list[RuleSection]:
    return [
        RuleSection(key, part["title"], part["summary"], _paragraphs(part["rules"], ruleset))
        for key, part in _seed().items()
    ]


def settings_of(ruleset: Ruleset) -> dict[str, RuleSetting]:
    return {option.key: _setting(option, ruleset) for option in OPTIONS}


def _setting(option: Option, ruleset: Ruleset) -> RuleSetting:
    value = option.describe(ruleset)
    return RuleSetting(option.key, option.label, value, value == option.describe(Ruleset()))


def _paragraphs(rules: list[dict[str, str]], ruleset: Ruleset) -> list[RuleText]:
    settings = settings_of(ruleset)
    return [
        RuleText(
            source="game" if "game" in rule else "ruling",
            text=(rule.get("game") or rule["ruling"]).format(**ruleset.dump()),
            setting=settings.get(rule.get("option", "")),
        )
        for rule in rules
    ]


@cache
def _seed() -> dict[str, Any]:
    return tomllib.loads((SEEDS / "rulebook.toml").read_text(encoding="utf-8"))
