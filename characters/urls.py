from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from characters.models import Character
from characters.views import (
    builder,
    creation,
    editing,
    history,
    memorial,
    ownership,
    pasting,
    rewards,
    sheet,
)

of_campaign = [
    path("characters/build/", member_page(builder.builder, on=Campaign), name="builder"),
    path(
        "characters/create/",
        member_action(builder.build_character, on=Campaign),
        name="build_character",
    ),
    path(
        "characters/tally/",
        member_action(builder.tally_sheet, on=Campaign, keep="nothing"),
        name="tally_sheet",
    ),
    path("characters/new/", member_page(creation.new_character, on=Campaign), name="new_character"),
    path(
        "characters/ready-made/",
        member_action(creation.take_ready_made, on=Campaign),
        name="take_ready_made",
    ),
    path("characters/paste/", member_page(pasting.paste_sheet, on=Campaign), name="paste_sheet"),
    path(
        "characters/preview/",
        member_action(pasting.preview_sheet, on=Campaign, keep="nothing"),
        name="preview_sheet",
    ),
    path(
        "characters/accept/",
        member_action(pasting.accept_sheets, on=Campaign, keep="apart"),
        name="accept_sheets",
    ),
    path("characters/blank/", member_page(creation.blank_sheet, on=Campaign), name="blank_sheet"),
]
of_character = [
    path("edit/", member_page(editing.edit_sheet, on=Character), name="edit_sheet"),
    path("correct/", member_page(editing.correct_sheet, on=Character), name="correct_sheet"),
    path("edit/save/", member_action(editing.save_edit, on=Character), name="save_edit"),
    path(
        "correct/save/",
        member_action(editing.save_correction, on=Character),
        name="save_correction",
    ),
    path("history/", member_page(history.history, on=Character), name="character_history"),
    path("more/", member_page(ownership.character_more, on=Character), name="character_more"),
    path(
        "hand-over/",
        member_action(ownership.hand_over_character, on=Character),
        name="hand_over_character",
    ),
    path(
        "delete/", member_action(ownership.delete_character, on=Character), name="delete_character"
    ),
    path(
        "restore/",
        member_action(ownership.restore_character, on=Character),
        name="restore_character",
    ),
    path("memorial/", member_page(memorial.memorial, on=Character), name="memorial"),
    path(
        "retire/", member_action(memorial.retire_character, on=Character), name="retire_character"
    ),
    path(
        "bring-back/",
        member_action(memorial.bring_back_character, on=Character),
        name="bring_back_character",
    ),
    path("epitaph/", member_action(memorial.write_epitaph, on=Character), name="write_epitaph"),
    path("rewards/", member_page(rewards.rewards, on=Character), name="rewards"),
    path("spend/", member_action(rewards.spend_reward, on=Character), name="spend_reward"),
    path("", member_page(sheet.sheet, on=Character), name="sheet"),
    path("check/", member_action(sheet.check_box, on=Character), name="check_box"),
    path("lose-life/", member_action(sheet.lose_life, on=Character), name="lose_life"),
    path("end-story/", member_action(sheet.end_own_story, on=Character), name="end_own_story"),
]

urlpatterns = [
    path("campaigns/<int:pk>/", include(of_campaign)),
    path("characters/<int:pk>/", include(of_character)),
]
