from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.pace import Evening, Pace, duration, evenings_of, pace_of
from heartbreaker.rules.prep.plots import PARTS, Lore, Plotter
from heartbreaker.rules.prep.slots import familiar_names, fill, head_of
from heartbreaker.seed_data.stories import storybook

LORE = Lore(party=["Storman the Bold"], enemies=["The Grey Abbot"], places=["Storisvil"])

# A frame, then its kind, terrain, place, villain and prize. A dash is one from a list.
READINGS = """
We have tracked the Skeleton Lord to his lair in the Black Swamp.
    delve | marsh | the Black Swamp | the Skeleton Lord | -
A red dragon has carried off the miller’s daughter to its cave in the mountains.
    delve | mountain | the mountains | the red dragon | the miller’s daughter
Escort a dying saint across the Glass Desert to Highmarch, with Captain Rusk on our heels.
    journey | desert | the Glass Desert | Captain Rusk | the dying saint
Something has been taking the shepherds from the high pastures, and we mean to track it down.
    hunt | mountain | the high pastures | - | the shepherds
Hunt down the Beast of Harrow Moor before the full moon.
    hunt | village | Harrow Moor | the Beast of Harrow Moor | -
Lady Ashgrove hired us to find out who is blackmailing the ambassador in Port Sable.
    intrigue | city | Port Sable | the Grey Abbot | the ambassador
Chancellor Voss is plotting against the boy king, and the coronation is in three days.
    intrigue | palace | - | Chancellor Voss | the boy king
The Ashen Legion is marching on Storisvil, and Storman must defend the village.
    siege | village | Storisvil | the Warlord of the Ashen Legion | -
We are to steal back her own crown from the Guild of Assayers, in the city of Veyl.
    heist | city | the city of Veyl | the Master of the Guild of Assayers | the crown
We must steal the Duke’s love letters from Madame Orlo’s gaming house.
    heist | city | Madame Orlo’s gaming house | Madame Orlo | the Duke’s love letters
Prince Anselm is ill at court, and we think Lady Marchmont is behind it.
    intrigue | palace | - | Lady Marchmont | Prince Anselm
The Beggar King’s riders are marching on Saint Odo’s Bridge, and we must hold it until dawn.
    siege | fortress | Saint Odo’s Bridge | the Beggar King | -
"""


def plotter(premise="", setting=""):
    return Plotter(Frame("", setting, premise), LORE, storybook(), Random(1))


@pytest.mark.parametrize(
    ("premise", "reading"), list(zip(*[iter(READINGS.strip().splitlines())] * 2, strict=True))
)
def test_a_plot_is_read_from_its_frame(premise, reading):
    plot, book = plotter(premise).suggest(), storybook()
    genre = book.genres[plot.kind]
    listed = genre.villains + genre.prizes + book.terrains[plot.terrain].places
    parts = (plot.kind, plot.terrain, plot.place, plot.villain, plot.prize)
    assert " | ".join("-" if part in listed else part for part in parts) == reading.strip()


@pytest.mark.parametrize(
    ("premise", "villain", "place"),
    [
        ("We must stop Dr. McCoy in St. Mary’s Keep.", "Dr. McCoy", "St. Mary’s Keep"),
        ("Mrs. Marsh is waiting for us on Mt. Ash.", "Mrs. Marsh", "Mt. Ash"),
        ("We hunt Capt. J. R. Hook in Port St. Ives.", "Capt. J. R. Hook", "Port St. Ives"),
        ("We must stop Capt. Marsh in Veyl.", "Capt. Marsh", "Veyl"),
        ("We hunt H. H. Holmes in Veyl.", "H. H. Holmes", "Veyl"),
        ("We go to Vault X. Lord Voss is there.", "Lord Voss", "Vault X"),
        ("We must stop Lord Voss in Tower B. Storman knows why.", "Lord Voss", "Tower B"),
    ],
)
def test_a_name_goes_on_past_an_abbreviation(premise, villain, place):
    plot = plotter(premise).suggest()
    assert (plot.villain, plot.place) == (villain, place)


@given(
    st.text(),
    st.lists(
        st.sampled_from(["the", "The", "of", "Lord", "a", "swamp", "’s", ",", ".", "steal", "X"])
    ),
)
def test_any_frame_gives_a_whole_plot(setting, words):
    plot = plotter(" ".join(words), setting).suggest()
    assert all(getattr(plot, part) for part in PARTS)


def test_what_was_not_typed_follows_what_was():
    maker = plotter("A tomb.")
    plot = maker.revise(maker.suggest(), {"place": "the Frozen Pass", "secret": "Mine."})
    assert (plot.terrain, plot.secret) == ("snow", "Mine.")
    assert plot.servants in storybook().terrains["snow"].servants
    assert maker.revise(plot, {"place": "a swamp", "terrain": "snow"}).terrain == "snow"
    heist = maker.revise(plot, {"kind": "heist"})
    assert (heist.scheme[:5], heist.place, heist.secret) == ("heist", "the Frozen Pass", "Mine.")
    again = maker.roll_all(heist)
    assert (again.kind, again.place, again.secret) == ("heist", "the Frozen Pass", "Mine.")
    assert again.aim != heist.aim


def test_names_fit_their_sentences():
    names = {"a": "the *Star* {b}", "b": "O’Neil Jr."}
    assert fill("{a} saw {a}. “{a},” said {b}.", names, markdown=True) == (
        r"The \*Star\* {b} saw the \*Star\* {b}. “The \*Star\* {b},” said O’Neil Jr."
    )
    assert [*map(head_of, ["hired bravos in gloves", "Red Hands"])] == ["bravos", "Red Hands"]
    party = ["Dame Brannoch Vey", "The Nameless One", "Old Tom", "Sir Tom"]
    assert list(familiar_names(party, {"dame", "old", "sir"}).values()) == ["Brannoch", *party[1:]]


def test_pace_comes_from_real_evenings_only():
    assert pace_of([Evening(2, 1, 1), Evening(5000, 3, 9), Evening(90, 0, 0)]) == Pace()
    assert pace_of([Evening(120, 3, 9), Evening(180, 2, 6)]) == Pace(15, 150, 2)


def test_evenings_are_of_about_equal_length():
    assert evenings_of([40] * 5, 180) == [1] * 5
    assert evenings_of([40] * 6, 180) == [1, 1, 1, 2, 2, 2]
    assert evenings_of([500, 10], 100) == [1, 2]
    assert [*map(duration, (1, 62, 80, 125))] == ["5 minutes", "60 minutes", "1½ hours", "2 hours"]
