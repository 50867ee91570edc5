from datetime import UTC
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from campaigns.models.campaign import Membership
from campaigns.transfer.vault.cast import write_characters, write_journal
from campaigns.transfer.vault.chronicle import write_chronicle, write_interludes
from campaigns.transfer.vault.files import VaultFiles
from campaigns.transfer.vault.tale import write_stories
from heartbreaker.rules.errors import Invalid

WRITERS = (write_characters, write_journal, write_stories, write_chronicle, write_interludes)


def vault_of(viewer: Membership, zone: str = "") -> bytes:
    """Dates are those of the reader's time `zone`, such as America/New_York, or else of UTC."""
    shelf = VaultFiles(_zone(zone) if zone else UTC)
    for write in WRITERS:
        write(shelf, viewer)
    shelf.write("", ("campaign", viewer.campaign_id), viewer.campaign.name, shelf.contents())
    with ZipFile(zipped := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in shelf.files.items():
            archive.writestr(path, content)
    return zipped.getvalue()


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        detail = "That time zone is not known here. Name one such as America/New_York."
        raise Invalid("bad_zone", detail, field="zone") from None
