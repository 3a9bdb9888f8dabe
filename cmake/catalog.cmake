# flopcost::catalog compiles pricing/ into a program. It is apart from the core so that a price edit rebuilds one file.
file(GLOB catalog_files CONFIGURE_DEPENDS pricing/*.json pricing/runs/*.json pricing/calibration/*.json)
set(catalog_source ${PROJECT_BINARY_DIR}/bundled_catalog.cpp)

add_custom_command(
  OUTPUT ${catalog_source}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${catalog_files}" -DOUTPUT=${catalog_source}
          -P ${CMAKE_CURRENT_LIST_DIR}/embed_catalog.cmake
  DEPENDS ${catalog_files} ${CMAKE_CURRENT_LIST_DIR}/embed_catalog.cmake
  COMMENT "Embedding the catalogue"
  VERBATIM)

add_library(flopcost_catalog STATIC EXCLUDE_FROM_ALL ${catalog_source})
add_library(flopcost::catalog ALIAS flopcost_catalog)
target_compile_features(flopcost_catalog PUBLIC cxx_std_20)
target_include_directories(flopcost_catalog PUBLIC ${CMAKE_CURRENT_LIST_DIR}/include)
