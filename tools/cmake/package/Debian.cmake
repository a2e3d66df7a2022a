# The .deb that `cpack` makes in the build folder.
set(AVRHIL_PACKAGE_CONTACT "avrhil developers <avrhil@example.invalid>" CACHE STRING
  "The Maintainer field of the .deb")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${AVRHIL_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Runs a real AVR firmware image in simavr, presses its buttons, types on its
serial line, and checks its LEDs, buzzers and screen against scripted
scenarios. It also grades a class, debugs firmware with no hardware, and comes
with three games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)

# dpkg-shlibdeps finds the shared libraries. The programs are those of `avrhil build`.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(depends gcc-avr binutils-avr avr-libc arduino-core-avr avra bubblewrap)
# What linking avrhil::harness takes.
set(recommends pkg-config libsimavr-dev libelf-dev libdw-dev libvterm-dev liblua5.4-dev libre2-dev
  libfmt-dev libtomlplusplus-dev libyaml-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev
  libarchive-dev nettle-dev libpng-dev libicu-dev libinih-dev)
set(suggests gdb-avr gtkwave sigrok-cli lcov catch2)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
list(JOIN suggests ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/AddLicences.cmake)
set(CPACK_AVRHIL_STATIC_LIBRARIES ${PROJECT_BINARY_DIR}/static-libraries.txt)
set(CPACK_AVRHIL_LICENCES ${CMAKE_INSTALL_DOCDIR}/licences)

include(CPack)
