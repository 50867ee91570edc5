import codecs
import json
import unicodedata

import pytest
from django.apps import apps
from django.db.models import F

from campaigns.cleanup import tidy
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign
from campaigns.transfer import consistency, reading
from heartbreaker.accounts.models import User
from tests.checks import refused
from tests.transfer.files import exported, imported, undated


def rows():
    return {model: model.objects.count() for model in apps.get_models() if model is not User}


def test_a_file_that_an_editor_saved_again_imports_the_same(world):
    document = exported(world.gm)
    text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False)
    for upload in [
        codecs.BOM_UTF8 + text.encode(),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode("utf-16-be"),
        text.replace('"boxes": 2,', '"boxes": 2.0,').encode(),
    ]:
        assert undated(exported(imported(upload))) == undated(document)
    decomposed = imported(unicodedata.normalize("NFD", text).encode())
    assert exported(decomposed)["characters"] == document["characters"]


@pytest.mark.parametrize(
    ("upload", "code"),
    [
        (b"", "empty_file"),
        (b"Storman the Bold\nLife [ ]", "foreign_file"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d\x81", "not_text"),
        ('{"name": "“a” 龍'.encode()[:-1], "truncated_file"),
        ('{"name": "Gwen'.encode("utf-16")[:-1], "truncated_file"),
        (b'{"name": "a package"}', "foreign_file"),
        (b'{"format": []}', "foreign_file"),
        (b"[1, 2]", "foreign_file"),
        (b'{"format": "heartbreaker-character", "version": 1}', "wrong_export"),
        (b'{"format": "heartbreaker-campaign", "version": 3}', "newer_version"),
        (b'{"format": "heartbreaker-campaign", "version": true}', "inconsistent_file"),
        (b'{"version": 1,}', "not_json"),
        (b'{"format": oops}', "not_json"),
        (b'{"version": ' + b"9" * 5000 + b"}", "not_json"),
        (b"[" * 100_000, "too_deep"),
        (b"[" + b"0," * reading.MAX_VALUES + b"0]", "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_an_export_is_named_for_what_it_is(world, upload, code):
    with refused(code):
        imported(upload)


def test_a_file_cut_short_anywhere_says_so(world):
    whole = json.dumps(exported(world.gm), ensure_ascii=False).encode()
    for length in range(1, len(whole), 997):
        with refused("truncated_file"):
            imported(whole[:length])


@pytest.mark.parametrize(
    ("table", "field", "value", "cause"),
    [
        ("traits", "boxes", "2", "`traits[0].boxes` must be a whole number"),
        ("traits", "checked", 99, "`traits` repeat or contradict"),
        ("traits", "character", 99, "refers to character 99"),
        ("traits", "item", 1, "not under its own item"),
        ("traits", "name", "Talkative", "named twice"),
        ("traits", "name", "a\x00", "no control characters"),
        ("traits", "id", 2, "the same id"),
        ("traits", "colour", "red", "'colour', which is not part of the format"),
        ("characters", "rewards", 50, "does not add up"),
        ("characters", "first_sheet", "Nobody", "a sheet in the notation"),
        ("characters", "ratings", {"good": 1}, "a whole number for each"),
        ("stories", "ruleset", {"foe_target": 9}, "foe_target must be one of"),
        ("stories", "status", "running", "two running stories"),
        ("stories", "status", "draft", "has not started has been played"),
        ("prompts", "text", "{nope}", "{nope} is not one of"),
        ("contests", "stones", 1, "their dice disagree"),
        ("conflicts", "status", "open", "open outside a running story"),
        ("episodes", "picked", None, "could not have been played"),
        ("portraits", "image", "PHN2Zz4=", "a portrait as Heartbreaker made it"),
        ("events", "at", "yesterday", "a time with its zone"),
        ("events", "seq", 2, "`events` repeat or contradict"),
        ("events", "data", {"a": [[[[[[[[[]]]]]]]]]}, "levels deep"),
    ],
)
def test_an_inconsistent_file_names_the_cause_and_writes_nothing(world, table, field, value, cause):
    document, before = exported(world.gm), rows()
    document[table][0][field] = value
    with refused("inconsistent_file") as caught:
        imported(document)
    assert cause in caught.value.detail
    assert rows() == before


def test_an_import_that_dies_half_way_is_nobodys_and_is_erased_in_time(world, monkeypatch):
    def killed(campaign):
        raise SystemExit

    document, before = exported(world.gm), rows()
    monkeypatch.setattr(consistency, "check_campaign", killed)
    with pytest.raises(SystemExit):
        imported(document)
    left = Campaign.objects.exclude(deleted_at=None)
    assert not left.get().members.exclude(user=None).exists()
    left.update(deleted_at=F("deleted_at") - KEPT_FOR)
    tidy()
    assert rows() == before
