# Writes the JSON FILES to OUTPUT as one C++ string holding an array of their contents.
set(json "")
set(separator "")
foreach(path IN LISTS FILES)
  file(READ "${path}" content)
  string(APPEND json "${separator}${content}")
  set(separator ",")
endforeach()

file(WRITE "${OUTPUT}" "#include \"bundled_catalog.hpp\"

std::string_view flopcost::bundled_catalog_json() {
  static const char json[] = R\"flopcost_json([${json}])flopcost_json\";
  return {json, sizeof json - 1};
}
")
