from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.heel.views import game, moves, start
from campaigns.models.campaign import Campaign
from campaigns.models.heel import Heel
from heartbreaker.web.decorators import action, page

of_game = [
    path("", member_page(game.heel_game, on=Heel), name="heel_game"),
    path("sit/", member_action(moves.heel_sit, on=Heel), name="heel_sit"),
    path("reentry/", member_action(moves.heel_reentry, on=Heel), name="heel_reentry"),
    path("persona/", member_action(moves.heel_persona, on=Heel), name="heel_persona"),
    path("slips/", member_action(moves.save_slips, on=Heel), name="heel_slips"),
    path("draw/", member_action(moves.heel_draw, on=Heel), name="heel_draw"),
    path("stake/", member_action(moves.heel_stake, on=Heel), name="heel_stake"),
    path("pick/", member_action(moves.heel_pick, on=Heel), name="heel_pick"),
    path("strike/", member_action(moves.heel_strike, on=Heel), name="heel_strike"),
    path("narrate/", member_action(moves.heel_narrate, on=Heel), name="heel_narrate"),
    path("concede/", member_action(moves.heel_concede, on=Heel), name="heel_concede"),
    path("abandon/", member_action(moves.heel_abandon, on=Heel), name="heel_abandon"),
    path("rematch/", member_action(start.heel_rematch, on=Heel), name="heel_rematch"),
]

urlpatterns = [
    path("heel/<int:pk>/", include(of_game)),
    path("heel/", page(start.heel_games), name="heel_games"),
    path("heel/new/", page(start.new_heel), name="new_heel"),
    path("heel/start/", action(start.start_heel), name="start_heel"),
    path(
        "campaigns/<int:pk>/heel/",
        member_page(start.new_interlude, on=Campaign),
        name="new_interlude",
    ),
    path(
        "campaigns/<int:pk>/heel/start/",
        member_action(start.start_interlude, on=Campaign),
        name="start_interlude",
    ),
]
