"""The notes for characters and for the journal."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.core.control import characters_in
from campaigns.journal.queries import visible
from campaigns.journal.queries.connections import Tie, ties
from campaigns.journal.queries.passages import PassageText, read_passages
from campaigns.journal.queries.subjects import CHARACTER, UNWRITTEN, Subject
from campaigns.models.campaign import Membership
from campaigns.models.journal import Secrecy
from campaigns.models.portrait import Portrait
from campaigns.transfer.vault.files import VaultFiles, as_typed, bullets, callout, inert
from characters.queries.values import sheets_of
from heartbreaker.rules import notation
from heartbreaker.text.markdown import escape
from heartbreaker.text.mentions import Names


def write_characters(shelf: VaultFiles, viewer: Membership) -> None:
    sheets = sheets_of(cast := list(characters_in(viewer).select_related("owner")))
    pictures = dict(Portrait.objects.filter(character__in=cast).values_list("character", "image"))
    connections = [tie for tie in ties(viewer) if tie.trait and tie.target.kind != UNWRITTEN]
    for each in cast:
        key, own = (CHARACTER, each.pk), [tie for tie in connections if tie.source.id == each.pk]
        blocks = [
            shelf.picture(key, each.name, pictures.get(each.pk)),
            f"Played by {escape(each.owner.name)}. {each.get_status_display()}.",
            as_typed(each.epitaph) if each.departed else "",
            f"~~~~text\n{notation.write(sheets[each.pk]).strip()}\n~~~~",
            f"## Connections\n\n{bullets(_tie(shelf, tie) for tie in own)}" if own else "",
            each.notes and f"## Notes\n\n{as_typed(each.notes)}",
        ]
        shelf.write("Characters", key, each.name, blocks)


def write_journal(shelf: VaultFiles, viewer: Membership) -> None:
    entries, passages = visible.entries(viewer), defaultdict(list)
    pictures = dict(Portrait.objects.filter(entry__in=entries).values_list("entry", "image"))
    for passage in read_passages(viewer, visible.passages(viewer)):
        passages[passage.entry].append(passage)
    for entry in entries:
        key, secret = (entry.kind, entry.pk), entry.secrecy != Secrecy.PUBLIC
        picture = shelf.picture(key, entry.name, pictures.get(entry.pk))
        tags = f"#{entry.kind}" + " #secret" * secret
        shelf.write("Journal", key, entry.name, [tags, picture, *_texts(shelf, passages[entry.pk])])


def _texts(shelf: VaultFiles, passages: list[PassageText]) -> Iterator[str]:
    for passage in passages:
        names = Names({mention.label: mention.subject for mention in passage.mentions})
        text = inert(names.replace(passage.text, lambda subject: _link(shelf, subject)))
        yield text if passage.secrecy == Secrecy.PUBLIC else callout(passage.secrecy.label, text)


def _tie(shelf: VaultFiles, tie: Tie) -> str:
    return _link(shelf, tie.target) + (f" ({escape(tie.relation)})" if tie.relation else "")


def _link(shelf: VaultFiles, subject: Subject) -> str:
    return shelf.link((subject.kind, subject.id), subject.name)
