from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.models.conflict import Conflict
from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.table.views import acts, conflicts, dialogs, screens, sessions
from characters.models import Character
from heartbreaker.web.decorators import public

of_story = [
    path("table/", member_page(dialogs.left_to_play, on=Story), name="left_to_play"),
    path("conflicts/new/", member_page(dialogs.new_conflict, on=Story), name="new_conflict"),
    path("conflicts/", member_action(conflicts.open_conflict, on=Story), name="open_conflict"),
    path("play-scene/", member_action(conflicts.play_scene, on=Story), name="play_scene"),
]
of_conflict = [
    path("casting/", member_page(dialogs.casting, on=Conflict), name="casting"),
    path("acting-for/", member_page(dialogs.acting_for, on=Conflict), name="acting_for"),
    path("sparing/", member_page(dialogs.sparing, on=Conflict), name="sparing"),
    path("spend/", member_action(conflicts.spend_stones, on=Conflict), name="spend_stones"),
    path("draw/", member_action(conflicts.draw_on_trait, on=Conflict), name="draw_on_trait"),
    path("cast/", member_action(conflicts.cast_from_hand, on=Conflict), name="cast_from_hand"),
    path("stand/", member_action(conflicts.take_stand, on=Conflict), name="take_stand"),
    path(
        "resolve/", member_action(conflicts.resolve_conflict, on=Conflict), name="resolve_conflict"
    ),
    path("void/", member_action(conflicts.void_conflict, on=Conflict), name="void_conflict"),
]
of_campaign = [
    path("table/evening/", member_page(dialogs.evening, on=Campaign), name="table_evening"),
    path("table/sessions/", member_page(sessions.list_sessions, on=Campaign), name="sessions"),
    path("table/open/", member_action(sessions.open_session, on=Campaign), name="open_session"),
    path("table/", member_page(screens.table, on=Campaign), name="table"),
    path("table/pause/", member_action(acts.pause, on=Campaign, keep="nothing"), name="pause"),
    path("table/lift-pause/", member_action(acts.lift_pause, on=Campaign), name="lift_pause"),
    path("table/share/", member_action(acts.share_table, on=Campaign), name="share_table"),
    path(
        "table/revoke/",
        member_action(acts.revoke_table_link, on=Campaign),
        name="revoke_table_link",
    ),
]
of_session = [
    path("", member_page(sessions.show_session, on=Session), name="session"),
    path("seat/", member_action(sessions.seat_character, on=Session), name="seat_character"),
    path("end/", member_action(sessions.end_session, on=Session), name="end_session"),
]
of_character = [
    path("glance/", member_page(dialogs.at_a_glance, on=Character), name="at_a_glance"),
    path("last-box/", member_page(dialogs.last_box, on=Character), name="last_box"),
    path("die/", member_action(acts.die, on=Character), name="die"),
    path("spare/", member_action(acts.spare, on=Character), name="spare"),
    path("test-nature/", member_action(acts.try_nature, on=Character), name="try_nature"),
]

urlpatterns = [
    path("stories/<int:pk>/", include(of_story)),
    path("conflicts/<int:pk>/", include(of_conflict)),
    path("campaigns/<int:pk>/", include(of_campaign)),
    path("sessions/<int:pk>/", include(of_session)),
    path("tv/<slug:code>/", public(screens.tv), name="tv"),
    path("characters/<int:pk>/", include(of_character)),
]
