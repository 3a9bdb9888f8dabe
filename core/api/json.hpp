#pragma once

#include <cstddef>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/faults.hpp"

namespace flopcost {

using Json = nlohmann::json;

inline constexpr std::size_t kMostDocumentBytes = 16'000'000;
inline constexpr std::size_t kMostNesting = 32;

/// Parses text that may be anything at all. On a fault the value is null.
Json parse_json(std::string_view text, Faults& faults);
/// Parses the project's own text, with no limits. If it is malformed the value is discarded.
Json parse_own_json(std::string_view text);
std::string dump_json(const Json& value);

/// The member of an object, or null if it is absent or the value is no object.
const Json& member(const Json& object, std::string_view key);
std::string child_path(std::string_view path, std::string_view key);
/// "the text "abc"", "a list": what a value is, for an error.
std::string describe_value(const Json& value);
/// Reports every key that is not among these, with the nearest that is.
void allow_keys(const Json& object, std::initializer_list<std::string_view> keys, std::string_view path,
                Faults& faults);
/// A number within limits; otherwise a fault, and `kUnknown`.
double read_number(const Json& value, double min, double max, const std::string& path, Faults& faults);
double read_whole(const Json& value, double min, double max, const std::string& path, Faults& faults);

/// Whole numbers are written without a decimal point, and unknown ones as null.
Json number(double value);

}  // namespace flopcost
