# Every native build compiles the target, so that it cannot rot. Only a fuzzing build links it.
add_library(flopcost_fuzz_target OBJECT engine_fuzz.cpp)
target_link_libraries(flopcost_fuzz_target PUBLIC flopcost::core flopcost::catalog)
target_compile_options(flopcost_fuzz_target PRIVATE ${flopcost_warnings} -O0)

if(FLOPCOST_FUZZ)
  add_executable(flopcost_fuzz)
  target_link_libraries(flopcost_fuzz PRIVATE flopcost_fuzz_target -fsanitize=fuzzer)
endif()
