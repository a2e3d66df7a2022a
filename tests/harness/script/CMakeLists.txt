avr_firmware(tests/firmware/puppet SOURCES ${PROJECT_SOURCE_DIR}/tests/firmware/puppet/puppet.c)
avrhil_catch_test(script_test SOURCES script_test.cpp LIBRARIES avrhil::harness)
add_dependencies(script_test tests_firmware_puppet)
