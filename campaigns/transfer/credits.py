"""What a GM wrote in a passage, where its versions and their role no longer show it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from campaigns.models.authorship import Authorship
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Passage, PassageVersion
from campaigns.transfer.formats import Ids


def written(campaign: Campaign, shown: dict[type[Any], dict[int, Any]]) -> Iterator[dict[str, Any]]:
    """Only sentences that the file holds anyway."""
    wordings, members = defaultdict(list), list(shown[Membership])
    for version in shown[PassageVersion].values():
        wordings[version.passage_id].append(version.text)
    noted = Authorship.objects.filter(campaign=campaign, row__startswith=Passage._meta.label)
    by_row = {known.row: known for known in noted}
    for number, passage in enumerate(shown[Passage].values(), 1):
        if known := by_row.get(Authorship.name_of(passage)):
            for member, text in known.credited([passage.text, *wordings[passage.pk]]).items():
                yield {"passage": number, "member": members.index(member) + 1, "text": text}


def store(campaign: Campaign, rows: list[dict[str, Any]], ids: Ids) -> None:
    noted = (
        (Passage(pk=ids[Passage][row["passage"]]), ids[Membership][row["member"]], row["text"])
        for row in rows
    )
    Authorship.credit_all(campaign.pk, noted)
