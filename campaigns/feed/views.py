from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.feed import commands
from campaigns.feed.forms import MessageForm, WordsForm
from campaigns.feed.queries.lines import page_of_lines
from campaigns.feed.queries.messages import require_changeable
from campaigns.feed.queries.presence import attendance
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.message import Message
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def whole_feed(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    before = Posted(request).maybe_number("before")
    lines, earlier = page_of_lines(viewer, before)
    return render(
        request, "feed/whole.html", {"lines": lines, "earlier": earlier, "before": before}
    )


def post_message(posted: Posted, viewer: Membership, campaign: Campaign) -> str | None:
    typed = posted.valid(MessageForm, viewer=viewer)
    voice = typed["voice"]
    speaker = typed["speaker"] if voice.get("kind") == Message.Kind.SPEECH else ""
    commands.post_message(
        actor=viewer, text=typed["text"], speaker=speaker, to=posted.numbers("to"), **voice
    )
    return None if replies.scripted(posted.request) else _back_with_choices(posted)


def _back_with_choices(posted: Posted) -> str:
    """Were the hearers cleared after each line, the next whisper would go to the whole table."""
    page = urlsplit(replies.back(posted.request))
    chosen = {name: posted.texts(name) for name in ("voice", "speaker", "to")}
    return page._replace(query=urlencode(parse_qs(page.query) | chosen, doseq=True)).geturl()


def mend_message(request: HttpRequest, viewer: Membership, message: Message) -> HttpResponse:
    require_changeable(viewer, message)
    return render(request, "feed/mend.html", {"message": message, "form": WordsForm()})


def edit_message(posted: Posted, viewer: Membership, message: Message) -> None:
    require_changeable(viewer, message)
    merging: dict[str, Any] = {"seen": posted.seen(), "settle": posted.text("settle")}
    commands.edit_message(actor=viewer, message=message, **posted.valid(WordsForm), **merging)


def remove_message(posted: Posted, viewer: Membership, message: Message) -> None:
    posted.require_shown(message.text)
    commands.remove_message(actor=viewer, message=message)


def presence(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    context = {"attendance": attendance(viewer), "campaign_id": campaign.pk}
    return render(request, "feed/presence.html", context)
