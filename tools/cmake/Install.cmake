# What other projects get: avrhil::avrhil and avrhil_add_suite, `cmake --install`, and the .deb.
add_executable(avrhil::avrhil ALIAS avrhil)
include(${CMAKE_CURRENT_LIST_DIR}/package/AvrhilSuite.cmake)

option(AVRHIL_INSTALL "Add avrhil's files to cmake --install" ${PROJECT_IS_TOP_LEVEL})
if(NOT AVRHIL_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(package_sources ${CMAKE_CURRENT_LIST_DIR}/package)
set(generated ${PROJECT_BINARY_DIR}/package)
set(data_folder ${CMAKE_INSTALL_DATADIR}/avrhil)
# Not below lib/ARCHITECTURE, where a project that cross-compiles for AVR would not look.
set(config_folder ${CMAKE_INSTALL_DATADIR}/cmake/avrhil)

install(TARGETS avrhil EXPORT avrhilProgram)
install(TARGETS avrhil_simulator avrhil_harness EXPORT avrhilLibraries)
install(DIRECTORY simulator harness ${AVRHIL_OLD_HEADERS}/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/avrhil
  FILES_MATCHING PATTERN *.hpp PATTERN cli EXCLUDE PATTERN assets EXCLUDE)

foreach(game simon genius memory)
  set(image ${PROJECT_BINARY_DIR}/firmware/${game})
  install(FILES ${image}.elf ${image}.hex DESTINATION ${data_folder}/firmware)
endforeach()
install(DIRECTORY scenarios firmware/cores ${PROJECT_BINARY_DIR}/bootloaders
  DESTINATION ${data_folder})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
install(DIRECTORY harness/script/definitions DESTINATION ${data_folder})

# Installs what `avrhil ARGUMENT...` prints, so that it cannot fall behind the program.
function(_avrhil_install_output file destination)
  set(printed ${generated}/${file})
  set(compress)
  if(file MATCHES "^(.*)\\.gz$")
    set(printed ${generated}/${CMAKE_MATCH_1})
    set(compress COMMAND gzip --best --no-name --force ${printed})
  endif()
  add_custom_command(OUTPUT ${generated}/${file}
    COMMAND avrhil ${ARGN} > ${printed} ${compress} DEPENDS avrhil VERBATIM)
  target_sources(avrhil_manual PRIVATE ${generated}/${file})
  install(FILES ${generated}/${file} DESTINATION ${destination})
endfunction()

add_custom_target(avrhil_manual ALL)
_avrhil_install_output(avrhil.1.gz ${CMAKE_INSTALL_MANDIR}/man1 man)
_avrhil_install_output(avrhil ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
_avrhil_install_output(_avrhil ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completion zsh)
_avrhil_install_output(avrhil.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
  completion fish)

configure_package_config_file(${package_sources}/avrhilConfig.cmake.in
  ${generated}/avrhilConfig.cmake INSTALL_DESTINATION ${config_folder} PATH_VARS data_folder)
write_basic_package_version_file(${generated}/avrhilConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT avrhilProgram NAMESPACE avrhil:: DESTINATION ${config_folder})
install(EXPORT avrhilLibraries NAMESPACE avrhil:: DESTINATION ${config_folder})
install(FILES
  ${generated}/avrhilConfig.cmake
  ${generated}/avrhilConfigVersion.cmake
  ${package_sources}/AvrhilSuite.cmake
  ${package_sources}/data_folder.cpp.in
  DESTINATION ${config_folder})

include(${package_sources}/Debian.cmake)
