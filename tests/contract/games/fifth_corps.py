_GROUND = ("averaging", "german-doctrine", "modified-exit")
_ALL = (*_GROUND, "nuclear", "atomic-demolitions", "doctrinal-victory")

# Each scenario with every option that it offers. Without a set, it is played with none.
OPTION_SETS = {
    "battle-for-fulda": [dict.fromkeys(_ALL, "on")],
    "rhein-main-raid": [dict.fromkeys(_GROUND, "on")],
    "fifth-corps": [dict.fromkeys(_ALL, "on")],
}

ANY_TIME = ("move", "attack", "blow", "halt", "hold")

SHARE_CHECKED = 0.15

DIRECT_TESTS = {
    "fifth_corps.test_airborne": {
        "the_drop_and_its_units_operations_come_before_any_other_unit_moves": [
            "decision: airborne",
            "decision: drop",
            "die: drop roll",
            "order: airborne, done",
            "order: drop, done",
            "order: drop, drop",
        ],
        "an_air_delivered_unit_is_flipped_spends_nothing_and_leaves_the_march_order": [
            "decision: columns",
            "order: operate, deliver",
        ],
        "the_suggestion_completes_any_drop_that_has_been_begun": ["order: drop, recall"],
    },
    "fifth_corps.test_airmobile": {
        "each_held_or_controlled_hex_of_the_flight_gives_both_a_point": [
            "event: flown",
            "order: operate, lift",
        ],
        "a_regiment_reforms_only_with_three_substitutes_in_its_hex_at_the_highest_level": [
            "order: operate, reconvert"
        ],
    },
    "fifth_corps.test_airpower": {
        "friendly_units_enter_and_leave_an_interdicted_hex_unharmed": [
            "decision: interdict",
            "order: any, halt",
            "order: interdict, done",
            "order: interdict, interdict",
            "order: interdict, interdict 4",
        ],
        "air_that_is_held_back_or_cancelled_costs_nothing": [
            "order: any, hold air",
            "order: support, air",
            "order: support, chemicals air",
        ],
        "markers_of_1_to_4_cost_as_many_air_points_and_go_on_no_enemy_unit": [
            "order: interdict, interdict 2",
            "order: interdict, interdict 3",
            "order: interdict, spare",
        ],
        "only_the_side_with_superiority_has_air_points_and_it_may_defend_with_them": ["order: defend, air"],
        "supremacy_lasts_as_many_turns_as_the_die_and_the_table_then_gives_only_fog": ["die: supremacy roll"],
    },
    "fifth_corps.test_airstrike": {
        "groups_do_not_overlap_and_are_limited_in_number": [
            "decision: strike",
            "die: strike roll",
            "order: strike, done",
            "order: strike, spare",
            "order: strike, strike",
        ],
        "a_hidden_static_battalion_is_struck_and_only_nato_knows": ["die: unseen strike roll"],
    },
    "fifth_corps.test_bridges": {"only_bridges_in_west_germany_can_be_destroyed": ["order: any, blow all"]},
    "fifth_corps.test_chemicals": {
        "chemicals_and_smoke_count_once_and_for_one_combat": ["order: support, smoke"]
    },
    "fifth_corps.test_counterbattery": {
        "it_is_a_prepared_attack_on_flat_ground_that_only_chemicals_shift": [
            "order: operate, battery chemicals"
        ]
    },
    "fifth_corps.test_deployment": {
        "lift_takes_back_one_unit_and_clear_all_that_were_chosen": [
            "order: deploy, clear",
            "order: deploy, lift",
        ]
    },
    "fifth_corps.test_electronic_warfare": {
        "the_point_is_spent_whether_or_not_it_works": [
            "die: jamming roll",
            "order: any, attack march",
            "order: any, hold",
            "order: any, hold jam",
            "order: support, cancel",
            "order: support, jam",
        ]
    },
    "fifth_corps.test_ground_game": {
        "a_retreat_sheds_friction_and_the_pact_must_follow": [
            "decision: advance",
            "decision: retreat",
            "order: retreat, retreat",
        ]
    },
    "fifth_corps.test_helicopters": {
        "each_helicopter_chooses_for_itself_and_only_where_the_scenario_allows": [
            "decision: station",
            "order: station, done",
            "order: station, recall",
            "order: station, station",
        ],
        "a_defender_is_warned_of_a_helicopter_that_the_result_could_destroy": ["order: defend, fire"],
    },
    "fifth_corps.test_movement": {
        "a_unit_that_has_left_is_out_of_play_but_not_destroyed": ["order: any, move exit"]
    },
    "fifth_corps.test_nationalities": {
        "a_refusal_costs_the_operation_points_and_each_attack_has_its_own_roll": [
            "die: unreliability roll",
            "event: wavered",
        ]
    },
    "fifth_corps.test_nuclear_plots": {
        "a_battalion_destroyed_unseen_is_counted_when_the_game_ends": [
            "decision: deploy",
            "decision: nuclear fire",
            "die: nuclear roll",
            "event: blasted",
            "event: disclosed",
            "order: deploy, done",
            "order: deploy, place",
            "order: nuclear fire, done",
            "order: nuclear fire, nuke",
        ],
        "a_charge_stays_with_a_battalion_that_turns_airmobile": [
            "decision: nuclear plot",
            "order: nuclear plot, arm",
            "order: nuclear plot, done",
            "order: operate, detonate",
        ],
        "the_sheet_numbers_the_plots_warns_of_a_doubtful_one_and_lets_one_be_struck_out": [
            "order: nuclear plot, plot",
            "order: nuclear plot, unplot",
        ],
        "a_charge_goes_to_a_nato_unit_in_the_nuclear_segment_of_the_turn_before": [
            "order: nuclear plot, disarm"
        ],
    },
    "fifth_corps.test_rare_orders": {
        "a_marker_of_1_costs_one_air_point": ["order: interdict, interdict 1"],
        "the_defender_may_release_chemicals_from_the_air": [
            "decision: defend",
            "decision: operate",
            "decision: support",
            "die: airpower roll",
            "event: air roll",
            "order: defend, chemicals",
            "order: defend, chemicals air",
            "order: defend, done",
        ],
        "a_turn_of_chemicals_that_is_passed_over_is_offered_again": [
            "decision: chemical turn",
            "order: chemical turn, declare",
            "order: chemical turn, done",
        ],
        "spare_all_ends_every_standing_attempt_on_a_bridge": [
            "order: operate, spare",
            "order: operate, spare all",
        ],
        "the_phasing_player_picks_which_of_two_regiments_is_lost": [
            "decision: overstack",
            "order: overstack, lose",
        ],
    },
    "fifth_corps.test_reinforcements": {
        "forgoing_a_unit_lets_those_behind_it_enter": ["order: operate, forgo"]
    },
    "fifth_corps.test_retreat": {
        "a_unit_may_stand_and_die_but_may_not_retreat_and_die": ["order: retreat, stand"]
    },
    "fifth_corps.test_special_rules": {
        "the_pact_gasses_four_different_hexes_anywhere_before_its_first_phase_only": [
            "decision: gas strike",
            "order: gas strike, done",
            "order: gas strike, gas",
            "order: gas strike, ungas",
        ]
    },
    "fifth_corps.test_territorials": {
        "called_up_hsk_go_one_to_each_city_that_the_pact_has_not_entered_and_the_rest_march_on": [
            "decision: call up"
        ]
    },
    "fifth_corps.test_zones": {
        "a_flipped_unit_pays_seven_to_leave": [
            "die: exit roll",
            "event: exit tried",
            "order: operate, flip",
            "order: operate, flip all",
        ]
    },
}
