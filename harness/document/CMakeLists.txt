# libyaml hands over events as it reads, so a file is refused at the point where it passes a limit.
pkg_check_modules(LIBYAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
find_package(PNG REQUIRED GLOBAL)
target_link_libraries(avrhil_harness PRIVATE PkgConfig::LIBYAML PNG::PNG)
