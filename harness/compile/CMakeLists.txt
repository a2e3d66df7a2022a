pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET GLOBAL nettle)
target_link_libraries(avrhil_harness PRIVATE PkgConfig::LIBZIP PkgConfig::NETTLE)
