#include <algorithm>

#include "api/text/text.hpp"
#include "base/text.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

constexpr double kLongContext = 131'072;

using Warnings = std::vector<std::string>;

void add_unused_inputs(const Scenario& scenario, Warnings& warnings) {
  const auto no_effect = [&](const Field& field, const std::string& path) {
    warnings.push_back(join({field.label, " (", path, ") has no effect here."}));
  };
  each_owner(scenario, [&](const Owner& owner) {
    for (const Field& field : fields()) {
      const Input* input = field.input(owner);
      if (input == nullptr || !input->stated || input->applies) continue;
      if (field.type != FieldType::flag || input->given != 0) no_effect(field, field.path(owner));
    }
  });
  for (const UnusedKey& key : scenario.other_purchase_keys) no_effect(*key.field, key.path);
  for (const UnusedKey& key : scenario.null_keys) {
    if (key.field->input(scenario)->applies)
      warnings.push_back(
          join({key.field->label, " (", key.path, ") is null, so its default decides the size of the demand."}));
  }
}

bool fleets_differ(const Scenario& scenario) {
  const auto size = [](const Option& option) {
    return std::pair(option.base().node.chip, option.as<FleetBase>()->nodes * option.base().node.accelerators_per_node);
  };
  return scenario.options.size() > 1 &&
         std::any_of(scenario.options.begin(), scenario.options.end(),
                     [&](const Option& option) { return size(option) != size(scenario.options[0]); });
}

double context_of(const Workload& workload) {
  if (const auto* traffic = workload.as<Inference>()) return traffic->input_len + traffic->output_len;
  return workload.is<Training>() ? sequence_length(*workload.as<Training>()) : 0;
}

}  // namespace

std::string context_warning(const Architecture& model, double context) {
  if (model.context_limit == 0 && context > kLongContext)
    return "Few models are trained for a context this long. The cost holds, but check that yours can use it.";
  if (model.context_limit == 0 || !(context > model.context_limit)) return "";
  return join({"A context of ", format_number(context), " tokens is beyond the ", format_number(model.context_limit),
               " that this model was made for. The arithmetic holds, but check that yours can use it."});
}

Warnings warnings_for(const Scenario& scenario) {
  const Workload& workload = scenario.workload;
  const auto any_option = [&](auto holds) {
    return std::any_of(scenario.options.begin(), scenario.options.end(), holds);
  };
  Warnings warnings;
  add_unused_inputs(scenario, warnings);
  if (const auto* run = workload.as<Run>(); run != nullptr && known(run->hours) && fleets_differ(scenario)) {
    warnings.emplace_back(
        "The same hours on different fleets are not the same work. Give steps and each fleet's measured speed to "
        "compare them.");
  }
  if (std::string beyond = context_warning(workload.architecture, context_of(workload)); !beyond.empty())
    warnings.push_back(std::move(beyond));
  for (const Workload& part : workload.parts) {
    if (std::string beyond = context_warning(part.architecture, context_of(part)); !beyond.empty())
      warnings.push_back(std::move(beyond));
  }
  if (workload.is<Training>() && !has_time_limit(workload) && !(workload.as<Job>()->delay_usd_per_day.value > 0) &&
      !known(budget_of(workload)) &&
      any_option([](const Option& option) { return !option.as<FleetBase>()->nodes.stated; })) {
    warnings.emplace_back("With no deadline the smallest economical fleet is chosen, however long it takes.");
  }
  const auto* ongoing = workload.as<Ongoing>();
  if (ongoing == nullptr) return warnings;
  const auto rents_meanwhile = [](const Option& option) {
    return !option.is<Api>() && !option.is<Planned>() && option.base().is<Owned>() &&
           option.base().as<Owned>()->lead_months > Months(0);
  };
  if (scenario.constraints.on_site.on() && any_option(rents_meanwhile))
    warnings.emplace_back(
        "Until hardware arrives its work is priced as rented, which data that must stay on site would not allow.");
  if (ongoing->exit_month >= ongoing->months)
    warnings.emplace_back("The early exit is not before the end of the horizon, so it changes nothing.");
  return warnings;
}

}  // namespace flopcost
