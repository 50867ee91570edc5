from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.web import routes
from campaigns.web.posted import Posted
from heartbreaker.accounts.models import User
from heartbreaker.backup import owner, shelf


@routes.page("server/backups/")
def backups(request: HttpRequest, user: User) -> HttpResponse:
    kept = {reason.name.lower(): count for reason, count in shelf.KEPT.items()}
    context = {"backups": owner.backups(user), "kept": kept, "folder": shelf.folder()}
    return render(request, "accounts/backups.html", context)


@routes.action("server/backups/new/", keep="apart")
def back_up_now(posted: Posted, user: User) -> None:
    owner.back_up_now(user)
    messages.success(posted.request, "Backed up. Download it to keep a copy elsewhere.")


@routes.page("server/backups/<str:name>/download/")
def download_backup(request: HttpRequest, user: User, name: str) -> FileResponse:
    return owner.download(user, name)
