from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.core.views import log, members, rules, ruleset, settings, undo, view_as
from campaigns.models.campaign import Campaign, Invitation, Membership
from heartbreaker.web.decorators import public

of_campaign = [
    path(
        "settings/campaign/",
        member_page(settings.campaign_keeping, on=Campaign),
        name="campaign_keeping",
    ),
    path("rename/", member_action(settings.rename_campaign, on=Campaign), name="rename_campaign"),
    path("delete/", member_action(settings.delete_campaign, on=Campaign), name="delete_campaign"),
    path("chronicle/log/", member_page(log.log, on=Campaign), name="log"),
    path(
        "settings/", member_page(members.campaign_settings, on=Campaign), name="campaign_settings"
    ),
    path("hand-on/", member_action(members.hand_on_campaign, on=Campaign), name="hand_on_campaign"),
    path("invite/", member_action(members.invite, on=Campaign), name="invite"),
    path("rules/", member_page(rules.campaign_rules, on=Campaign), name="campaign_rules"),
    path(
        "settings/options/",
        member_page(ruleset.campaign_options, on=Campaign),
        name="campaign_options",
    ),
    path("options/", member_action(ruleset.set_options, on=Campaign), name="set_options"),
    path("options/copy/", member_action(ruleset.copy_ruleset, on=Campaign), name="copy_ruleset"),
    path("categories/add/", member_action(ruleset.add_category, on=Campaign), name="add_category"),
    path(
        "categories/rename/",
        member_action(ruleset.rename_category, on=Campaign),
        name="rename_category",
    ),
    path(
        "categories/move/", member_action(ruleset.move_category, on=Campaign), name="move_category"
    ),
    path(
        "categories/remove/",
        member_action(ruleset.remove_category, on=Campaign),
        name="remove_category",
    ),
    path("undo/", member_action(undo.undo_act, on=Campaign), name="undo"),
    path("view-as/", member_action(view_as.view_as, on=Campaign), name="view_as"),
]
of_member = [
    path("", member_action(members.change_member, on=Membership), name="change_member"),
    path("remove/", member_action(members.remove_member, on=Membership), name="remove_member"),
    path("reentry/", member_action(members.issue_reentry, on=Membership), name="issue_reentry"),
]

urlpatterns = [
    path("campaigns/<int:pk>/", include(of_campaign)),
    path("members/<int:pk>/", include(of_member)),
    path(
        "invitations/<int:pk>/withdraw/",
        member_action(members.withdraw_invitation, on=Invitation),
        name="withdraw_invitation",
    ),
    path("rules/", public(rules.rules), name="rules"),
]
