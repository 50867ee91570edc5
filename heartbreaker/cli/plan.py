"""`heartbreaker plan`: a story's plan from files of sheets, with no database."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

import click

from heartbreaker.cli.draft import as_markdown
from heartbreaker.rules import notation, planner
from heartbreaker.rules.budget import budget_warnings
from heartbreaker.rules.categories import adding
from heartbreaker.rules.errors import Problem
from heartbreaker.rules.notation import Reading
from heartbreaker.rules.notation.faults import UnknownCategory
from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.kinds import Danger, StoryKind
from heartbreaker.rules.prep.one_shot import draft_one_shot
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import prose
from heartbreaker.rules.wording import counted
from heartbreaker.seed_data.stories import storybook


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option("--treasure-in-plan", is_flag=True, help="Count the traits of Treasure too.")
@click.option(
    "--category",
    "own",
    metavar="NAME",
    multiple=True,
    help="Accept this category too. May be repeated.",
)
@click.option("--draft", "premise", metavar="PREMISE", help="Draft the story, as Markdown.")
@click.option("--setting", default="", help="Where the drafted story happens.")
@click.option("--kind", type=click.Choice([*map(str, StoryKind)]), help="Instead of a guess.")
@click.option("--danger", type=click.Choice([*map(str, Danger)]), default="fair", show_default=True)
@click.option("--seed", type=int, default=1, help="Another number gives another draft.")
def plan(
    files: tuple[BinaryIO, ...],
    as_json: bool,
    treasure_in_plan: bool,
    own: tuple[str, ...] = (),
    premise: str | None = None,
    **drafting: Any,
) -> None:
    """Plan a story from character sheets. A FILE of - is standard input."""
    ruleset = _with_categories(Ruleset(treasure_in_plan=treasure_in_plan), own)
    party = [reading for file in files for reading in _read(file, ruleset)]
    if premise is not None and as_json:
        raise click.UsageError("--draft prints Markdown, so it cannot go with --json.")
    if premise is not None:
        click.echo(_draft(party, ruleset, premise, **drafting))
    elif as_json:
        click.echo(json.dumps(_data(party, ruleset), indent=2))
    else:
        click.echo("\n".join(_table(party, ruleset)))


def _draft(
    party: list[Reading],
    ruleset: Ruleset,
    premise: str,
    *,
    setting: str,
    kind: str | None,
    danger: str,
    seed: int,
) -> str:
    try:
        frame = Frame("", prose(setting, "setting"), prose(premise, "premise"))
        story = draft_one_shot(
            *([each.sheet for each in party], frame, ruleset, storybook()),
            danger=Danger(danger),
            seed=seed,
            typed={"kind": kind} if kind else {},
        )
    except Problem as problem:
        raise click.ClickException(problem.detail) from problem
    return as_markdown(story, frame)


def _with_categories(ruleset: Ruleset, names: tuple[str, ...]) -> Ruleset:
    try:
        return adding(ruleset, names)
    except Problem as problem:
        raise click.BadParameter(problem.detail, param_hint="--category") from problem


def _read(file: BinaryIO, ruleset: Ruleset) -> list[Reading]:
    name = getattr(file, "name", "<stdin>")
    try:
        return notation.read(notation.decode(file.read(notation.MAX_BYTES + 1)), ruleset.categories)
    except (Problem, OSError) as problem:
        unknown = isinstance(problem, UnknownCategory)
        advice = " Or accept it with --category." if unknown else ""
        raise click.ClickException(f"{click.format_filename(name)}: {problem}{advice}") from problem


def _warnings(reading: Reading, ruleset: Ruleset) -> list[str]:
    """A category that the command line adds has no budget to depart from."""
    usual = tuple(trait for trait in reading.sheet.traits if isinstance(trait.category, Category))
    return [*reading.warnings, *budget_warnings(replace(reading.sheet, traits=usual), ruleset)]


def _data(party: list[Reading], ruleset: Ruleset) -> dict[str, Any]:
    return {
        "pool": sum(planner.stones(each.sheet, ruleset) for each in party),
        "characters": [
            {
                "name": each.sheet.name,
                "stones": planner.stones(each.sheet, ruleset),
                "cap": planner.cap(each.sheet),
                "warnings": _warnings(each, ruleset),
                "titles": each.titles,
            }
            for each in party
        ],
        "encounters": [
            {
                "character": each.sheet.name,
                "category": trait.category,
                "trait": trait.name,
                "boxes": trait.boxes,
            }
            for each in party
            for trait in planner.required_encounters(each.sheet, ruleset)
        ],
    }


def _table(party: list[Reading], ruleset: Ruleset) -> Iterator[str]:
    pool: list[int] = []
    for each in party:
        traits = planner.required_encounters(each.sheet, ruleset)
        boxes = [trait.boxes for trait in traits]
        pool += boxes
        yield click.style(each.sheet.name, bold=True)
        for trait in traits:
            category = ruleset.category_name(trait.category)
            yield f"  {counted(trait.boxes, 'box'):>9}  {category:<17}  {trait.title}"
        yield f"  {_summary(boxes)}, cap {planner.cap(each.sheet)}"
        yield from (f"  Warning: {warning}" for warning in _warnings(each, ruleset))
        yield ""
    yield click.style(f"The story: {_summary(pool)}", bold=True)


def _summary(boxes: list[int]) -> str:
    stones = f"{counted(sum(boxes), 'stone')} ({planner.arithmetic(boxes)})"
    return f"{counted(len(boxes), 'encounter')}, {stones}"
