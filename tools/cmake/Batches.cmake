# avrhil_batch_sources(TARGET [COLD regex]): compiles the sources of each folder in batches, which
# saves instantiating the same templates for every file. The folders are those directly below the
# calling one. Sources whose path matches COLD are never hot, and are optimised less.
#
# The price is that two sources of a folder cannot have a private name in common. If the compiler
# reports a redefinition or an ambiguous name in Unity/unity_FOLDER_N_cxx.cxx, rename one of the two.

# tools/build asks for batches, and a project that fetches avrhil always gets them. Targets that do
# not call the function, such as the tests, are compiled file by file.
set(AVRHIL_BATCHES ${CMAKE_UNITY_BUILD})
if(NOT PROJECT_IS_TOP_LEVEL)
  set(AVRHIL_BATCHES ON)
endif()
set(CMAKE_UNITY_BUILD OFF)

function(avrhil_batch_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COLD" "")
  if(NOT AVRHIL_BATCHES)
    return()
  endif()
  # After an edit, one batch is compiled again.
  set(most_in_batch 16)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, whose classes should not use private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

  get_target_property(sources ${target} SOURCES)
  set(groups)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    string(REGEX MATCH "^[a-z_]+" group ${path})
    get_source_file_property(generated ${source} GENERATED)
    if(generated)
      set(group generated)
    elseif(arg_COLD AND path MATCHES "${arg_COLD}")
      string(APPEND group _cold)
    endif()
    list(APPEND groups ${group})
    list(APPEND sources_of_${group} ${source})
  endforeach()
  list(REMOVE_DUPLICATES groups)

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity)
  foreach(group IN LISTS groups)
    list(LENGTH sources_of_${group} count)
    math(EXPR batches "(${count} + ${most_in_batch} - 1) / ${most_in_batch}")
    set(index 0)
    foreach(source IN LISTS sources_of_${group})
      math(EXPR number "${index} * ${batches} / ${count} + 1")
      math(EXPR index "${index} + 1")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group}_${number})
      if(group MATCHES "_cold$")
        # GCC 13 and later refuse headers that were precompiled at another level.
        set_source_files_properties(${folder}/unity_${group}_${number}_cxx.cxx
          PROPERTIES COMPILE_OPTIONS -Og SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endforeach()
  endforeach()
endfunction()
