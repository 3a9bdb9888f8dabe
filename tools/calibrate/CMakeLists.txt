file(GLOB calibrate_sources CONFIGURE_DEPENDS *.cpp)
add_executable(flopcost_calibrate ${calibrate_sources})
target_link_libraries(flopcost_calibrate PRIVATE flopcost::core)
target_compile_options(flopcost_calibrate PRIVATE ${flopcost_warnings})
