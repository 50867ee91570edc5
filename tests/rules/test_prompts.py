from collections import Counter

import pytest

from heartbreaker.rules.prep.decks import Dealer
from heartbreaker.rules.prep.prompts import Backdrop, Prompt, Slant, Subject, check_prompt, word
from heartbreaker.rules.prep.seed_data import read_stock
from heartbreaker.rules.sheet import Category, Tag
from tests.rules.parties import SALT, stock
from tests.rules.refusals import problem

TIE = "Tie it to the plot: “{premise}”."


def own(key, slant=Slant.ANY, topic="connections"):
    return Prompt(key, topic, slant, key, "")


def keys(prompts):
    return [prompt.key for prompt in prompts]


@pytest.mark.parametrize("category", Category)
def test_every_category_has_twenty_prompts_for_any_trait(category):
    prompts = [prompt for prompt in stock() if prompt.topic == category]
    assert sum(prompt.slant is Slant.ANY for prompt in prompts) >= 20
    for prompt in prompts:
        check_prompt(category, prompt.slant, prompt.text)
        assert "{who}" in prompt.text
        assert "{trait}" in prompt.text or category is Category.LIFE
        assert "{setting}" in prompt.text or "{premise}" in prompt.text


def test_a_scenes_frame_is_narration_that_the_table_can_read():
    frames = [prompt.text for prompt in stock() if prompt.topic not in list(Category)]
    assert frames
    assert not [text for text in frames if "the setting" in text or "the plot" in text]


def test_no_two_stock_prompts_share_a_key_or_an_opening():
    assert len(set(keys(stock()))) == len(stock())
    assert len({prompt.text[:50] for prompt in stock()}) == len(stock())


@pytest.mark.parametrize("backdrop", [SALT, Backdrop()])
def test_every_stock_prompt_is_filled_in(backdrop):
    blanks = Subject("龍", Category.TREASURE, "D&D / Achilles’ <b>", item="---").blanks
    for prompt in stock():
        text = word(prompt.text, blanks, backdrop)
        assert not any(left in text for left in ("{", "“”", "“the premise”", "“the setting”"))


@pytest.mark.parametrize(
    ("trait", "slant", "name"),
    [
        ("The Grey Abbot (Enemy)", "enemy", "The Grey Abbot"),
        ("The Company (RIVALS)", "enemy", "The Company"),
        ("Ida (old friend, now foe)", "enemy", "Ida"),
        ("Tam (the Elder) (Ally)", "ally", "Tam (the Elder)"),
        ("Old Ketta (Mother)", "ally", "Old Ketta"),
        ("Ida (former friend)", "any", "Ida"),
        ("The Mere (Creditor)", "any", "The Mere"),
        ("Crale (Poisoner)", "any", "Crale"),
        ("Enemy of the State", "any", "Enemy of the State"),
    ],
)
def test_a_connection_says_in_brackets_what_it_is(trait, slant, name):
    subject = Subject("Ann", Category.CONNECTIONS, trait)
    assert (subject.slant, subject.blanks["trait"]) == (slant, name)


def test_brackets_mean_nothing_outside_connections_and_a_tag_is_a_slant():
    lore = Subject("Ann", Category.KNOWLEDGE, "Know Thy (Enemy)")
    assert (lore.slant, lore.blanks["trait"]) == ("any", "Know Thy (Enemy)")
    assert Subject("Ann", Category.PERSONALITY, "Proud", Tag.WEAKNESS).slant is Slant.WEAKNESS


def test_braces_in_a_name_stay_text():
    blanks = Subject("{trait}", Category.TREASURE, r"\1 {x}", item="Lamp").blanks
    assert word("{who}: {trait}, {item}", blanks, SALT) == r"{trait}: \1 {x}, Lamp"


@pytest.mark.parametrize(
    ("premise", "quoted"),
    [
        ("The tide  is out.\nMore.", ": “The tide is out”."),
        ("Who did it?", ": “Who did it?”"),
        ("", "."),
        ("x" * 140, f": “{'x' * 140}”."),
        ("x" * 141, f": “{'x' * 140}…”"),
        ("One. Two. " + "long " * 40, ": “One. Two”."),
        ("long " * 40, f": “{' '.join(['long'] * 28)}…”"),
    ],
)
def test_a_premise_is_quoted_briefly(premise, quoted):
    assert word(TIE, {}, Backdrop(premise=premise)) == f"Tie it to the plot{quoted}"


def test_a_missing_setting_is_named_in_general():
    assert word("Deep in {setting}", {}, Backdrop()) == "Deep in the setting"


def test_a_campaigns_prompt_is_checked():
    assert problem(check_prompt, Category.LIFE, Slant.ALLY, "") == (
        *(400, "bad_slant", "No trait of Life is marked as Ally.", None, "slant"),
    )
    assert problem(check_prompt, Category.LIFE, Slant.ANY, "{who} {item}") == (
        *(400, "unknown_blank"),
        "{item} is not one of {who}, {trait}, {setting}, {premise}, {villain}, {servants},"
        " {place}, {prize}, {foe}, {spot}, {bystander}, {thing}.",
        *(None, "text"),
    )


def test_a_deck_leads_with_its_slant_and_with_the_campaigns_own():
    cards = [own("any"), own("ally", Slant.ALLY), own("foe", Slant.ENEMY), own("x", topic="life")]
    dealer = Dealer([own("ours")], cards, seed="1")
    assert keys(dealer.deck("connections", Slant.ALLY)) == ["ally", "ours", "any"]
    assert keys(dealer.deck("connections", Slant.ANY)) == ["ours", "any"]


def test_nothing_repeats_while_an_unused_prompt_remains():
    dealer = Dealer([], stock(), seed="1", used=["life/buried"])
    dealt = keys(dealer.deal("life") for _ in range(39))
    assert len({"life/buried", *dealt[:19]}) == 20
    assert set(Counter(["life/buried", *dealt]).values()) == {2}


def test_the_seed_decides_the_order():
    first, again, other = (Dealer([], stock(), seed=s).deck("life", Slant.ANY) for s in "112")
    assert first == again != other


def test_offers_go_round_the_unused_prompts():
    cards = [own(key) for key in "abcd"]
    a, b, c, d = keys(Dealer([], cards, seed="1").deck("connections", Slant.ANY))
    dealer = Dealer([], cards, seed="1", used=[b])
    ranked = [dealer.offer("connections", Slant.ANY, rank=rank) for rank in range(8)]
    after = [dealer.offer("connections", Slant.ANY, rank=0, after=key) for key in (a, b, c, d)]
    assert keys(ranked) == [a, c, c, d] * 2
    assert keys(after) == [c, c, d, a]


def test_a_slant_is_dealt_and_offered_its_own_prompts():
    dealer = Dealer([], [own("any"), own("foe", Slant.ENEMY)], seed="1")
    assert dealer.offer("connections", Slant.ENEMY, rank=0).key == "foe"
    assert dealer.deal("connections", Slant.ENEMY).key == "foe"


def test_the_last_unused_prompt_is_offered_again():
    dealer = Dealer([], [own(key) for key in "abc"], seed="1", used="ab")
    assert dealer.offer("connections", Slant.ANY, rank=0, after="c").key == "c"


def test_the_stock_is_read_by_slant_and_by_beat():
    files = {"connections": '[ally]\n"Two Ropes" = "x"', "scenes": '[turn]\n"Too Late" = "y"'}
    assert read_stock(files) == (
        Prompt("connections/two-ropes", "connections", Slant.ALLY, "Two Ropes", "x"),
        Prompt("turn/too-late", "turn", Slant.ANY, "Too Late", "y"),
    )
