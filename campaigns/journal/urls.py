from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.journal.views import acts, connections, pages
from campaigns.models.campaign import Campaign
from campaigns.models.journal import Entry, Passage, PassageVersion

of_campaign = [
    path(
        "journal/map/",
        member_page(connections.connections_map, on=Campaign),
        name="connections_map",
    ),
    path("journal/", member_page(pages.journal, on=Campaign), name="journal"),
    path("journal/new/", member_page(pages.new_entry, on=Campaign), name="new_entry"),
    path("journal/suggestions/", member_page(pages.suggestions, on=Campaign), name="suggestions"),
    path("journal/write/", member_action(acts.write_entry, on=Campaign), name="write_entry"),
]
of_entry = [
    path("", member_page(pages.entry_page, on=Entry), name="entry"),
    path("edit/", member_action(acts.edit_entry, on=Entry), name="edit_entry"),
    path("delete/", member_action(acts.delete_entry, on=Entry), name="delete_entry"),
    path("restore/", member_action(acts.restore_entry, on=Entry), name="restore_entry"),
    path("link/", member_action(acts.link_trait, on=Entry), name="link_trait"),
    path("unlink/", member_action(acts.unlink_trait, on=Entry), name="unlink_trait"),
    path("passages/", member_action(acts.add_passage, on=Entry), name="add_passage"),
]

urlpatterns = [
    path("campaigns/<int:pk>/", include(of_campaign)),
    path("journal/<int:pk>/", include(of_entry)),
    path(
        "passages/<int:pk>/edit/", member_action(acts.edit_passage, on=Passage), name="edit_passage"
    ),
    path(
        "passages/<int:pk>/versions/",
        member_page(pages.passage_versions, on=Passage),
        name="passage_versions",
    ),
    path(
        "passages/versions/<int:pk>/restore/",
        member_action(acts.restore_passage, on=PassageVersion),
        name="restore_passage",
    ),
    path(
        "passages/versions/<int:pk>/erase/",
        member_action(acts.erase_passage_version, on=PassageVersion),
        name="erase_passage_version",
    ),
    path(
        "passages/<int:pk>/remove/",
        member_action(acts.remove_passage, on=Passage),
        name="remove_passage",
    ),
    path(
        "passages/<int:pk>/put-back/",
        member_action(acts.put_passage_back, on=Passage),
        name="put_passage_back",
    ),
]
