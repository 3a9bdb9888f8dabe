# flopcost::json is nlohmann/json: the host project's if it has one, otherwise the system's.
add_library(flopcost_json INTERFACE)
add_library(flopcost::json ALIAS flopcost_json)

if(TARGET nlohmann_json::nlohmann_json)
  target_link_libraries(flopcost_json INTERFACE nlohmann_json::nlohmann_json)
  return()
endif()

find_path(FLOPCOST_JSON_INCLUDE nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/include /usr/local/include /opt/homebrew/include)

# Only this one folder is exposed, because the system's C headers beside it would break a wasm build.
file(COPY ${FLOPCOST_JSON_INCLUDE}/nlohmann DESTINATION ${PROJECT_BINARY_DIR}/include FOLLOW_SYMLINK_CHAIN)
target_include_directories(flopcost_json SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
