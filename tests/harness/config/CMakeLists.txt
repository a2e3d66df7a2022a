avrhil_catch_test(config_tests SOURCES board_toml_test.cpp LIBRARIES avrhil::harness)
