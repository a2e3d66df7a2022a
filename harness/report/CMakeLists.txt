# Timelines are deflated, so that a report of hundreds of scenarios stays small.
find_package(ZLIB REQUIRED GLOBAL)
target_link_libraries(avrhil_harness PRIVATE ZLIB::ZLIB)
