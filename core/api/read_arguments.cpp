#include "api/read_arguments.hpp"

#include <cmath>

#include "base/text.hpp"
#include "explore/sweep.hpp"

namespace flopcost {
namespace {

std::optional<Address> read_input(const Request& request, const Json& path, const char* key) {
  if (path.is_string())
    return find_number(request.scenario, request.workspace.catalog, path.get<std::string>(), key, request.faults);
  request.faults.add(key, "This must be the path of an input, such as \"workload.utilization\".");
  return std::nullopt;
}

double read_value(const Request& request, const Field& field, const Json& value, const char* key) {
  const double read = read_number(value, -1e18, 1e18, key, request.faults);
  if (known(read) && (read < field.min || read > field.max)) request.faults.add(key, limit_fault(field, read));
  return read;
}

}  // namespace

std::optional<Lever> read_lever(const Request& request, const char* key, const char* with_key) {
  const std::optional<Address> input = read_input(request, member(request.arguments, key), key);
  if (!input) return std::nullopt;
  Lever lever{*input, {}};
  const Json& others = member(request.arguments, with_key);
  if (!others.is_null() && (!others.is_array() || others.size() > 2 * request.scenario.options.size())) {
    request.faults.add(with_key, "This must be a list of paths: the same input of other options.");
    return std::nullopt;
  }
  for (const Json& path : others) {
    const std::optional<Address> other = read_input(request, path, with_key);
    if (!other) return std::nullopt;
    if (other->field != input->field)
      request.faults.add(with_key, join({dump_json(path), " must be the same input of another option."}));
    lever.with.push_back(*other);
  }
  return lever;
}

std::vector<double> read_values(const Request& request, const Field& field, const char* key) {
  const Json& list = member(request.arguments, key);
  if (!list.is_array() || list.empty() || list.size() > kMostSteps) {
    request.faults.add(key, join({"This must be a list of 1 to ", format_number(kMostSteps), " numbers."}));
    return {};
  }
  std::vector<double> values;
  values.reserve(list.size());
  for (const Json& value : list) values.push_back(snap(field, read_value(request, field, value, key)));
  return values;
}

std::vector<double> read_steps(const Request& request, const Field& field) {
  if (request.arguments.contains("values")) return read_values(request, field, "values");
  const double from = read_value(request, field, member(request.arguments, "from"), "from");
  const double to = read_value(request, field, member(request.arguments, "to"), "to");
  const double steps = read_whole(member(request.arguments, "steps"), 1, kMostSteps, "steps", request.faults);
  std::vector<double> values(static_cast<std::size_t>(known_or(steps, 0)));
  for (std::size_t step = 0; step < values.size(); ++step) {
    values[step] = snap(field, std::lerp(from, to, static_cast<double>(step) / std::max(1.0, steps - 1)));
  }
  return values;
}

std::size_t read_option_id(const Request& request, const Json& id, const char* key) {
  std::vector<std::string_view> ids;
  for (const Option& option : request.scenario.options) {
    if (id == option.id) return ids.size();
    ids.emplace_back(option.id);
  }
  request.faults.add(key, join({"No option has the id ", dump_json(id).substr(0, 60), ".",
                                suggestion(id.is_string() ? id.get<std::string>() : "", ids)}));
  return 0;
}

std::vector<double> read_curve(const Json& list, std::size_t length, const std::string& path, Faults& faults) {
  std::vector<double> curve(length, kUnknown);
  if (!list.is_array() || list.size() != length) {
    faults.add(path, join({"This must be a list of ", count_of(static_cast<double>(length), "number"), "."}));
    return curve;
  }
  for (std::size_t i = 0; i < length; ++i) {
    if (!list[i].is_null()) curve[i] = read_number(list[i], -1e18, 1e18, path, faults);
  }
  return curve;
}

bool expect_workload(const Request& request, std::string_view kind) {
  if (name_of(request.scenario.workload.kind) == kind) return true;
  request.faults.add("workload.kind", join({"This needs a workload of kind ", in_quotes(kind), "."}));
  return false;
}

}  // namespace flopcost
