# Run by cpack: gives the .deb the licence of each library that is linked into the program.
file(STRINGS ${CPACK_AVRHIL_STATIC_LIBRARIES} archives)
if(NOT archives)
  return()
endif()
execute_process(COMMAND realpath ${archives} COMMAND xargs dpkg-query --search
  OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ":[^\n]*\n" ";" packages "${owners}")
set(folder ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_AVRHIL_LICENCES})
foreach(package ${packages})
  configure_file(/usr/share/doc/${package}/copyright ${folder}/${package} COPYONLY)
endforeach()
