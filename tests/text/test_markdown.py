import pytest
from markdown_it import MarkdownIt

from heartbreaker.text.markdown import Link, escape, plain, render
from heartbreaker.text.mentions import Names
from tests.servers import ROOT

AWKWARD = "D&D / Achilles’ <b>"
NAMES = Names({name: name for name in ("Tam", "Tam, Warden of the Ford", "龍", "---", AWKWARD)})


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("@tam's boat", ["Tam"]),
        ("@Tam, Warden of the Ford and @Tam, too", ["Tam, Warden of the Ford", "Tam"]),
        ("@Tamsin, mail@Tam, @", []),
        ("https://a.test/@Tam/art [a](https://a.test/?by=@tam) @龍/@Tam", ["龍", "Tam"]),
        ("www.a.test/@Tam a.test/art?by=@Tam @Tam@a.test @Tam.a.test", []),
        ("@Tam.She and/@Tam. @Tam.ran", ["Tam", "Tam", "Tam"]),
        ("赤い@龍が来た", ["龍"]),
        (f"(@{AWKWARD}) @---x", [AWKWARD, "---"]),
    ],
)
def test_a_mention_is_the_longest_whole_name(text, meant):
    assert [found.target for found in NAMES.find(text)] == meant


def test_mentions_are_replaced_and_the_rest_is_left():
    assert (
        NAMES.replace("@tam met @Bob and @龍.", "[[{}]]".format) == "[[Tam]] met @Bob and [[龍]]."
    )


def test_a_mention_shows_the_name_of_today_as_text():
    html = render("*@Old \\* name* `@Old`", Names({"Old": Link(AWKWARD, "/e/1/")}))
    assert 'href="/e/1/" class="mention"' in html
    assert ">D&amp;D / Achilles’ &lt;b&gt;</a>" in html
    assert "<code>@Old</code>" in html


def test_a_mention_inside_a_link_is_left_alone():
    assert render("[see @Tam](/x)", Names({"Tam": Link("Tam", "/t")})).count("<a ") == 1


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("<img src=x onerror=alert(1)>", "<img"),
        ("![a](/a.png)", "<img"),
        ("[a](javascript:alert(1))", "href"),
        ("[a](data:image/png;base64,AAAA)", "href"),
        ("| a |\n|--:|\n| b |", "style"),
    ],
)
def test_nothing_runs_loads_or_styles(text, absent):
    assert absent not in render(text)


def test_headings_carry_on_from_the_page():
    html = render("### a\n###### b\n# c", top_heading=3)
    assert html.split() == ["<h3>a</h3>", "<h4>b</h4>", "<h3>c</h3>"]


@pytest.mark.parametrize("name", [AWKWARD, "---", "# *a* [b](c)", "1. x", "a &amp; \\b", "+ `c`"])
def test_escaped_text_reads_back(name):
    assert plain(escape(name)) == name


def sample(name):
    return render((ROOT / "tests/inputs" / name).read_text(encoding="utf-8"))


def test_tables_task_lists_and_bare_links():
    html = sample("table.md")
    assert html.count('<div class="scrolls" tabindex="0"><table>') == 2
    assert '<td class="align-right">2</td>' in html
    assert (html.count('type="checkbox"'), html.count("checked=")) == (2, 1)
    assert '<p><a href="https://example.org/map.png"' in html
    assert ">https://example.org/wiki</a> for more." in html


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("![](https://a.test/b.png)", "https://a.test/b.png"),
        ("Run\\![away](/x)", "Run!away"),
        ("Look!https://a.test", "Look!https://a.test"),
    ],
)
def test_only_an_image_loses_its_mark(text, shown):
    assert plain(text) == shown


def test_a_file_name_is_no_link():
    assert "<a" not in render("notes.md and tam@ford.org")


def test_each_paragraph_finds_its_own_direction():
    assert sample("rtl.md").count('<p dir="auto">') == 2


@pytest.mark.parametrize(
    "text",
    [
        ("|a" * 256 + "|\n" + "|-" * 256 + "|\n" + "b\n" * 250 + "\n") * 13,
        ("> " + "|a" * 256 + "|\r> " + "|-" * 256 + "|\r" + "> b\r" * 250 + ">\r") * 9,
        f"[a]: https://a.test/{'b' * 10_000}\n\n" + "[a] " * 2400,
        f"[a]: /b '{'c' * 10_000}'\n\n" + "[a] " * 2400,
        "*a* " * 200_000,
    ],
    ids=["short rows", "quoted rows", "long address", "long title", "imported"],
)
def test_a_small_text_makes_a_small_page(text):
    assert len(render(text)) < 25 * len(text)


def test_a_text_is_parsed_once_for_everyone_who_may_see_the_same_links(monkeypatch):
    parsed, parse = [], MarkdownIt.parse
    monkeypatch.setattr(MarkdownIt, "parse", lambda *args: parsed.append(1) or parse(*args))
    text, tom = "@Tom is long. " * 1000, {"Tom": Link("Tom", "/tom/")}
    for others in ({}, {"Ann": Link("Ann", "/ann/")}):
        assert "/tom/" in render(text, Names(tom | others))
        assert "/tom/" not in render(text, Names(others))
    assert len(parsed) == 2


@pytest.mark.parametrize("text", ["[Mira]: Run!\n[Mira]: Now!", "[Map]: https://a.test/map"])
def test_a_line_that_only_looks_like_the_definition_of_a_link_is_shown(text):
    assert plain(text) == " ".join(text.split())


def test_a_definition_that_is_used_makes_its_link():
    assert plain(text := "See [the  MAP].\n\n[The map]: https://a.test/") == "See the MAP."
    assert 'href="https://a.test/"' in render(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("|a|b|\n|-|-|\n|1|2|3|4|\n5|6|7\n|8|", "a b 1 2 | 3 | 4 5 6 | 7 8"),
        ("> |a|\n> |-|\n> |1 \\| 2|3 \\| 4|", "a 1 | 2 | 3 | 4"),
        ("~~~ Chapter two ~~~\nDawn.", "Chapter two ~~~ Dawn."),
        ("~~~ meanwhile\nDawn.", "meanwhile Dawn."),
        ("```Tom,\nRun.\n```", "Tom, Run."),
        ("```text\nRun.\n```", "Run."),
        ("- " * 11 + "Night\n\nDawn.", "- - Night Dawn."),
        (">" * 20 + " Look", ">> Look"),
        ("[Mira]: Run!\n\n[Mira] draws.", "[Mira]: Run! [Mira] draws."),
        ("[a]\n\n[a]: https://a.test\n[a]: https://b.test", "a a: https://b.test"),
        ("[Mira](whispering) Go. [Tom](aside:run)", "[Mira](whispering) Go. [Tom](aside:run)"),
        ("2d6*2 + 1d4*3, (1+2)*3 or Life*2", "2d6*2 + 1d4*3, (1+2)*3 or Life*2"),
        ("2*Life, or 3*(Life+1), or 4*Law", "2*Life, or 3*(Life+1), or 4*Law"),
        ("*2d6*2* and **3**rd, *4* (*5*)", "2d6*2 and 3rd, 4 (5)"),
        (
            "+ 2 for the sword\n- 1 for the wound\n- Rope",
            "+ 2 for the sword - 1 for the wound Rope",
        ),
        ("- 2 ropes\n+ Lamp", "2 ropes Lamp"),
        (">4 wins\n>= 5 runs\n\n>:(\n\n> 6 came", ">4 wins >= 5 runs >:( 6 came"),
        ("Don`t go, it won`t hold `rope`s", "Don`t go, it won`t hold ropes"),
        ("12.", "12."),
        ('[Map](/map "> </ol> <li>")', "Map"),
        (
            "1347. Siege\n      - Walls\n1352. Plague\n1353. End",
            "1347. Siege Walls 1352. Plague 1353. End",
        ),
        ("He is ~~dead~~ asleep", "He is ~~dead~~ asleep"),
        ("- [x] Rope\n- [ ] Lamp", "☑ Rope ☐ Lamp"),
    ],
)
def test_no_words_are_dropped(text, shown):
    assert plain(text) == shown


def test_a_list_keeps_its_numbers_unless_they_are_all_the_same():
    assert '<li value="1352">Plague' in render("1347. Siege\n1352. Plague")
    assert "value" not in render("1. Siege\n   1. Walls\n   2. Gate\n1. Plague\n1. Peace")


def test_a_link_keeps_its_title():
    assert 'title="By night"' in render('[The map](https://a.test/ "By night")')
