#include "api/read_scenario.hpp"

#include <algorithm>

#include "api/model_json.hpp"
#include "api/read_money.hpp"
#include "api/read_plan.hpp"
#include "base/text.hpp"
#include "plan/demand.hpp"
#include "scenario/address.hpp"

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

void wrong_type(const Field& field, std::string_view wanted, const Json& value, const std::string& path,
                Faults& faults) {
  faults.add(path, join({field.label, " must be ", wanted, ", not ", describe_value(value), "."}));
}

/// A number, a flag or a choice. It is unknown if it is null or at fault.
double read_value(const Field& field, const Json& value, const std::string& path, Faults& faults) {
  if (value.is_null()) return kUnknown;
  if (field.type == FieldType::choice) return read_choice(value, field.choices, path, faults);
  const bool flag = field.type == FieldType::flag;
  if (!(flag ? value.is_boolean() : value.is_number())) {
    wrong_type(field, flag ? "true or false" : "a number", value, path, faults);
    return kUnknown;
  }
  if (flag) return value.get<bool>() ? 1 : 0;
  std::string fault = limit_fault(field, value.get<double>());
  if (fault.empty()) return value.get<double>();
  faults.add(path, std::move(fault));
  return kUnknown;
}

bool expect_list(const Json& json, std::size_t most, const std::string& path, Faults& faults) {
  const bool good = json.is_array() && !json.empty() && json.size() <= most;
  if (!good)
    faults.add(path, join({"This must be a list of 1 to ", format_number(static_cast<double>(most)), " entries."}));
  return good;
}

/// One object of the document, and whose inputs it holds.
struct Section {
  Owner owner;
  Scope scope;
  std::string path;
  /// The kind of workload or option, and the keys that are read elsewhere.
  std::string_view kind;
  std::vector<std::string_view> own_keys;
};

void report_key(const Section& section, std::string_view key, Faults& faults) {
  std::vector<std::string_view> keys = section.own_keys;
  for (const Field& field : fields()) {
    if (field.place.scope == section.scope && field.in_scope(section.owner) && field.accepted_by(section.kind))
      keys.push_back(field.key);
  }
  const std::string_view what = section.scope == Scope::option ? "an option"
                                : section.owner.is_work_part() ? "a part"
                                                               : "a workload";
  faults.add(child_path(section.path, key),
             find_field(section.scope, key) != nullptr
                 ? join({in_quotes(key), " is not an input of ", what, " of kind ", in_quotes(section.kind), "."})
                 : join({"There is no key ", in_quotes(key), " here.", suggestion(key, keys)}));
}

void read_entry(const Field& field, const Json& value, const Owner& owner, const std::string& path, Scenario& scenario,
                Faults& faults) {
  const bool here = field.belongs_to(owner);
  if (!here && owner.source == nullptr && owner.option != nullptr) {
    // Stated on a hybrid, it holds for each part that does not say otherwise.
    for (const Source& part : owner.option->sources()) {
      const Owner inner(scenario, *owner.option, part);
      if (!field.stated(inner)) read_field(field, value, inner, path, faults);
    }
    return;
  }
  read_field(field, value, owner, path, faults);
  if (value.is_null() && field.sizes_demand && !owner.is_work_part()) scenario.null_keys.push_back({&field, path});
  if (!here && !value.is_null() && value != false) scenario.other_purchase_keys.push_back({&field, path});
}

void read_fields(const Json& json, const Section& section, Scenario& scenario, Faults& faults) {
  for (const auto& entry : json.items()) {
    const std::string& key = entry.key();
    if (std::find(section.own_keys.begin(), section.own_keys.end(), key) != section.own_keys.end()) continue;
    const Field* field = find_field(section.scope, key);
    if (field != nullptr && field->in_scope(section.owner) && field->accepted_by(section.kind)) {
      read_entry(*field, entry.value(), section.owner, child_path(section.path, key), scenario, faults);
    } else {
      report_key(section, key, faults);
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

void read_demand(const Json& json, Capacity& workload, const std::string& parent, Faults& faults) {
  const Json& levels = member(json, "demand");
  const Json& series = member(json, "demand_series");
  if (levels.is_null() && series.is_null()) return;
  const std::string path = child_path(parent, levels.is_null() ? "demand_series" : "demand");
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
    faults.add(path, join({"The shares of time add up to ", format_number(time), ", which is more than 1."}));
  if (work < 1e-9) {
    if (!faults.any()) faults.add(path, "There is no demand at any time.");
    workload.demand = {{1, 1}};
  }
}

bool is_id(const std::string& text) {
  const auto breaks_paths = [](char c) { return c == '.' || c == ',' || static_cast<unsigned char>(c) < ' '; };
  return !text.empty() && text.size() <= kLongestName && std::none_of(text.begin(), text.end(), breaks_paths);
}

/// The id of an entry of a list, or its index after a fault. `taken` gets it.
std::string read_id(const Json& entry, std::string_view noun, const std::string& list, std::vector<std::string>& taken,
                    Faults& faults) {
  const Json& given = member(entry, "id");
  std::string id =
      given.is_string() && is_id(given.get<std::string>()) ? given.get<std::string>() : std::to_string(taken.size());
  const std::string path = join({list, ".", id, ".id"});
  if (entry.is_object() && given != id)
    faults.add(path, join({"Each ", noun, " needs an id: short text with no dot or comma."}));
  if (std::find(taken.begin(), taken.end(), id) != taken.end())
    faults.add(path, join({"Two ", noun, "s have the id ", in_quotes(id), "."}));
  return taken.emplace_back(std::move(id));
}

void read_model_of(const Json& json, const Owner& owner, Scenario& scenario, const std::string& path, Faults& faults) {
  if (!json.is_object()) return read_field(*find_field(Scope::workload, "model"), json, owner, path, faults);
  read_model_details(json, writable(*owner.find<OnModel>()).details, path, faults);
  read_fields(json, {owner, Scope::model, path, "", {kModelDetailKeys.begin(), kModelDetailKeys.end()}}, scenario,
              faults);
}

void read_work_parts(const Json& list, Scenario& scenario, Faults& faults);

/// The scenario's workload, or a part of it. False if its kind is not known.
bool read_workload(const Json& json, Workload& workload, Scenario& scenario, Faults& faults) {
  const Owner owner(scenario, workload);
  const std::string& path = workload.path;
  if (!expect_object(json, path, faults)) return false;
  std::vector<Work> kinds;
  std::vector<std::string_view> names;
  for (const Work& work : every_kind_of_work()) {
    if (owner.is_work_part() && (std::holds_alternative<Run>(work) || std::holds_alternative<Portfolio>(work)))
      continue;
    names.push_back(name_of(kinds.emplace_back(work)));
  }
  const double kind = read_choice(member(json, "kind"), names, path + ".kind", faults);
  if (!known(kind)) return false;
  workload.kind = kinds.at(static_cast<std::size_t>(kind));
  Section section{owner, Scope::workload, path, name_of(workload.kind), {"kind"}};
  std::vector<std::string_view>& keys = section.own_keys;
  if (auto* capacity = std::get_if<Capacity>(&workload.kind)) {
    keys.insert(keys.end(), {"demand", "demand_series"});
    read_demand(json, *capacity, path, faults);
  } else if (workload.is<OnModel>()) {
    read_model_of(member(json, keys.emplace_back("model")), owner, scenario, path + ".model", faults);
  } else if (workload.is<Portfolio>()) {
    read_work_parts(member(json, keys.emplace_back("parts")), scenario, faults);
  }
  if (owner.is_work_part()) {
    keys.insert(keys.end(), {"id", "speeds"});
    workload.speeds = read_speeds(member(json, "speeds"), path + ".speeds", faults);
  }
  read_fields(json, section, scenario, faults);
  return true;
}

void read_work_parts(const Json& list, Scenario& scenario, Faults& faults) {
  if (!expect_list(list, kMostParts, "workload.parts", faults)) return;
  std::vector<std::string> ids;
  for (const Json& entry : list) {
    Workload& part = scenario.workload.parts.emplace_back();
    part.id = read_id(entry, "part", "workload.parts", ids, faults);
    part.path = "workload.parts." + part.id;
    if (!read_workload(entry, part, scenario, faults)) scenario.workload.parts.pop_back();
  }
}

std::vector<Step> read_resale_curve(const Json& list, const std::string& path, Faults& faults) {
  if (list.is_null()) return {};
  std::vector<Step> curve = read_pairs(list, 240, "month", 1200, path, faults);
  const auto out_of_order = [](const Step& a, const Step& b) { return a.from >= b.from; };
  if (std::adjacent_find(curve.begin(), curve.end(), out_of_order) != curve.end())
    faults.add(path, "The months of a resale curve must rise.");
  return curve;
}

/// Empty after a fault.
std::string_view read_kind(const Json& json, std::span<const std::string_view> kinds, const std::string& path,
                           Faults& faults) {
  if (!expect_object(json, path, faults)) return "";
  const double kind = read_choice(member(json, "kind"), kinds, path + ".kind", faults);
  return known(kind) ? kinds[static_cast<std::size_t>(kind)] : "";
}

void read_terms(const Json& json, Section& section, Source& source, Faults& faults) {
  if (section.kind == "owned") {
    section.own_keys.emplace_back("resale_curve");
    source.terms.emplace<Owned>().resale_curve =
        read_resale_curve(member(json, "resale_curve"), section.path + ".resale_curve", faults);
  } else if (const Json& purchase = member(json, "purchase"); !purchase.is_null()) {
    const double how = known_or(read_choice(purchase, kPurchaseNames, section.path + ".purchase", faults), 0);
    source.terms = Rental(static_cast<Purchase>(static_cast<int>(how)));
  }
}

bool read_part(const Json& json, Scenario& scenario, const Option& whole, Source& part, Faults& faults) {
  const std::string_view kind = read_kind(json, std::span(kOptionKindNames).first(2), part.path, faults);
  if (kind.empty()) return false;
  Section section{{scenario, whole, part}, Scope::option, part.path, kind, {"kind"}};
  if (whole.is<Planned>()) section.own_keys.emplace_back("id");
  read_terms(json, section, part, faults);
  read_fields(json, section, scenario, faults);
  return true;
}

bool read_sources(const Json& list, Scenario& scenario, const Option& option, Planned& plan, Faults& faults) {
  const std::string path = plan.path + ".sources";
  plan.borrows = list.is_null() || (list.is_array() && list.empty());
  if (plan.borrows || !expect_list(list, kMostSources, path, faults)) return plan.borrows;
  bool whole = true;
  std::vector<std::string> ids;
  for (const Json& entry : list) {
    Source& source = plan.sources.emplace_back();
    source.path = child_path(path, read_id(entry, "source", path, ids, faults));
    whole = read_part(entry, scenario, option, source, faults) && whole;
  }
  return whole;
}

bool read_option(const Json& json, Scenario& scenario, Option& option, const std::string& path, Faults& faults) {
  const std::string_view kind = read_kind(json, kOptionKindNames, path, faults);
  if (kind.empty()) return false;
  if (kind == "hybrid") option.kind.emplace<Hybrid>();
  if (kind == "api") option.kind.emplace<Api>();
  if (kind == "plan") option.kind.emplace<Planned>();
  writable(*option.as<OptionBase>()).path = path;
  Section section{{scenario, option}, Scope::option, path, kind, {"kind", "id"}};
  bool whole = true;
  if (auto* source = std::get_if<Source>(&option.kind)) read_terms(json, section, *source, faults);
  if (auto* hybrid = std::get_if<Hybrid>(&option.kind)) {
    for (Source& part : hybrid->parts) {
      const std::string_view name = section.own_keys.emplace_back(&part == hybrid->parts.data() ? "base" : "burst");
      part.path = child_path(path, name);
      whole = read_part(member(json, name), scenario, option, part, faults) && whole;
    }
  }
  if (auto* plan = std::get_if<Planned>(&option.kind)) {
    whole = read_sources(member(json, section.own_keys.emplace_back("sources")), scenario, option, *plan, faults);
    plan->orders = read_orders(member(json, section.own_keys.emplace_back("orders")), path + ".orders", faults);
  }
  read_fields(json, section, scenario, faults);
  return whole;
}

void read_options(const Json& list, Scenario& scenario, Faults& faults) {
  if (list.is_null() || (list.is_array() && list.empty()) || !expect_list(list, kMostOptions, "options", faults))
    return;
  scenario.options.reserve(list.size());
  std::vector<std::string> ids;
  for (const Json& entry : list) {
    Option option{read_id(entry, "option", "options", ids, faults)};
    if (read_option(entry, scenario, option, "options." + option.id, faults))
      scenario.options.push_back(std::move(option));
  }
}

void read_shared_inputs(const Json& json, Scenario& scenario, Faults& faults) {
  if (json.is_null() || !expect_object(json, "every_option", faults)) return;
  std::vector<std::string_view> keys;
  for (const Field& field : fields()) {
    if (field.can_be_shared()) keys.push_back(field.key);
  }
  for (const auto& entry : json.items()) {
    const std::string path = child_path("every_option", entry.key());
    const Field* field = find_field(Scope::option, entry.key());
    if (field == nullptr || !field->can_be_shared()) {
      faults.add(path,
                 join({in_quotes(entry.key()), " cannot be stated for every option.", suggestion(entry.key(), keys)}));
    } else if (const double value = read_value(*field, entry.value(), path, faults); known(value)) {
      scenario.every_option.emplace_back(field, value);
    }
  }
}

void read_ranges(const Json& json, Scenario& scenario, Faults& faults) {
  if (json.is_null() || !expect_object(json, "ranges", faults)) return;
  if (json.size() > kMostRanges)
    return faults.add("ranges", join({"There may be at most ", format_number(kMostRanges), " ranges."}));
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

void read_field(const Field& field, const Json& value, const Owner& owner, const std::string& path, Faults& faults) {
  if (field.type == FieldType::name && !value.is_null()) {
    if (!value.is_string() || value.get_ref<const std::string&>().size() > kLongestName)
      return wrong_type(field, "short text", value, path, faults);
    if (const Name* name = field.name(owner)) writable(*name) = {value.get<std::string>(), true};
    return;
  }
  const double number = read_value(field, value, path, faults);
  if (const Input* input = field.input(owner); input != nullptr && known(number)) writable(*input).state(number);
}

void read_model(const Json& json, Scenario& scenario, const std::string& path, Faults& faults) {
  read_model_of(json, scenario, scenario, path, faults);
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
             {"$schema", "version", "title", "assume", "seed", "workload", "options", "every_option", "finance",
              "currency", "constraints", "ranges", "catalog", "pinned"},
             "", faults);
  if (const Json& title = member(json, "title"); !title.is_null() && !title.is_string())
    faults.add("title", "The title must be text.");
  if (const Json& assume = member(json, "assume"); !assume.is_null())
    scenario.assumes_typical = read_choice(assume, kAssumptions, "assume", faults) != 1;
  if (const Json& seed = member(json, "seed"); !seed.is_null())
    scenario.seed = static_cast<std::uint64_t>(known_or(read_whole(seed, 0, 9e15, "seed", faults), 1));
  read_workload(member(json, "workload"), scenario.workload, scenario, faults);
  read_options(member(json, "options"), scenario, faults);
  for (const Section& section : {Section{scenario, Scope::finance, "finance", "", {"credits", "spend_commitments"}},
                                 Section{scenario, Scope::constraints, "constraints"}}) {
    const Json& part = member(json, section.path);
    if (!part.is_null() && expect_object(part, section.path, faults)) read_fields(part, section, scenario, faults);
  }
  scenario.finance.allowances = read_allowances(member(json, "finance"), faults);
  check_currency(member(json, "currency"), faults);
  read_shared_inputs(member(json, "every_option"), scenario, faults);
  read_ranges(member(json, "ranges"), scenario, faults);
  return scenario;
}

}  // namespace flopcost
