# The games' rules, compiled for the host.
set(rules hal/key_decoder.cpp simon/rules.cpp genius/rules.cpp genius/score_table.cpp
  genius/score_store.cpp memory/rules.cpp memory/star_field.cpp)
list(TRANSFORM rules PREPEND ${PROJECT_SOURCE_DIR}/firmware/)
avrhil_catch_test(game_rules_test
  SOURCES simon_and_hal_test.cpp genius_test.cpp memory_test.cpp ${rules})

# Each patch in faults/GAME plants one fault in one source file of that game.
find_program(PATCH patch REQUIRED)
foreach(game simon genius memory)
  file(GLOB patches CONFIGURE_DEPENDS faults/${game}/*.patch)
  set(core)
  if(game STREQUAL "genius")
    set(core ARDUINO)
  endif()
  add_custom_target(${game}_faults)
  foreach(patch IN LISTS patches)
    get_filename_component(fault ${patch} NAME_WE)
    file(STRINGS ${patch} original REGEX "^--- a/")
    string(REPLACE "--- a/" "" original ${original})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/patched/${game}/${fault})
    set(patched ${folder}/${original})
    get_filename_component(patched_folder ${patched} DIRECTORY)
    file(MAKE_DIRECTORY ${patched_folder})
    add_custom_command(OUTPUT ${patched}
      COMMAND ${PATCH} --quiet --output=${patched} ${PROJECT_SOURCE_DIR}/${original} ${patch}
      DEPENDS ${PROJECT_SOURCE_DIR}/${original} ${patch} VERBATIM)
    set(image tests/games/faults/${game}/${fault})
    avr_firmware(${image} ${core} BASED_ON firmware_${game} SOURCES ${patched}
      FLAGS -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/firmware/${game})
    string(MAKE_C_IDENTIFIER ${image} target)
    add_dependencies(${game}_faults ${target})
  endforeach()
endforeach()
