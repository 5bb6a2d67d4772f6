OPTION_SETS = {}
LATER_SHARE = 0.25

DIRECT_TESTS = {
    "mechwar77.scenarios.test_israeli_assault": {
        "example_43_with_variable_length_a_die_after_turn_4_gives_the_turns_left": ["die: length"]
    },
    "mechwar77.scenarios.test_meeting_engagement": {
        "each_side_sets_up_in_its_corner_with_as_few_dummies_as_it_likes": ["order: deploy, imitate"]
    },
    "mechwar77.scenarios.test_recon_element": {
        "the_us_may_not_exit_before_turn_12": ["event: act, exits", "order: move, move off"]
    },
    "mechwar77.scenarios.test_shen_yang": {
        "a_secret_position_may_wait_empty_until_a_soviet_unit_drives_into_it": ["event: position"]
    },
    "mechwar77.test_artillery": {
        "a_fire_plan_needs_no_spotter_is_secret_and_cannot_be_changed": ["order: plan, unplan"]
    },
    "mechwar77.test_counterbattery": {
        "a_withheld_unit_can_answer_the_enemys_counter_counterbattery": [
            "decision: allocate counterbattery",
            "event: attack, CB",
            "order: counterbattery, done",
            "order: counterbattery, fire",
            "order: counterbattery, withhold",
        ]
    },
    "mechwar77.test_deployment": {
        "clear_takes_back_units_mines_and_positions": ["order: deploy, clear", "order: deploy, lift"]
    },
    "mechwar77.test_direct_fire": {
        "example_04_one_of_two_units_in_a_hex_is_attacked_and_the_firer_picks_it": [
            "decision: choose target",
            "order: target, target",
        ],
        "before_picking_a_unit_the_firer_may_let_another_shot_at_that_hex_go_first": ["order: target, first"],
        "of_two_counters_that_look_alike_an_unseen_lot_picks_one": ["die: draw target"],
    },
    "mechwar77.test_mines": {
        "a_minefield_is_secret_until_it_attacks_and_is_then_marked_for_good": ["event: attack, mines"]
    },
    "mechwar77.test_movement": {
        "a_hidden_enemy_is_not_allowed_for_but_halts_a_unit_that_keeps_its_points": ["event: act, halts"]
    },
    "mechwar77.test_opportunity_fire": {
        "across_a_hexside_the_firer_picks_the_hex_and_a_stopped_unit_ends_there": [
            "decision: choose hex",
            "order: lane, fire",
        ],
        "a_unit_destroyed_in_the_hex_that_it_left_is_wrecked_there": ["event: act, thrown back"],
        "with_the_switch_a_firer_who_is_asked_may_wait_for_a_closer_shot": [
            "decision: hold or fire",
            "order: trigger, hold",
        ],
    },
    "mechwar77.test_overrun": {
        "a_unit_outside_the_position_is_overrun_as_usual": [
            "order: deploy, place outside",
            "order: move, overrun",
            "event: attack, overrun",
            "event: attack, counterattack",
        ]
    },
    "mechwar77.test_panic": {
        "only_infantry_that_panic_really_affects_may_shift_off_the_headquarters": [
            "event: act, captures",
            "order: move, shift",
        ]
    },
    "mechwar77.test_rare_orders": {
        "remove_takes_back_one_minefield_or_position": ["order: deploy, remove"],
        "planned_smoke_falls_on_its_turn": ["order: plan, plan S"],
        "a_multiple_that_is_declined_is_kept": ["order: multiple, done"],
    },
    "mechwar77.test_stacking": {
        "a_player_who_asks_chooses_among_the_adjacent_vacant_hexes": [
            "decision: displace",
            "order: displace, displace",
            "event: act, displaced",
        ],
        "going_into_a_position_is_free_and_draws_no_fire": [
            "event: act, goes inside",
            "order: move, inside",
        ],
        "climbing_out_of_a_position_takes_a_whole_move": [
            "event: act, climbs out",
            "order: move, outside",
        ],
    },
    "mechwar77.test_transport": {
        "a_carrier_mounts_by_moving_on_to_its_passenger_and_then_carries_it": [
            "event: act, mounts",
            "order: move, mount",
        ]
    },
}
