if(EMSCRIPTEN)
  # An installed GoogleTest is native code, so the wasm build compiles its own.
  find_path(FLOPCOST_GOOGLETEST googlemock/CMakeLists.txt REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/src/googletest /opt/homebrew/include/googletest /usr/local/include/googletest)
  set(gtest_disable_pthreads ON CACHE BOOL "" FORCE)
  set(INSTALL_GTEST OFF CACHE BOOL "" FORCE)
  add_subdirectory(${FLOPCOST_GOOGLETEST} googletest EXCLUDE_FROM_ALL)
  foreach(library gtest gtest_main gmock gmock_main)
    target_compile_options(${library} PRIVATE -O0 -w)
  endforeach()
else()
  find_package(GTest CONFIG REQUIRED)
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
add_executable(flopcost_tests ${test_sources})
target_include_directories(flopcost_tests PRIVATE tests/core)
target_link_libraries(flopcost_tests PRIVATE flopcost::core flopcost::catalog GTest::gmock_main)
target_compile_options(flopcost_tests PRIVATE ${flopcost_warnings} -O0)

if(EMSCRIPTEN)
  target_link_options(flopcost_tests PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME -sINITIAL_MEMORY=64MB)
  # The repository's package.json would make Node read a .js file as an ES module.
  set_target_properties(flopcost_tests PROPERTIES SUFFIX .cjs)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Clang's precompiled header holds absolute paths, which would stop ccache sharing work between checkouts.
  target_precompile_headers(flopcost_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
endif()

enable_testing()
add_test(NAME core COMMAND flopcost_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
