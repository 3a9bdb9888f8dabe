#include "api/read_scenario.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scenario/paths.hpp"
#include "workload/demand.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kLongestName = 200;
constexpr std::size_t kMostRanges = 200;
constexpr std::array<std::string_view, 2> kAssumptions{"typical", "nothing"};
constexpr std::array<std::string_view, 2> kShapes{"lognormal", "uniform"};

bool expect_object(const Json& json, const std::string& path, Faults& faults) {
  if (!json.is_object()) faults.add(path, join({"This must be an object, not ", describe_value(json), "."}));
  return json.is_object();
}

bool expect_list(const Json& json, std::size_t most, const std::string& path, Faults& faults) {
  const bool good = json.is_array() && !json.empty() && json.size() <= most;
  if (!good) faults.add(path, join({"This must be a list of 1 to ", spell(static_cast<double>(most)), " entries."}));
  return good;
}

/// One object's place in the field table.
struct Owner {
  Scope scope;
  std::string path;
  Option* option = nullptr;
  /// Keys that are read elsewhere.
  std::vector<std::string_view> own_keys;

  [[nodiscard]] bool takes(const Field& field, const Scenario& scenario) const {
    if (option != nullptr) return (field.options & option_bits(option->kind)) != 0;
    return scope != Scope::workload || (field.workloads & workload_bit(scenario.workload.kind)) != 0;
  }
};

void report_key(const Owner& owner, std::string_view key, const Scenario& scenario, Faults& faults) {
  std::vector<std::string_view> keys = owner.own_keys;
  for (const Field& field : fields()) {
    if (field.place.scope == owner.scope && owner.takes(field, scenario)) keys.push_back(field.key);
  }
  const std::string kind =
      owner.option != nullptr
          ? join({"an option of kind ", in_quotes(kOptionKindNames.at(static_cast<std::size_t>(owner.option->kind)))})
          : join({"a workload of kind ",
                  in_quotes(kWorkloadNames.at(static_cast<std::size_t>(scenario.workload.kind)))});
  const bool elsewhere = find_field(owner.scope, key) != nullptr;
  faults.add(child_path(owner.path, key),
             elsewhere ? join({in_quotes(key), " is not an input of ", kind, "."})
                       : join({"There is no key ", in_quotes(key), " here.", suggestion(key, keys)}));
}

bool pass_to_parts(const Field& field, const Json& value, Scenario& scenario, const Owner& owner, Faults& faults) {
  if (owner.option == nullptr || !owner.option->hybrid() || !field.passes_to_parts()) return false;
  for (Option& part : owner.option->parts) {
    if (field.stated(scenario, &part) || (field.key == "utilization" && &part != owner.option->parts.data())) continue;
    read_field(field, value, scenario, &part, child_path(owner.path, field.key), faults);
  }
  return true;
}

void read_fields(const Json& json, const Owner& owner, Scenario& scenario, Faults& faults) {
  for (const auto& entry : json.items()) {
    const std::string& key = entry.key();
    if (std::find(owner.own_keys.begin(), owner.own_keys.end(), key) != owner.own_keys.end()) continue;
    const Field* field = find_field(owner.scope, key);
    if (field != nullptr && owner.takes(*field, scenario)) {
      read_field(*field, entry.value(), scenario, owner.option, child_path(owner.path, key), faults);
    } else if (field == nullptr || !pass_to_parts(*field, entry.value(), scenario, owner, faults)) {
      report_key(owner, key, scenario, faults);
    }
  }
}

/// A list of objects that each hold two numbers. Entries with a fault are left out.
std::vector<Step> read_pairs(const Json& list, std::size_t most, std::string_view first, double most_first,
                             const std::string& path, Faults& faults) {
  std::vector<Step> pairs;
  if (!expect_list(list, most, path, faults)) return pairs;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::string at = child_path(path, std::to_string(i));
    if (!expect_object(list[i], at, faults)) continue;
    allow_keys(list[i], {first, "share"}, at, faults);
    const Step pair{read_number(member(list[i], first), 0, most_first, child_path(at, first), faults),
                    read_number(member(list[i], "share"), 0, 1, child_path(at, "share"), faults)};
    if (known(pair.from + pair.value)) pairs.push_back(pair);
  }
  return pairs;
}

void read_demand(const Json& json, Workload& workload, Faults& faults) {
  const Json& levels = member(json, "demand");
  const Json& series = member(json, "demand_series");
  if (levels.is_null() && series.is_null()) return;
  const std::string path = levels.is_null() ? "workload.demand_series" : "workload.demand";
  if (!levels.is_null() && !series.is_null()) faults.add(path, "Give levels of demand or an hourly series, not both.");
  if (!levels.is_null()) {
    for (const Step& pair : read_pairs(levels, kMostDemandLevels, "accelerators", kMostAccelerators, path, faults))
      workload.demand.push_back({pair.from, pair.value});
  } else if (expect_list(series, kMostSeriesLength, path, faults)) {
    std::vector<double> hours;
    for (const Json& hour : series) {
      const bool good = hour.is_number() && hour.get<double>() >= 0 && hour.get<double>() <= kMostAccelerators;
      if (!good) read_number(hour, 0, kMostAccelerators, child_path(path, std::to_string(hours.size())), faults);
      hours.push_back(good ? hour.get<double>() : 1);
    }
    workload.demand = fold_series(hours);
  }
  double time = 0;
  double work = 0;
  for (const Level& level : workload.demand) {
    time += level.share;
    work += level.share * level.demand;
  }
  if (time > 1 + 1e-9)
    faults.add(path, join({"The shares of time add up to ", spell(time), ", which is more than 1."}));
  if (work < 1e-9) {
    if (!faults.any()) faults.add(path, "There is no demand at any time.");
    workload.demand = {{1, 1}};
  }
}

void read_workload(const Json& json, Scenario& scenario, Faults& faults) {
  if (!expect_object(json, "workload", faults)) return;
  const double kind = read_choice(member(json, "kind"), kWorkloadNames, "workload.kind", faults);
  if (!known(kind)) return;
  Workload& workload = scenario.workload;
  workload.kind = static_cast<WorkloadKind>(static_cast<int>(kind));
  Owner owner{Scope::workload, "workload", nullptr, {"kind"}};
  if (workload.is(WorkloadKind::capacity)) {
    owner.own_keys = {"kind", "demand", "demand_series"};
    read_demand(json, workload, faults);
  } else if (!workload.is(WorkloadKind::run)) {
    owner.own_keys = {"kind", "model"};
    read_model(member(json, "model"), scenario, "workload.model", faults);
  }
  read_fields(json, owner, scenario, faults);
}

void read_resale_curve(const Json& list, Option& option, Faults& faults) {
  if (list.is_null()) return;
  const std::string path = option.path + ".resale_curve";
  option.resale_curve = read_pairs(list, 240, "month", 1200, path, faults);
  const auto out_of_order = [](const Step& a, const Step& b) { return a.from >= b.from; };
  if (std::adjacent_find(option.resale_curve.begin(), option.resale_curve.end(), out_of_order) !=
      option.resale_curve.end()) {
    faults.add(path, "The months of a resale curve must rise.");
  }
}

bool read_option(const Json& json, Scenario& scenario, Option& option, Faults& faults) {
  if (!expect_object(json, option.path, faults)) return false;
  const bool is_part = option.id.empty();
  const auto kinds = std::span(kOptionKindNames).first(is_part ? 2 : kOptionKindNames.size());
  const double kind = read_choice(member(json, "kind"), kinds, option.path + ".kind", faults);
  if (!known(kind)) return false;
  option.kind = static_cast<OptionKind>(static_cast<int>(kind));
  Owner owner{Scope::option, option.path, &option, {"kind"}};
  if (!is_part) owner.own_keys.emplace_back("id");
  if (option.kind == OptionKind::owned) {
    owner.own_keys.emplace_back("resale_curve");
    read_resale_curve(member(json, "resale_curve"), option, faults);
  }
  bool whole = true;
  if (option.hybrid()) {
    for (const std::string_view name : {"base", "burst"}) {
      owner.own_keys.push_back(name);
      Option& part = option.parts.emplace_back();
      part.path = child_path(option.path, name);
      whole = read_option(member(json, name), scenario, part, faults) && whole;
    }
  }
  read_fields(json, owner, scenario, faults);
  return whole;
}

bool is_id(const std::string& text) {
  const auto breaks_paths = [](char c) { return c == '.' || c == ',' || static_cast<unsigned char>(c) < ' '; };
  return !text.empty() && text.size() <= kLongestName && std::none_of(text.begin(), text.end(), breaks_paths);
}

void read_options(const Json& list, Scenario& scenario, Faults& faults) {
  if (list.is_null() || (list.is_array() && list.empty()) || !expect_list(list, kMostOptions, "options", faults))
    return;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Json& id = member(list[i], "id");
    Option option;
    option.id = id.is_string() && is_id(id.get<std::string>()) ? id.get<std::string>() : std::to_string(i);
    option.path = "options." + option.id;
    if (list[i].is_object() && id != option.id)
      faults.add(option.path + ".id", "Each option needs an id: short text with no dot or comma.");
    if (std::any_of(scenario.options.begin(), scenario.options.end(),
                    [&](const Option& other) { return other.id == option.id; })) {
      faults.add(option.path + ".id", join({"Two options have the id ", in_quotes(option.id), "."}));
    }
    if (read_option(list[i], scenario, option, faults)) scenario.options.push_back(std::move(option));
  }
}

void read_ranges(const Json& json, Scenario& scenario, Faults& faults) {
  if (json.is_null() || !expect_object(json, "ranges", faults)) return;
  if (json.size() > kMostRanges)
    return faults.add("ranges", join({"There may be at most ", spell(kMostRanges), " ranges."}));
  for (const auto& entry : json.items()) {
    const std::string path = "ranges." + entry.key();
    const Json& range = entry.value();
    if (!expect_object(range, path, faults)) continue;
    allow_keys(range, {"low", "high", "shape"}, path, faults);
    const double low = read_number(member(range, "low"), -1e18, 1e18, path + ".low", faults);
    const double high = read_number(member(range, "high"), -1e18, 1e18, path + ".high", faults);
    const bool uniform = member(range, "shape").is_null()
                             ? low <= 0
                             : read_choice(member(range, "shape"), kShapes, path + ".shape", faults) == 1;
    if (low > high) faults.add(path, "The low end of a range cannot be above its high end.");
    if (low <= 0 && !uniform) faults.add(path, "A lognormal range must lie above zero. Make it uniform.");
    if (known(low + high)) scenario.ranges.push_back({entry.key(), low, high, uniform});
  }
}

}  // namespace

double read_choice(const Json& value, std::span<const std::string_view> choices, const std::string& path,
                   Faults& faults) {
  const std::string name = value.is_string() ? value.get<std::string>() : "";
  const auto found =
      std::find_if(choices.begin(), choices.end(), [&](std::string_view choice) { return same_name(choice, name); });
  if (found != choices.end()) return static_cast<double>(found - choices.begin());
  std::string all;
  for (const std::string_view choice : choices) all += join({all.empty() ? "" : ", ", choice});
  faults.add(path, join({"This must be one of ", all, "; not ", describe_value(value), ".",
                         name.empty() ? "" : suggestion(name, {choices.begin(), choices.end()})}));
  return kUnknown;
}

void read_field(const Field& field, const Json& value, Scenario& scenario, Option* option, const std::string& path,
                Faults& faults) {
  if (value.is_null()) return;
  const auto wrong_type = [&](std::string_view wanted) {
    faults.add(path, join({field.label, " must be ", wanted, ", not ", describe_value(value), "."}));
  };
  if (field.type == FieldType::name) {
    if (!value.is_string() || value.get_ref<const std::string&>().size() > kLongestName)
      return wrong_type("short text");
    field.place.name(scenario, option) = {value.get<std::string>(), true};
    return;
  }
  double number = kUnknown;
  if (field.type == FieldType::choice) {
    number = read_choice(value, field.choices, path, faults);
  } else if (field.type == FieldType::flag) {
    if (!value.is_boolean()) return wrong_type("true or false");
    number = value.get<bool>() ? 1 : 0;
  } else {
    if (!value.is_number()) return wrong_type("a number");
    number = value.get<double>();
    if (std::string fault = limit_fault(field, number); !fault.empty()) return faults.add(path, std::move(fault));
  }
  if (known(number)) field.place.input(scenario, option).state(number);
}

void read_model(const Json& json, Scenario& scenario, const std::string& path, Faults& faults) {
  if (json.is_object()) return read_fields(json, {Scope::model, path}, scenario, faults);
  read_field(*find_field(Scope::workload, "model"), json, scenario, nullptr, path, faults);
}

Scenario read_scenario(const Json& json, Faults& faults) {
  Scenario scenario;
  if (!expect_object(json, "", faults)) return scenario;
  const Json& version = member(json, "version");
  if (version.is_number() && version.get<double>() > kScenarioVersion) {
    faults.add("version", join({"This scenario has version ", dump_json(version),
                                ", from a newer release. This one reads version 1."}));
    return scenario;
  }
  if (version != kScenarioVersion) faults.add("version", "A scenario needs \"version\": 1.");
  allow_keys(json,
             {"$schema", "version", "title", "assume", "seed", "workload", "options", "finance", "constraints",
              "ranges", "catalog", "pinned"},
             "", faults);
  if (const Json& title = member(json, "title"); !title.is_null() && !title.is_string())
    faults.add("title", "The title must be text.");
  if (const Json& assume = member(json, "assume"); !assume.is_null())
    scenario.typical = read_choice(assume, kAssumptions, "assume", faults) != 1;
  if (const Json& seed = member(json, "seed"); !seed.is_null())
    scenario.seed = static_cast<std::uint64_t>(known_or(read_whole(seed, 0, 9e15, "seed", faults), 1));
  read_workload(member(json, "workload"), scenario, faults);
  read_options(member(json, "options"), scenario, faults);
  for (const auto& [scope, key] :
       {std::pair{Scope::finance, "finance"}, std::pair{Scope::constraints, "constraints"}}) {
    const Json& part = member(json, key);
    if (!part.is_null() && expect_object(part, key, faults)) read_fields(part, {scope, key}, scenario, faults);
  }
  read_ranges(member(json, "ranges"), scenario, faults);
  return scenario;
}

}  // namespace flopcost
