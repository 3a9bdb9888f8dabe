cmake_minimum_required(VERSION 3.21)
project(flopcost LANGUAGES CXX)

option(FLOPCOST_TESTS "Build the GoogleTest suite" ${PROJECT_IS_TOP_LEVEL})
option(FLOPCOST_SANITIZE "Build under ASan and UBSan" OFF)
option(FLOPCOST_FUZZ "Build the libFuzzer target (needs clang)" OFF)

# Hosts that use add_subdirectory keep their own flags and launchers.
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/flags.cmake)
endif()
include(cmake/json.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(flopcost_core STATIC ${core_sources})
add_library(flopcost::core ALIAS flopcost_core)
target_compile_features(flopcost_core PUBLIC cxx_std_20)
target_include_directories(flopcost_core PUBLIC core)
target_link_libraries(flopcost_core PUBLIC flopcost::json)
target_compile_options(flopcost_core PRIVATE ${flopcost_warnings})

# These are the slowest code to compile and the largest, and have no inner loop to gain from -O3.
file(GLOB_RECURSE bulk_sources CONFIGURE_DEPENDS core/api/*.cpp core/*_fields.cpp core/catalog/*.cpp core/decide/*.cpp
     core/explore/*.cpp core/scenario/option.cpp core/scenario/address.cpp core/scenario/linked.cpp)
# But the parser reads the whole catalogue before the first answer, and a simulation is all inner loop.
list(FILTER bulk_sources EXCLUDE REGEX "/(json|simulate|figures)\\.cpp$")
set_source_files_properties(${bulk_sources} PROPERTIES COMPILE_OPTIONS "${flopcost_bulk_optimisation}")

include(cmake/catalog.cmake)

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(wasm)
endif()
if(FLOPCOST_TESTS)
  include(cmake/tests.cmake)
endif()
if(FLOPCOST_FUZZ OR (FLOPCOST_TESTS AND NOT EMSCRIPTEN))
  add_subdirectory(tests/fuzz)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN AND EXISTS ${PROJECT_SOURCE_DIR}/tools/calibrate/CMakeLists.txt)
  add_subdirectory(tools/calibrate)
endif()
