import json

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from heartbreaker.text.filenames import safe_name


def download(content: bytes, content_type: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, safe_name(name) + suffix) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, content_type=content_type, headers=headers)


def json_download(document: object, name: str) -> HttpResponse:
    """In ASCII, which no editor can spoil by saving it in the wrong encoding."""
    content = json.dumps(document, separators=(",", ":")).encode()
    return download(content, "application/json", name, ".json")
