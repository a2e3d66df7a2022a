avrhil_catch_test(runner_tests SOURCES worker_pool_test.cpp LIBRARIES avrhil::harness)
