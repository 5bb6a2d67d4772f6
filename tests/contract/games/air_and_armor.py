_STANDARD = {"standard-rules": "on"}  # 20.5

OPTION_SETS = {
    "31.1": [_STANDARD],
    "31.3": [_STANDARD, {"gas": "on"}],
    "31.5": [_STANDARD],
    "31.6": [_STANDARD],
}

ANY_TIME = ("split", "merge", "transfer", "dummy", "lift", "top", "pay")
SHARE_CHECKED = 0.05

DIRECT_TESTS = {
    "air_and_armor.test_advanced_scenarios": {
        "cutting_wurzburg_off_wins_outright_unless_nato_has_met_its_condition_too": [
            "decision: demolish",
            "decision: engineer",
            "decision: mines",
            "decision: positions",
            "decision: reserves",
            "order: mines, done",
            "order: mines, mine",
            "order: mines, mine dummy",
        ],
        "up_to_three_air_points_strike_the_barracks_before_play": [
            "decision: pre-game strikes",
            "order: pre-game strikes, done",
            "order: pre-game strikes, strike",
            "order: pre-game strikes, strike air",
            "order: pre-game strikes, strike extra",
        ],
        "the_standard_pocket_has_a_shorter_scale": [
            "decision: bridge",
            "order: bridge, bridge",
            "order: bridge, done",
        ],
        "an_airmobile_unit_that_exits_wins_nothing": ["order: deploy, delete", "order: move, move exit"],
        "us_guns_support_a_canadian_attack_and_not_a_canadian_defense": ["order: helicopter, done"],
        "the_anvil_has_two_positions_a_turn_on_the_first_day_and_three_on_the_second": [
            "order: fortify, done"
        ],
    },
    "air_and_armor.test_airmobile": {
        "after_losses_at_take_off_the_rest_may_be_sent_elsewhere": [
            "decision: land",
            "die: airlift flak roll",
            "order: land, done",
            "order: land, land",
        ],
        "a_step_shot_down_lowers_the_allowance_for_good": ["die: airlift hit check"],
        "a_reaction_may_fly_from_any_distance_and_is_paid_for": ["order: react, fly"],
    },
    "air_and_armor.test_anti_aircraft": {
        "a_lone_dummy_fires_flak_and_the_safest_hex_goes_by_what_is_known": [
            "decision: aircraft",
            "decision: strike helicopter",
        ]
    },
    "air_and_armor.test_cities_bridges_positions": {
        "guns_in_range_of_either_end_join_an_attack_on_a_bridge": ["event: bridge, fire"],
        "a_bridge_that_the_pact_has_once_reached_has_no_charges": ["order: missions, blow all"],
        "a_player_may_remove_a_position_as_he_moves_out": ["order: position, raze"],
    },
    "air_and_armor.test_command": {
        "an_hq_may_wait_and_returns_on_top_of_a_subordinate_with_room_for_it": [
            "decision: advance",
            "decision: reconstitute",
        ]
    },
    "air_and_armor.test_engineers": {
        "a_demolished_military_bridge_leaves_no_marker": ["die: demolition", "order: engineer, demolish"],
        "a_dummy_minefield_costs_a_point_and_looks_real_to_the_enemy": [
            "order: engineer, mine",
            "order: engineer, mine dummy",
        ],
        "a_military_bridge_spans_a_river_beside_the_engineer": ["order: engineer, bridge"],
        "example_29_an_engineer_enters_a_minefield_on_one_turn_and_clears_it_on_the_next": [
            "order: engineer, clear"
        ],
    },
    "air_and_armor.test_gas": {
        "each_strike_spends_a_point_of_its_own_kind_and_needs_no_gun": ["order: strikes, gas non-persistent"],
        "each_hex_of_the_zone_is_acquired_by_itself_and_each_unit_there_rolls": [
            "die: gas roll",
            "die: step roll",
            "order: strikes, gas",
            "order: strikes, gas persistent",
        ],
        "a_nato_main_hq_decontaminates_one_unused_stack_in_range_of_any_nationality": [
            "order: decontaminate, decontaminate"
        ],
    },
    "air_and_armor.test_helicopters": {
        "one_careful_reply_covers_the_reaction_and_the_helicopter": ["order: react, helicopter standoff"]
    },
    "air_and_armor.test_interdiction": {
        "a_stack_that_starts_there_rolls_too_but_can_always_move_one_hex": ["die: interdiction roll"]
    },
    "air_and_armor.test_jamming": {
        "an_attack_takes_the_steps_of_the_advanced_game_in_order": [
            "decision: activate",
            "decision: combat jamming",
            "decision: defend",
            "decision: defensive helicopter",
            "decision: deploy",
            "decision: flak",
            "decision: helicopter",
            "decision: missions",
            "decision: move",
            "decision: plan",
            "decision: react",
            "decision: retreat",
            "decision: strikes",
            "decision: support",
            "order: combat jamming, done",
        ],
        "example_25_independents_that_are_used_by_jamming_take_no_mission": ["decision: maneuver jamming"],
    },
    "air_and_armor.test_kinds_of_fire": {
        "either_side_may_hold_the_fire_of_any_unit_or_of_all": [
            "decision: fire",
            "order: defend, hold",
            "order: defend, hold all",
        ]
    },
    "air_and_armor.test_missions_end_to_end": {
        "the_careful_preset_takes_reaction_and_artillery_in_one_reply": ["order: react, fire"]
    },
    "air_and_armor.test_movement": {
        "a_unit_dropped_in_a_zone_is_not_under_the_fire_at_those_who_leave": ["order: move, move drop"]
    },
    "air_and_armor.test_rare_orders": {
        "a_helicopter_may_stand_off_at_the_defensive_helicopter_step": [
            "order: defensive helicopter, helicopter standoff"
        ],
        "fire_may_be_aimed_and_held_at_the_defensive_helicopter_step": [
            "order: defensive helicopter, done",
            "order: defensive helicopter, fire",
            "order: defensive helicopter, hold",
            "order: defensive helicopter, hold all",
        ],
        "fire_that_is_held_along_with_the_reaction_stays_held": [
            "order: react, helicopter",
            "order: react, helicopter gunnery",
            "order: react, hold",
            "order: react, hold all",
        ],
        "all_of_the_turns_positions_may_be_dug_at_once": [
            "decision: fortify",
            "order: fortify, dig",
            "order: fortify, dig all",
        ],
        "steps_with_no_counter_to_turn_back_on_may_be_given_up": [
            "decision: abort",
            "order: abort, abort",
            "order: abort, abort lose",
        ],
        "after_a_retreat_on_to_another_nationality_the_owner_says_who_is_on_top": [
            "decision: restack",
            "order: any, top",
            "order: restack, done",
        ],
        "a_position_may_be_left_standing": ["decision: position", "order: position, done"],
        "decontamination_may_be_declined": ["decision: decontaminate", "order: decontaminate, done"],
        "the_attacker_may_take_back_every_gun_that_he_has_called": ["order: support, hold all"],
    },
    "air_and_armor.test_reaction": {
        "against_an_assault_units_come_from_any_hexes_for_a_point_a_hex": ["order: react, react with"]
    },
    "air_and_armor.test_reinforcements": {
        "between_equally_near_entries_the_opponent_chooses": ["decision: entry", "order: entry, entry"]
    },
    "air_and_armor.test_setting_up": {
        "the_suggestion_finishes_any_deployment_however_it_was_begun": [
            "event: reorganized, transfer",
            "order: any, pay auto",
            "order: deploy, recall",
            "order: deploy, recall all",
        ],
        "only_bridges_on_one_stretch_of_the_main_are_blown_before_the_race": ["order: demolish, blow all"],
        "every_west_german_unit_may_start_in_an_improved_position": ["order: positions, dig all"],
    },
    "air_and_armor.test_strikes": {
        "the_owner_of_an_unacquired_hex_picks_losses_that_absorb_the_most": ["decision: own losses"],
        "the_striker_picks_the_losses_of_an_acquired_hex": ["decision: losses"],
        "disruption_absorbs_the_best_defense_and_lasts_until_bookkeeping": ["decision: disruption"],
    },
}
