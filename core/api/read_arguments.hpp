#pragma once

#include <optional>
#include <vector>

#include "api/verbs.hpp"
#include "scenario/editor.hpp"

// A verb's own settings. Each adds a fault at the argument's key.

namespace flopcost {

/// The input under `key`, and those that `with_key` lists as moving with it.
std::optional<Lever> read_lever(const Request& request, const char* key, const char* with_key);
std::vector<double> read_values(const Request& request, const Field& field, const char* key);
/// From `values`, or from `from`, `to` and `steps`.
std::vector<double> read_steps(const Request& request, const Field& field);
std::size_t read_option_id(const Request& request, const Json& id, const char* key);
/// A list of so many numbers, in which a null is unknown.
std::vector<double> read_curve(const Json& list, std::size_t length, const std::string& path, Faults& faults);
bool expect_workload(const Request& request, std::string_view kind);

}  // namespace flopcost
