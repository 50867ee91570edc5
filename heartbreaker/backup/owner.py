"""What the server's owner may do with its backups, from the pages and the API."""

from django.http import FileResponse

from heartbreaker.accounts.models import User
from heartbreaker.accounts.ownership import require_owner
from heartbreaker.backup import storage
from heartbreaker.backup.storage import Backup
from heartbreaker.rules.errors import Missing, Refusal
from heartbreaker.server.errors import ServerError


def backups(user: User) -> list[Backup]:
    require_owner(user)
    return storage.backups()


def find(user: User, name: str) -> Backup:
    for backup in backups(user):
        if backup.name == name:
            return backup
    raise Missing("There is no such backup. Old ones make way for new.")


def download(user: User, name: str) -> FileResponse:
    file = find(user, name).path.open("rb")
    return FileResponse(file, as_attachment=True, content_type="application/zip")


def back_up_now(user: User) -> Backup:
    require_owner(user)
    try:
        return storage.add(storage.Reason.REQUESTED)
    except ServerError as error:
        raise Refusal("no_backup", str(error)) from error
