# Gives flopcost_core its sources. Reading the headers is most of a file's compile time, so each folder's files are
# compiled together, and names in anonymous namespaces must be unique within a folder.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} core/*.cpp)

# Bulk code is the largest, and has no inner loop to gain from being optimised for speed.
set(bulk_pattern "^core/(api|catalog|decide|explore)/|_fields\\.cpp$|^core/scenario/(option|address|linked)\\.cpp$")
# But the parser reads the whole catalogue before the first answer, and a simulation is all inner loop.
set(inner_loop_pattern "/(json|simulate|figures)\\.cpp$")
# These are large too, and are run for every offer, so they get something of both.
set(middling_pattern "^core_(plan|scenario)$")

set(units "")
foreach(source IN LISTS core_sources)
  get_filename_component(folder ${source} DIRECTORY)
  string(REPLACE "/" "_" unit ${folder})
  if(source MATCHES "${bulk_pattern}" AND NOT source MATCHES "${inner_loop_pattern}")
    string(APPEND unit _bulk)
  endif()
  list(APPEND units ${unit})
  string(REGEX REPLACE "^core/" "" included ${source})
  string(APPEND ${unit}_text "#include \"${included}\"  // NOLINT(bugprone-suspicious-include)\n")
endforeach()

list(REMOVE_DUPLICATES units)
foreach(unit IN LISTS units)
  set(unit_file ${PROJECT_BINARY_DIR}/units/${unit}.cpp)
  file(CONFIGURE OUTPUT ${unit_file} CONTENT "${${unit}_text}")
  target_sources(flopcost_core PRIVATE ${unit_file})
  if(unit MATCHES "_bulk$")
    set_source_files_properties(${unit_file} PROPERTIES COMPILE_OPTIONS "${flopcost_bulk_optimisation}")
  elseif(EMSCRIPTEN AND unit MATCHES "${middling_pattern}")
    set_source_files_properties(${unit_file} PROPERTIES COMPILE_OPTIONS -Os)
  endif()
endforeach()
# g++ takes an included source file for a header, in which a member of a file-local type would be a mistake.
target_compile_options(flopcost_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
