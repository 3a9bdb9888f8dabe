file(GLOB calibrate_sources CONFIGURE_DEPENDS *.cpp)
add_executable(flopcost_calibrate ${calibrate_sources})
target_link_libraries(flopcost_calibrate PRIVATE flopcost::core)
# At -O3 g++ 12 mistakes a literal added to a std::string for an overlapping copy (its bug 105329).
target_compile_options(flopcost_calibrate PRIVATE ${flopcost_warnings} $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wno-restrict>)

if(TARGET flopcost_tests)
  target_sources(flopcost_tests PRIVATE fit.cpp files.cpp ${PROJECT_SOURCE_DIR}/tests/calibrate/fit_test.cpp)
endif()
