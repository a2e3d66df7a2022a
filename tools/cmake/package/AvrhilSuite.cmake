# avrhil_add_suite(PATH [NAME test] [FIRMWARE file-or-target] [ARGS flag...])
# Registers `avrhil run PATH` with CTest. PATH is relative to the calling folder, and a FIRMWARE
# file to its build folder. The test is named after PATH unless NAME is given.
function(avrhil_add_suite path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;FIRMWARE" "ARGS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "avrhil_add_suite: cannot use \"${arg_UNPARSED_ARGUMENTS}"
      "${arg_KEYWORDS_MISSING_VALUES}\"; it takes PATH [NAME test] [FIRMWARE file] [ARGS flag...]")
  endif()
  if(NOT DEFINED arg_NAME)
    set(arg_NAME "${path}")
  endif()
  get_filename_component(path "${path}" ABSOLUTE)
  if(NOT EXISTS "${path}")
    message(FATAL_ERROR "avrhil_add_suite: there is no ${path}")
  endif()

  set(firmware)
  if(TARGET "${arg_FIRMWARE}")
    set(firmware --firmware "$<TARGET_FILE:${arg_FIRMWARE}>")
  elseif(DEFINED arg_FIRMWARE)
    set(firmware --firmware "${arg_FIRMWARE}")
  endif()
  # Named by its file, so that a cross build's emulator is not put in front of it.
  add_test(NAME "${arg_NAME}"
    COMMAND $<TARGET_FILE:avrhil::avrhil> run "${path}" ${firmware} ${arg_ARGS})
  set_tests_properties("${arg_NAME}" PROPERTIES LABELS avrhil)
endfunction()
