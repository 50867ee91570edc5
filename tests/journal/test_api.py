"""The journal, the chronicle, portraits and the vault, through the API."""

import re
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from campaigns.journal.commands.entries import write_entry
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.commands.scenes import add_scene
from heartbreaker.text.markdown import render
from tests.clients import Api
from tests.factories import AWKWARD_NAMES
from tests.journal.memories import a_journal, an_evening, an_interlude
from tests.pictures import picture


def put(api, path, image):
    return api.client.put(f"/api/v1/{path}", image, content_type="image/png")


def vault(member, zone=""):
    reply = Api(member).send("GET", f"campaigns/{member.campaign_id}/vault/?zone={zone}")
    with ZipFile(BytesIO(reply.content)) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def test_an_entry_from_first_word_to_restoration(campaign, owner, storman):
    api, home = Api(owner), f"campaigns/{campaign.pk}/"
    trait = storman.traits.get(name__startswith="Hobble").pk
    entry = api.post(home + "journal/", name="Hob", kind="person", text="@storman the bold's lad")
    at = f"entries/{entry['id']}/"
    assert api.post(at + "link/", trait=trait)["connections"][0]["trait"] == trait
    assert api.get(home + "connections/")["results"][0]["target"]["name"] == "Hob"
    assert api.post(at + "unlink/", trait=trait)["connections"] == []
    assert api.get(f"characters/{storman.pk}/backlinks/")["results"][0]["id"] == entry["id"]
    passage = f"passages/{api.post(at + 'passages/', text='Hm', secrecy='own')['id']}/"
    assert api.patch(passage, secrecy="public")["text"] == "Hm"
    api.delete(passage)
    assert api.patch(at, name="Hobb")["name"] == "Hobb"
    assert api.get(home + "journal/suggestions/?q=OB")["results"][0]["name"] == "Hobb"
    api.delete(at)
    assert api.get(home + "journal/")["results"] == []
    assert len(api.get(home + "journal/?deleted=true")["results"]) == 1
    assert len(api.post(at + "restore/")["passages"]) == 1


def test_the_chronicle_and_a_characters_past(campaign, play, storman, owner):
    an_evening(play, storman)
    api, home = Api(owner), f"campaigns/{campaign.pk}/"
    added = api.post(home + "chronicle/", text="Then bed.")
    edited = api.patch(f"recollections/{added['recollection']}/", text="Then ale.")
    assert api.get(home + "chronicle/")["results"][-1] == edited
    assert api.get(home + "previously/")["recollection"] == "Then ale."
    history = api.get(f"characters/{storman.pk}/history/")["results"]
    assert history[0]["kind"] == "story.started"
    assert api.get(f"characters/{storman.pk}/growth/")["results"][0]["award"] == 4
    assert api.get(home + "rules/")["results"][0]["key"] == "characters"


def test_a_portrait_is_set_by_its_player_and_seen_by_members(storman, owner, other, outsider):
    api, at = Api(owner), f"characters/{storman.pk}/portrait/"
    assert put(Api(other), at, picture()).status_code == 403
    assert put(api, at, picture()).status_code == 204
    assert put(api, at, b"<svg/>").json()["code"] == "not_a_picture"
    assert Api(other).send("GET", at).content[8:12] == b"WEBP"
    assert Api(outsider).send("GET", at).status_code == 404
    api.delete(at)
    assert api.send("GET", at).status_code == 404


def test_a_secret_entrys_portrait_is_secret(gm, owner):
    at = f"entries/{write_entry(actor=gm, name='Spy', secrecy='gm').pk}/portrait/"
    put(Api(gm), at, picture())
    assert [Api(each).send("GET", at).status_code for each in (gm, owner)] == [200, 404]
    assert ["Portraits/Spy.webp" in vault(each) for each in (gm, owner)] == [True, False]


def test_the_vault_holds_what_its_reader_may_see_and_every_link_leads_somewhere(
    play, storman, gm, owner, other
):
    a_journal(gm, owner)
    add_scene(actor=gm, story=play.story, title="GMWORD ambush")
    an_evening(play, storman)
    an_interlude(owner)
    for member, secrets in ((gm, {"GMWORD"}), (owner, {"OWNWORD"}), (other, set())):
        files = vault(member)
        assert set(re.findall("GMWORD|OWNWORD", repr(files))) == secrets
        links = set(re.findall(r"\[\[(.+?)]]", "".join(files.values())))
        assert {"Hobble", "The Drowned Bell"} <= links <= {PurePosixPath(n).stem for n in files}
    assert "Sweeps for [[Storman the Bold]] in [[Storisvil]]." in files["Journal/Hobble.md"]
    assert "I glare at the sexton" in files["Chronicle/01 The Drowned Bell.md"]
    assert "Life [ ][ ][ ][ ]" in files["Characters/Storman the Bold.md"]


def test_a_storys_prep_reads_in_the_vault_as_it_does_on_its_page(gm, draft):
    edit_plot(actor=gm, story=draft, secret="Room #3 [east]", notes="Bring:\n- **Rats**")
    add_scene(actor=gm, story=draft, title="Mill", foe="Guard #2", stakes="*All* of $5")
    prepare_encounter(actor=gm, encounter=draft.encounters.first(), title="Key_1", notes="*Run*")
    note = render(vault(gm)["Stories/The Drowned Bell.md"])
    assert "<strong>Secret.</strong> Room #3 [east]" in note
    assert "<strong>Against.</strong> Guard #2" in note
    assert "<em>All</em> of $5" in note
    assert re.search("Key_1.*<em>Run</em>", note, re.DOTALL)
    assert "<li><strong>Rats</strong></li>" in note


def test_the_vaults_file_names_are_safe_whatever_things_are_called(gm):
    for name in [*AWKWARD_NAMES, "../x", "X", "con"]:
        write_entry(actor=gm, name=name, text="<b>bold</b>")
    journal = {n.removeprefix("Journal/"): t for n, t in vault(gm).items() if "Journal/" in n}
    assert list(journal) == ["D&D Achilles’ b.md", "---.md", "龍.md", "x.md", "X 2.md", "_con.md"]
    assert "\\<b>bold\\</b>" in journal["x.md"]
