from django.http import FileResponse
from rest_framework.request import Request

from api import routing
from api.routing.authentication import only_reads
from heartbreaker.accounts.models import User
from heartbreaker.backup import owner
from heartbreaker.backup.storage import Backup
from heartbreaker.rules.errors import Forbidden


@routing.get("server/backups/")
def list_backups(user: User) -> list[Backup]:
    """For the server's owner. Newest first; `size` is in bytes."""
    return owner.backups(user)


@routing.post("server/backups/", status=201, keep="apart")
def create_backup(user: User) -> Backup:
    """For the server's owner."""
    return owner.back_up_now(user)


@routing.get("server/backups/<str:name>/")
def get_backup(user: User, name: str) -> Backup:
    return owner.find(user, name)


@routing.get("server/backups/<str:name>/download/", gives="application/zip")
def download_backup(request: Request, user: User, name: str) -> FileResponse:
    """Refused to a read-only token, since a backup holds the keys to every account."""
    if only_reads(request):
        raise Forbidden("read_only", "A read-only token cannot download a backup.")
    return owner.download(user, name)
