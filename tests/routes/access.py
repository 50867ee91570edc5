"""Who may use each route. A page and an API route of the same name have the same permissions.

Each is tried on a row of the owner's: Storman, their entry, their game of Achilles' Heel.
"""

MEMBERS = {"gm", "owner", "other", "spectator"}
SIGNED_IN = MEMBERS | {"removed", "outsider"}

TABLE = [
    (
        SIGNED_IN | {"signed_out"},
        """
        home rules register sign_in sign_out join come_back tv tv_handout tv_portrait
        api/v1/ api/v1/schema/
        """,
    ),
    (
        SIGNED_IN,
        """
        account get_account rename_account keep_account change_password account_deletion
        set_discord_id list_waiting
        delete_account arrived tokens list_tokens make_token
        list_campaigns create_campaign list_deleted_campaigns accept_invitation
        take_a_sheet import_campaign take_campaign get_campaign_schema get_character_schema
        play_now begin_now heel_games list_heel_games new_heel start_heel
        """,
    ),
    (
        MEMBERS,
        """
        campaign get_campaign campaign_settings campaign_keeping campaign_options
        campaign_rules list_rules list_members list_returns get_member list_invitations
        search search_campaign log list_events
        export export_campaign export_character export_vault
        sheet get_character list_characters list_deleted_characters get_notation blank_sheet
        character_more memorial rewards list_offers list_ledger list_ready_made_characters
        character_history list_character_history list_growth list_character_backlinks
        character_portrait get_character_portrait entry_portrait get_entry_portrait
        stories list_stories story get_story get_encounter story_scenes list_scenes
        at_a_glance
        list_appearances
        table get_table sessions list_sessions session get_session list_conflicts get_conflict
        pause pause_table
        feed list_messages get_message post_message clocks list_clocks
        get_next_evening download_evening
        handouts list_handouts handout get_handout handout_picture get_handout_picture
        question ask_computer invite_to_play list_frames
        chronicle list_chronicle get_previously get_recollection add_recollection
        list_chapters conflict_dice recollection
        journal list_entries entry get_entry get_passage suggestions suggest_mentions
        connections_map list_connections passage_versions list_passage_versions
        earlier_character_portraits earlier_entry_portraits earlier_portrait get_earlier_portrait
        list_earlier_character_portraits list_earlier_entry_portraits
        heel_game get_heel list_heel_lines new_interlude list_interludes list_heel_events
        """,
    ),
    (
        {"gm", "owner", "other"},
        """
        new_character builder build_character tally_sheet paste_sheet preview_sheet accept_sheets
        take_ready_made create_character create_characters preview_characters import_character
        import_private_notes
        play_here begin_here call_next new_story frame_story undo undo_act
        new_entry write_entry edit_entry restore_entry add_passage edit_passage
        set_entry_portrait remove_entry_portrait restore_portrait restore_passage
        put_passage_back
        casting start_interlude heel_sit take_heel_seat
        """,
    ),
    (
        {"gm", "owner"},
        """
        check_box spend_reward edit_sheet save_edit edit_character retire_character write_epitaph
        end_own_story
        delete_character restore_character set_character_portrait remove_character_portrait
        heel_abandon abandon_heel set_emblem
        draw_on_trait explain_draw cast_from_hand take_stand seat_character sit_out sit_out_of_story
        return_to_story delete_entry remove_passage link_trait unlink_trait
        erase_passage_version erase_earlier_portrait
        remove_recollection mend_message edit_message remove_message
        """,
    ),
    (
        {"owner"},
        """
        edit_recollection heel_reentry lose_life
        last_box
        die heel_persona heel_slips heel_draw heel_stake heel_pick heel_strike heel_narrate
        heel_concede heel_rematch rename_heel_persona write_heel_slips fill_heel_slips
        start_heel_rematch deal_heel draw_heel_slips stake_heel_tokens pick_heel_slip
        strike_in_heel narrate_heel concede_heel
        """,
    ),
    (
        {"gm"},
        """
        take_over rename_campaign change_campaign set_options delete_campaign view_as
        add_category rename_category move_category remove_category copy_ruleset
        change_member remove_member hand_on_campaign invite replace_invitation
        issue_reentry get_invitation withdraw_invitation
        bring_back_character answer_return
        correct_sheet save_correction correct_character hand_over hand_over_character
        edit_story reframe_story start_story join_story story_ending preview_ending end_story
        abandon_story print_story story_stones get_stone_budget story_forecast get_forecast
        draft_story undo_draft prepare_encounter mark_encounter reveal_encounter unweave_encounter
        take_prompt pass_over_prompt get_idea ask_for_another_idea take_idea
        campaign_prompts list_prompts add_prompt get_prompt edit_prompt remove_prompt
        add_scene get_scene edit_scene weave_scene move_scene plan_stones plan_scene_stones
        list_removed_scenes restore_scene
        reveal_scene remove_scene new_scene scene_prep encounter_prep roll_scene roll_angle
        get_plot edit_plot roll_plot enter_in_journal get_story_length strangers get_stranger
        open_session preview_reckoning end_session open_conflict spend_stones resolve_conflict
        play_scene void_conflict spare spare_character try_nature lift_pause
        left_to_play new_conflict acting_for sparing table_evening
        share_table get_table_link revoke_table_link
        presence list_presence add_clock change_clock remove_clock change_doom
        show_entry show_picture switch_handout remove_handout
        campaign_webhooks list_webhooks add_webhook get_webhook switch_webhook remove_webhook
        set_next_evening clear_next_evening skip_delivery
        try_webhook list_deliveries
        """,
    ),
    (
        # The server's owner, and things that are nobody's in this cast.
        set(),
        """
        server get_server configure_server backups list_backups back_up_now create_backup
        get_backup download_backup become_owner reset_password
        guest_gms list_guest_gms rescue_gm get_token revoke_token restore_campaign
        """,
    ),
]

ALLOWED = {name: roles for roles, names in TABLE for name in names.split()}
