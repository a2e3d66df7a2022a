avrhil_catch_test(perception_test SOURCES perception_test.cpp LIBRARIES avrhil::simulator)
