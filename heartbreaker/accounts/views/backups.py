from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from heartbreaker.accounts.models import User
from heartbreaker.backup import owner, storage
from heartbreaker.web.posted import Posted


def backups(request: HttpRequest, user: User) -> HttpResponse:
    kept = {reason.name.lower(): count for reason, count in storage.KEPT.items()}
    context = {"backups": owner.backups(user), "kept": kept, "folder": storage.folder()}
    return render(request, "accounts/backups.html", context)


def back_up_now(posted: Posted, user: User) -> None:
    owner.back_up_now(user)
    messages.success(posted.request, "Backed up. Download it to keep a copy elsewhere.")


def download_backup(request: HttpRequest, user: User, name: str) -> FileResponse:
    return owner.download(user, name)
