from tests.clients import Pages


def test_beginning_leads_to_that_story_and_not_to_another_that_is_running(gm, story, bjorn):
    reply = Pages(gm).act("begin_here", gm.campaign_id, characters=bjorn.pk, title="Solo")
    begun = gm.campaign.stories.exclude(pk=story.pk).get()
    assert reply["HX-Redirect"].endswith(f"/table/?story={begun.pk}")
