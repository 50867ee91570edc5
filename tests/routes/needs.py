"""What each route needs in order to succeed: a state of the world, and values for its fields.

A route that is not named here succeeds in the world as built, with `walking.usual_values`.
A value may be a function of the world, in which `me` is whoever asks.
"""

from campaigns.heel.queries.details import game_for
from campaigns.stories.queries.ideas import idea_for
from characters.queries.versions import version_of
from characters.views.sheet_form import sealed
from tests.routes import states

# The routes that are not shown to succeed here, and why.
UNPROVEN = dict.fromkeys(
    ["back_up_now", "create_backup", "get_backup", "download_backup"],
    "A backup copies only what is committed, and the world is not. See ops/test_backups_page.py.",
)

ROWS = {"row_category": "life", "row_name": "Life", "row_boxes": "4", "row_tag": [""]}
ROWS |= {"row_id": "0", "row_checked": "0"}


def base(w):
    return sealed(version_of(w.storman, w.campaign.rules))


def username(w):
    return (w.me or w.gm).user.username


def own_act(w):
    return w.campaign.events.filter(actor=w.me).latest("seq").seq


NEEDS = {
    states.as_built: {
        "accept_sheets": {"take": "0"},
        "acting_for casting sparing tv_portrait": {"character": lambda w: w.storman.pk},
        "add_clock": {"size": 4},
        "begin_now": {"character": "oshu"},
        "build_character": ROWS,
        "concede_heel": {"role": "hero"},
        "enter_in_journal": {"part": "villain"},
        "heel_narrate": {"number": "0"},
        "link_trait": {"trait": lambda w: w.storman.traits.filter(category="connections")[0].pk},
        "mark_encounter": {"played": True},
        "move_category": {"move": "up"},
        "set_emblem": {"colour": "sea", "emblem": "moon"},
        "spend_stones": {"stones": 1},
        "take_prompt": {"key": lambda w: idea_for(w.gm, w.encounter).key},
    },
    states.stopped: {"resolve_conflict": {}},
    states.between_conflicts: {
        "check_box end_session play_scene retire_character sit_out sit_out_of_story": {},
        "open_conflict": {"stones": None},
        "end_story": {"confirm_unplayed": True},
    },
    states.at_deaths_door: {"die": {"confirm": True}, "spare spare_character": {}},
    states.sitting_out: {"return_to_story": {}},
    states.between_sessions: {"open_session": {}},
    states.retired: {"bring_back_character write_epitaph": {}},
    states.between_stories: {
        "delete_character join_story seat_character": {},
        "begin_here": {"character": None, "characters": lambda w: [w.own[w.me.pk].pk]},
        "save_edit save_correction": {"base": base, **ROWS},
        "spend_reward": {"kind": "new_trait", "name": "Smith", "category": "profession"},
    },
    states.on_their_honour: {"lose_life end_own_story": {}},
    states.each_has_acted: {"undo undo_act": {"event": own_act}},
    states.story_drafted: {"start_story roll_scene roll_angle": {}},
    states.computers_story: {"call_next take_over": {}},
    states.computers_scene: {"ask_computer": {}},
    states.things_deleted: {"restore_character restore_entry": {}},
    states.scene_removed: {"restore_scene": {"event": lambda w: w.removal}},
    states.passage_removed: {"put_passage_back": {}},
    states.another_campaign: {"copy_ruleset": {"source": lambda w: w.elsewhere.pk}},
    states.exported: {
        "import_campaign take_campaign import_private_notes": {"file": lambda w: w.campaign_file},
        "import_character": {"file": lambda w: w.character_file},
    },
    states.category_added: {"remove_category": {"category": "oaths"}},
    states.campaign_deleted: {"restore_campaign": {}},
    states.no_demo_links: {"change_member remove_member hand_on_campaign come_back": {}},
    states.heel_at("setup"): {
        "deal_heel heel_slips write_heel_slips fill_heel_slips": {},
        "heel_persona rename_heel_persona": {},
    },
    states.heel_at("draw"): {"heel_draw draw_heel_slips": {}},
    states.heel_at("stake"): {"heel_stake stake_heel_tokens": {}},
    states.heel_at("pick"): {
        "heel_pick pick_heel_slip": {"slip": lambda w: game_for(w.owner, w.game).drawn[0]}
    },
    states.heel_at("battle"): {"heel_strike strike_in_heel": {}},
    states.heel_over: {"heel_rematch start_heel_rematch": {}},
    states.heel_seat_free: {"heel_sit take_heel_seat": {"persona": "Rook"}},
    states.heel_with_a_guest: {"heel_reentry": {}},
    states.receiver_listening: {"add_webhook try_webhook skip_delivery": {}},
    states.all_guests: {"keep_account": {}},
    states.all_with_passwords: {
        "change_password register": {},
        "delete_account sign_in": {"username": username, "password": states.PASSWORD},
    },
    # Nobody in the cast is allowed the rest. These states make them the GM's.
    states.server_unclaimed: {"become_owner": {}},
    states.password_forgotten: {"reset_password": {}},
    states.gm_owns_the_server: {
        "server get_server configure_server backups list_backups guest_gms list_guest_gms": {},
        "get_token revoke_token": {},
        "rescue_gm": {"member": lambda w: w.outsider.pk},
    },
}

NEED_OF = {
    name: (state, values)
    for state, routes in NEEDS.items()
    for names, values in routes.items()
    for name in names.split()
}
