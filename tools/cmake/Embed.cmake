# avrhil_embed(TARGET FILE...): builds each file's bytes into TARGET, which must belong to the
# calling folder. For "page.css", `#include "embedded/page_css.hpp"` declares the std::string_view
# avrhil::embedded::page_css.
include_guard(GLOBAL)

function(avrhil_embed target)
  set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
  foreach(source IN LISTS ARGN)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(name ${source} NAME)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    set(output ${root}/embedded/${identifier})
    configure_file(${templates}/embedded.hpp.in ${output}.hpp @ONLY)
    add_custom_command(OUTPUT ${output}.cpp
      COMMAND ${CMAKE_COMMAND} -Dsource=${source} -Didentifier=${identifier}
        -Doutput=${output}.cpp -P ${templates}/WriteSource.cmake
      DEPENDS ${source} ${templates}/WriteSource.cmake ${templates}/embedded.cpp.in VERBATIM)
    target_sources(${target} PRIVATE ${output}.cpp)
  endforeach()
  target_include_directories(${target} PRIVATE ${root})
endfunction()

# avrhil_embed_lua(TARGET FILE...): the same for scripts that LuaState::load_own loads, which are
# compiled now and not at each start. A build for another machine leaves them as text.
function(avrhil_embed_lua target)
  if(CMAKE_CROSSCOMPILING)
    avrhil_embed(${target} ${ARGN})
    return()
  endif()
  set(compiler ${target}_compile_lua)
  add_executable(${compiler} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed/compile_lua.cpp)
  avrhil_host_target(${compiler})
  target_link_libraries(${compiler} PRIVATE PkgConfig::LUA)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/bytecode)
  set_target_properties(${compiler} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  foreach(source IN LISTS ARGN)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(name ${source} NAME)
    add_custom_command(OUTPUT ${folder}/${name} COMMAND ${compiler} ${source} ${folder}/${name}
      DEPENDS ${source} ${compiler} VERBATIM)
    avrhil_embed(${target} ${folder}/${name})
  endforeach()
endfunction()
