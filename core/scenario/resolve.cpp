#include "scenario/resolve.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/limits.hpp"
#include "performance/model.hpp"
#include "scenario/find_offer.hpp"
#include "scenario/paths.hpp"

namespace flopcost {
namespace {

constexpr std::string_view kReferenceModel = "llama3-70b";

/// Keeps a range within the field's limits, and drops one that says nothing.
void settle_range(const Field& field, Input& input) {
  const double low = std::clamp(std::min(input.low, input.high), field.min, field.max);
  const double high = std::clamp(std::max(input.low, input.high), field.min, field.max);
  input.low = low < high ? low : kUnknown;
  input.high = low < high ? high : kUnknown;
}

void fill(const Field& field, Input& input, const Context& context, Faults& faults) {
  if (!field.applies(context)) {
    input = {.given = input.given, .stated = input.stated, .applies = false};
    return;
  }
  if (input.stated) {
    input.value = input.given;
    input.applies = true;
    input.source = &user_source();
    input.low = input.value / (1 + field.doubt);
    input.high = input.value * (1 + field.doubt);
  } else {
    input = field.fallback ? field.fallback(context) : Input{};
    // Only a figure of the user's or a link's own can be out of bounds. A default worked out from one has lost its
    // source, but its sign gives it away.
    const bool from_patch = (input.source != nullptr && input.source->basis >= Basis::yours) || input < 0;
    const double most = field.type == FieldType::choice ? static_cast<double>(field.choices.size() - 1) : field.max;
    if (from_patch && (input < field.min || input > most)) {
      faults.add(path_of(field, context.option),
                 join({field.label, " is out of bounds in this scenario's own catalogue."}));
      input = {};
    }
  }
  if (!context.typical()) input.low = input.high = kUnknown;
  settle_range(field, input);
}

void fill_fields(Scenario& scenario, Option* option, const Context& context, Faults& faults) {
  for (const Field& field : fields()) {
    if ((field.place.scope == Scope::option) != (option != nullptr) || field.type == FieldType::name) continue;
    fill(field, field.place.input(scenario, option), context, faults);
  }
}

bool lacks(const Field& field, const Context& context) {
  if (field.needed == nullptr) return false;
  const bool empty = field.type == FieldType::name ? field.name(context.scenario, context.option).value.empty()
                                                   : !known(field.input(context.scenario, context.option));
  return empty && field.applies(context) && field.needed(context);
}

void find_cloud_tables(Option& option, const Context& context) {
  Machine& machine = option.machine;
  const auto own = [&](std::string_view name, double absent) {
    return known_or(input_from(context.own_service(name)), absent);
  };
  machine.egress_tiers = context.service("egress");
  machine.object_tiers = context.service("object_storage");
  if (!option.support_plan.is(SupportPlan::none)) {
    const std::string plan = option.support_plan.is(SupportPlan::business) ? "support_business" : "support_enterprise";
    machine.support_tiers = context.service(plan);
    machine.support_minimum_usd = input_from(context.service(plan + "_minimum"));
  }
  if (option.rents(Purchase::capacity_block)) {
    machine.block_min_days = std::clamp(own("block_min_days", 1), 1.0, 3650.0);
    machine.block_max_days = std::max(machine.block_min_days, own("block_max_days", kUnlimited));
    machine.block_max_nodes = std::max(1.0, own("block_max_nodes", kUnlimited));
  }
  machine.pue = own("pue", kUnknown);
  machine.busy_kw = context.server("busy_kw", context.node_scale());
  if (!known(machine.busy_kw))
    machine.busy_kw = context.server("rated_kw", context.node_scale()) * context.listed("server/any/busy_share");
}

void find_owned_tables(Option& option, const Context& context) {
  if (!known(option.fabric_usd_per_node)) option.machine.fabric_steps = context.figures.find("server/any/fabric");
  if (!option.depreciation.is(Depreciation::market)) return;
  if (const Figure* curve = context.figures.find("server/any/resale")) option.machine.market_resale = curve->steps;
}

void find_speed_constants(Option& option, const Context& context) {
  Machine& machine = option.machine;
  const Chip& chip = *machine.chip;
  machine.node = usual_node(chip);
  machine.node.chips = static_cast<int>(option.accelerators_per_node);
  machine.node.network_gbps = known_or(option.network_gbps, 1);
  if (machine.instance != nullptr) {
    machine.node.scaleup_gb_per_s = known_or(machine.instance->scaleup_gb_per_s, chip.scaleup_gb_per_s);
    machine.node.scaleup_domain =
        static_cast<int>(known_or(machine.instance->scaleup_domain, machine.node.scaleup_domain));
  }
  // Links that join the chips of one usual node do not reach from one smaller node to the next.
  if (machine.node.scaleup_domain <= chip.per_node)
    machine.node.scaleup_domain = std::min(machine.node.scaleup_domain, machine.node.chips);

  if (!can_estimate(chip) || !option.speed_factor.applies) return;
  if (context.workload().is(WorkloadKind::inference)) {
    machine.serving = serving_constants(context.figures, chip, option.precision.get());
    machine.evidence = serving_evidence(context.figures, chip, option.precision.get());
  } else {
    const bool training = context.workload().is(WorkloadKind::training);
    const Precision precision = training && option.precision.is(Precision::fp8) ? Precision::fp8 : Precision::bf16;
    const Stack stack = training ? option.stack.get() : Stack::team;
    machine.training = training_constants(context.figures, chip, stack, precision);
    const TrainingJob job{.model = context.workload().architecture, .precision = precision, .stack = stack};
    machine.evidence = training_evidence(context.figures, chip, job);
  }
  if (const Chip* counted_in = context.workload().demand_chip; counted_in != nullptr && can_estimate(*counted_in)) {
    machine.demand_training = training_constants(context.figures, *counted_in, Stack::team, Precision::bf16);
  }
  option.speed_factor.low = option.speed_factor * machine.evidence.low;
  option.speed_factor.high = option.speed_factor * machine.evidence.high;
  static const Field& factor = *find_field(Scope::option, "speed_factor");
  settle_range(factor, option.speed_factor);
}

void check_precision(const Workload& workload, const Choice<Precision>& precision, const std::string& owner,
                     Faults& faults) {
  if (workload.is(WorkloadKind::training) && precision.stated && precision.get() > Precision::fp8) {
    faults.add(owner + ".precision", "Training takes bf16 or fp8.");
  }
}

void resolve_hybrid(Scenario& scenario, Option& hybrid, const Catalog& catalog, Faults& faults, FigureMap* used) {
  for (Option& part : hybrid.parts) resolve_option(scenario, part, catalog, faults, used);
  if (!hybrid.base().fixed()) faults.add(hybrid.base().path, "A hybrid's base must be owned or a commitment.");
  if (hybrid.burst().kind != OptionKind::cloud || !hybrid.burst().by_the_hour()) {
    faults.add(hybrid.burst().path, "A hybrid's burst must be a cloud option, on demand or spot.");
  }
}

void resolve_demand_chip(Workload& workload, const Catalog& catalog, Faults& faults) {
  if (!workload.reference_model.stated) workload.reference_model.value = kReferenceModel;
  workload.preset = find_model(catalog, workload.reference_model.value, "workload.reference_model", faults);
  if (workload.preset != nullptr) workload.architecture = workload.preset->architecture;
  if (!workload.accelerator.stated) return;
  workload.demand_chip = find_chip(catalog, workload.accelerator.value, "workload.accelerator", faults);
}

}  // namespace

void resolve_model(Workload& workload, const Catalog& catalog, const std::string& path, Faults& faults) {
  const CustomModel& custom = workload.custom;
  const bool sized =
      std::any_of(custom.sizes.begin(), custom.sizes.end(), [](const Input& size) { return size.stated; });
  // Defaults are still worked out after a fault here, so they need some model to work from.
  workload.architecture = typical_architecture(custom.parameters.stated ? custom.parameters.given : 1e9);
  if (workload.model.stated) {
    workload.preset = find_model(catalog, workload.model.value, path, faults);
    if (workload.preset != nullptr) workload.architecture = workload.preset->architecture;
  } else if (custom.parameters.stated) {
    if (sized) faults.add(path, "Give a parameter count or an architecture, not both.");
  } else if (sized) {
    Architecture shape;
    for (std::size_t i = 0; i < custom.sizes.size(); ++i) {
      if (custom.sizes.at(i).stated)
        shape.*kArchitectureSizes.at(i).second = static_cast<int>(custom.sizes.at(i).given);
    }
    for (std::size_t i = 0; i < custom.flags.size(); ++i) {
      if (custom.flags.at(i).stated) shape.*kArchitectureFlags.at(i).second = custom.flags.at(i).given == 1;
    }
    complete_architecture(shape);
    const std::vector<Fault> wrong = architecture_faults(shape);
    for (const Fault& fault : wrong) faults.add(join({path, path.empty() ? "" : ".", fault.path}), fault.message);
    if (wrong.empty()) workload.architecture = shape;
  } else {
    faults.add(path, "Name a model, such as \"llama3-70b\", or give its parameters or architecture.");
  }
}

void resolve_option(Scenario& scenario, Option& option, const Catalog& catalog, Faults& faults, FigureMap* used) {
  const Figures figures(catalog.figures, used);
  const Context context{catalog, figures, scenario, &option};
  const bool machine = option.kind == OptionKind::cloud || option.kind == OptionKind::owned;
  if (option.hybrid()) resolve_hybrid(scenario, option, catalog, faults, used);
  if (option.kind == OptionKind::api && !scenario.workload.is(WorkloadKind::inference)) {
    faults.add(option.path + ".kind", "A per-token API can be compared only in an inference workload.");
  }
  if (machine) find_machine(catalog, option, faults);
  if (machine && option.machine.chip == nullptr) return;
  fill_fields(scenario, &option, context, faults);
  if (option.nodes == 0 && !option.id.empty()) faults.add(option.path + ".nodes", "Nodes must be at least 1.");
  if (!machine) return;
  check_precision(scenario.workload, option.precision, option.path, faults);
  if (option.idle_node_kw > option.node_kw)
    faults.add(option.path + ".idle_node_kw", "Idle power cannot be above busy power.");
  if (option.kind == OptionKind::cloud) {
    find_cloud_tables(option, context);
  } else {
    find_owned_tables(option, context);
  }
  if (scenario.typical && scenario.workload.job())
    option.machine.failures_per_node_day = context.listed("failure/any", context.node_scale());
  find_speed_constants(option, context);
}

void resolve(Scenario& scenario, const Catalog& catalog, Faults& faults, FigureMap* used) {
  const Figures figures(catalog.figures, used);
  const Context context{catalog, figures, scenario};
  Workload& workload = scenario.workload;
  if (workload.is(WorkloadKind::capacity)) {
    resolve_demand_chip(workload, catalog, faults);
  } else if (!workload.is(WorkloadKind::run)) {
    resolve_model(workload, catalog, "workload.model", faults);
  }
  fill_fields(scenario, nullptr, context, faults);
  for (const Field& field : fields()) {
    if (field.place.scope == Scope::option || !lacks(field, context)) continue;
    faults.add(path_of(field, nullptr), join({field.label, " must be given."}));
  }
  check_precision(workload, workload.precision, "workload", faults);
  if (workload.hours.stated && workload.steps.stated) faults.add("workload.steps", "Give hours or steps, not both.");
  if (scenario.constraints.region.stated)
    check_region(catalog, scenario.constraints.region.value, true, "constraints.region", faults);
  for (Option& option : scenario.options) resolve_option(scenario, option, catalog, faults, used);
}

const Field* missing_input(const Scenario& scenario, const Option& option, const Catalog& catalog) {
  const Figures figures(catalog.figures);
  const Context context{catalog, figures, scenario, &option};
  for (const Field& field : fields()) {
    if (field.place.scope == Scope::option && lacks(field, context)) return &field;
  }
  return nullptr;
}

}  // namespace flopcost
