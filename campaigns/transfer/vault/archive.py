from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from campaigns.models.campaign import Membership
from campaigns.transfer.vault.cast import write_characters, write_journal
from campaigns.transfer.vault.files import VaultFiles
from campaigns.transfer.vault.tale import write_chronicle, write_interludes, write_stories

WRITERS = (write_characters, write_journal, write_stories, write_chronicle, write_interludes)


def vault_of(viewer: Membership) -> bytes:
    shelf = VaultFiles()
    for write in WRITERS:
        write(shelf, viewer)
    shelf.write("", ("campaign", viewer.campaign_id), viewer.campaign.name, shelf.contents())
    with ZipFile(zipped := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in shelf.files.items():
            archive.writestr(path, content)
    return zipped.getvalue()
