from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core import access
from campaigns.handouts import commands, queries
from campaigns.handouts.forms import EntryForm, PictureForm
from campaigns.journal.queries.entries import read_entry
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.handout import Handout
from campaigns.models.journal import Entry, Secrecy
from campaigns.portraits.pictures import CONTENT_TYPE
from heartbreaker.web.posted import Posted

# Pages put the time of showing in the address, so the browser's own copy will do.
CACHED = {"Cache-Control": "private, max-age=86400"}


def campaign_handouts(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    context: dict[str, object] = {"handouts": queries.handouts(viewer)}
    if viewer.is_gm:
        entry_form = EntryForm(entries=queries.showable(viewer))
        context |= {"picture_form": PictureForm(), "entry_form": entry_form}
    return render(request, "handouts/handouts.html", context)


def read_handout(request: HttpRequest, viewer: Membership, handout: Handout) -> HttpResponse:
    context = {"handout": queries.read_handout(viewer, handout)}
    return render(request, "handouts/handout.html", context)


def picture(request: HttpRequest, viewer: Membership, handout: Handout) -> HttpResponse:
    return HttpResponse(queries.picture_of(viewer, handout), CONTENT_TYPE, headers=CACHED)


def tv_picture(request: HttpRequest, code: str) -> HttpResponse:
    image = queries.picture_on_show(access.viewer_by_link(code))
    return HttpResponse(image, CONTENT_TYPE, headers=CACHED)


def show_entry(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    access.require_gm(viewer, "show the table something")
    typed = posted.valid(EntryForm, entries=queries.showable(viewer))
    if (entry := access.get(viewer, Entry, typed["entry"])).secrecy != Secrecy.PUBLIC:
        posted.require_shown(read_entry(viewer, entry).unveiled)
    commands.show_entry(actor=viewer, **typed)


def show_picture(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    access.require_gm(viewer, "show the table something")
    typed = posted.valid(PictureForm)
    image = commands.prepare_picture(viewer, typed["image"].read())
    commands.show_picture(actor=viewer, image=image, title=typed["title"])


def switch_handout(posted: Posted, viewer: Membership, handout: Handout) -> None:
    commands.switch_handout(actor=viewer, handout=handout, showing=posted.flag("showing"))


def remove_handout(posted: Posted, viewer: Membership, handout: Handout) -> None:
    commands.remove_handout(actor=viewer, handout=handout)
