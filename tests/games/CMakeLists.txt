# The games' rules, compiled for the host.
set(rules hal/key_decoder.cpp simon/rules.cpp genius/rules.cpp genius/score_table.cpp
  genius/score_store.cpp memory/rules.cpp memory/star_field.cpp)
list(TRANSFORM rules PREPEND ${PROJECT_SOURCE_DIR}/firmware/)
avrhil_catch_test(game_rules_test
  SOURCES simon_and_hal_test.cpp genius_test.cpp memory_test.cpp ${rules})
