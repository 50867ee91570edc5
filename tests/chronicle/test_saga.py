"""Three stories, read as a group would read them."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.models.plot import Plot
from campaigns.models.story import Scene
from tests.chronicle.saga import VILLAINS, Saga
from tests.clients import Pages

WORD = re.compile(r"[\w’'-]+")


def phrases(words):
    return zip(words, words[1:], words[2:], strict=False)


def said_twice_within(passages, distance, nouns):
    """Of the teller's own phrases. What it quotes and what things are called count as distance."""
    places, at = defaultdict(list), 0
    for passage in passages:
        for span in passage.words:
            words = WORD.findall(span.text.lower())
            if not span.kind and span.text.lower() not in nouns:
                for offset, phrase in enumerate(phrases(words)):
                    places[phrase].append(at + offset)
            at += len(words)
        at += len(passage.markdown.split())
    return {p for p, found in places.items() if any(b - a < distance for a, b in pairwise(found))}


def test_three_stories_make_a_book(gm, spectator, dice):
    saga = Saga(gm).play()
    spectator.campaign.refresh_from_db()
    book = read_book(spectator, Bookmark())
    assert (len(book.chapters), book.earlier) == (3, None)
    assert book == read_book(gm, Bookmark())

    page = Pages(spectator).read("chronicle", gm.campaign_id)
    words = WORD.findall(re.sub("<[^>]*>", " ", page[page.index("<article") :]).lower())
    ((_, most),) = Counter(phrases(words)).most_common(1)
    assert len(words) > 2000
    assert most <= len(words) / 100
    passages = [passage for chapter in book.chapters for passage in chapter.passages]
    nouns = {foe.lower() for chapter in book.chapters for foe in chapter.card.foes}
    nouns |= {villain.lower() for villain in VILLAINS}
    assert said_twice_within(passages, 100, nouns) == set()

    text = " ".join(passage.text for passage in passages)
    kept = [*Plot.objects.values_list("secret", "aim"), *Scene.objects.values_list("secrets")]
    assert [secret for row in kept for secret in row if secret and secret in text] == []
    for recap in saga.recaps:
        assert len(" ".join([*recap.lines, recap.recollection]).split()) <= 120
    assert all("is unfinished" in recap.lines[-1] for recap in saga.recaps[::2])
    assert "who got away" in saga.recaps[3].lines[-1]
