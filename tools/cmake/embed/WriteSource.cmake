# Run by avrhil_embed at build time: writes the file `source` to `output` as a C++ string.
file(SIZE ${source} size)
file(READ ${source} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/embedded.cpp.in ${output} @ONLY)
file(TOUCH ${output})
