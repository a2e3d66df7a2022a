avrhil_catch_test(bench_test SOURCES bench_test.cpp LIBRARIES avrhil::harness)
add_dependencies(bench_test firmware_simon)
