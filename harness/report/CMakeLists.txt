# Timelines are deflated, so that a report of hundreds of scenarios stays small.
target_link_libraries(avrhil_harness PRIVATE ZLIB::ZLIB)
