# Simon games for trying the rubric on: variant(NAME TRAITS [option of avr_firmware...]).
add_custom_target(rubric_variants)
function(variant name traits)
  string(REPLACE " " "|" traits ${traits})
  avr_firmware(tests/firmware/rubric/${name} ARDUINO SOURCES variant.ino
    FLAGS -DTRAITS=${traits} ${ARGN})
  add_dependencies(rubric_variants tests_firmware_rubric_${name})
endfunction()

variant(animated "animation buttons_high echo_while_held mute seed_none")
variant(ladder "ladder leds_low button_start echo_after_release seed_millis")
variant(nano_8mhz "adc_pin_each bit_banged button_start animation seed_timer" CLOCK 8000000)
variant(serial_start "serial_start redrawn starts_at_three judged_whole")
variant(lives "three_lives status_led no_echo seed_eeprom mute")
variant(lives_going_on "three_lives goes_on_after_lost_life mute")
variant(slow_and_gapless "slow_poll no_gaps mute")
variant(non_blocking "always_polling attract_mode impatient mute")
variant(buggy "jumps_to_zero misnamed_handler mute")
variant(leisurely "long_opening long_fanfare mute")

foreach(fault accepts_anything never_grows light_show ignores_mistakes endless_lives
    checks_only_last never_checks_last grows_by_two one_colour dead_button three_colours
    never_checks_first accepts_greater checks_only_five five_colours assigns_entry
    skips_late_second has_early_joker)
  variant(${fault} "${fault} mute")
endforeach()
variant(short_and_lenient "accepts_anything won_at_five mute")
variant(polling_light_show "light_show always_polling mute")

function(shows_answer name)
  avr_firmware(tests/firmware/rubric/${name} ARDUINO SOURCES shows_answer.ino FLAGS ${ARGN})
  add_dependencies(rubric_variants tests_firmware_rubric_${name})
endfunction()
shows_answer(shows_answer_dead -DDEAD=2 -DUNCHECKED=0)
shows_answer(shows_answer_lenient -DDEAD=4 -DUNCHECKED=1)

avr_firmware(tests/firmware/rubric/opening_chase ARDUINO SOURCES opening_chase.ino)
add_dependencies(rubric_variants tests_firmware_rubric_opening_chase)

foreach(habit won_at_three lost_at_three won_at_five lost_at_five menu slow_attract countdown
    quick_first_round stray_read three_of_four lost_at_four_telling lost_at_four_echoing
    won_at_four_telling won_at_three_unseeded constant_seed three_of_four_unseeded won_at_two
    won_at_two_leniently won_at_five_slowly won_at_two_by_pace deaf_until_timeout
    three_of_four_redrawn lost_at_four_showing)
  avr_firmware(tests/firmware/rubric/habit_${habit} ARDUINO SOURCES habits.ino
    FLAGS -DHABIT=${habit})
  add_dependencies(rubric_variants tests_firmware_rubric_habit_${habit})
endforeach()

foreach(rule signal_runs_on shows_at_release asks_each_round all_buttons_start long_press_starts
    third_button_starts stops_growing grows_slowly redrawn_by_two refuses_midway restarts_answer
    notices_few_mistakes repeats_second_round five_strikes replays_when_won chases_when_won
    wants_extra_entry feigns_restart lenient_for_four lenient_for_three compares_with_first
    any_length)
  avr_firmware(tests/firmware/rubric/${rule} ARDUINO SOURCES rules.ino FLAGS -DRULE=${rule})
  add_dependencies(rubric_variants tests_firmware_rubric_${rule})
endforeach()
