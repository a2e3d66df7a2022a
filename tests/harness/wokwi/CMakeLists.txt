avrhil_catch_test(wokwi_test SOURCES diagram_test.cpp steps_test.cpp LIBRARIES avrhil::harness)
