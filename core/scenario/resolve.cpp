#include "scenario/resolve.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/api_prices.hpp"
#include "catalog/limits.hpp"
#include "performance/model/model.hpp"
#include "scenario/constraints.hpp"
#include "scenario/contracts.hpp"
#include "scenario/find_offer.hpp"
#include "scenario/portfolio.hpp"
#include "scenario/tables.hpp"
#include "scenario/training_inputs.hpp"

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

void fill_default(const Field& field, Input& input, const Context& context, Faults& faults) {
  const Number found = field.fallback ? field.fallback(context) : Number{};
  input = static_cast<const Input&>(found);
  // Only a figure of the user's or a link's own can be out of bounds. A default worked out from one has lost its
  // source, but its sign gives it away.
  const bool from_patch = (found.source != nullptr && found.source->basis >= Basis::yours) || found < 0;
  if (from_patch && (found < field.min || found > field.max)) {
    faults.add(field.path(context.owner), join({field.label, " is out of bounds in this scenario's own catalogue."}));
    input = {};
  }
}

void fill_fields(const Context& context, Faults& faults) {
  for (const Field& field : fields()) {
    const Input* found = field.input(context.owner);
    if (found == nullptr) continue;
    Input& input = writable(*found);
    if (!field.applies(context)) {
      input = {.given = input.given, .stated = input.stated, .applies = false};
      continue;
    }
    if (known(input.given)) {
      input = {.value = input.given,
               .low = input.given / (1 + field.stated_doubt),
               .high = input.given * (1 + field.stated_doubt),
               .source = input.stated ? &user_source() : input.source,
               .given = input.given,
               .stated = input.stated};
    } else {
      fill_default(field, input, context, faults);
    }
    if (!context.assumes_typical()) input.low = input.high = kUnknown;
    settle_range(field, input);
  }
}

bool lacks(const Field& field, const Context& context) {
  if (field.needed == nullptr || !field.belongs_to(context.owner)) return false;
  const Input* input = field.input(context.owner);
  const bool empty = input != nullptr ? !known(*input) : field.name(context.owner)->value.empty();
  return empty && field.applies(context) && field.needed(context);
}

void check_precision(const Workload& workload, const Choice<Precision>& precision, const std::string& owner,
                     Faults& faults) {
  if (workload.is<Training>() && precision.stated && precision.get() > Precision::fp8)
    faults.add(owner + ".precision", "Training takes bf16 or fp8.");
}

void check_drafts(const Workload& workload, Faults& faults) {
  const auto* work = workload.as<Inference>();
  if (work != nullptr && work->acceptance_length > work->speculative_tokens + 1)
    faults.add(workload.path + ".acceptance_length", "A step cannot yield more than one token beyond those drafted.");
}

void check_power(const Source& source, Faults& faults) {
  if (const auto* owned = source.as<Owned>(); owned != nullptr && owned->idle_node_kw > owned->node_kw)
    faults.add(source.path + ".idle_node_kw", "Idle power cannot be above busy power.");
}

void check_kind(const Owner& owner, Faults& faults) {
  const Option& option = *owner.option;
  if (option.is<Api>() && !owner.scenario->workload.is<Inference>())
    faults.add(option.as<Api>()->path + ".kind", "A per-token API can be compared only in an inference workload.");
  if (const auto* fleet = option.as<FleetBase>(); fleet != nullptr && fleet->nodes == 0)
    faults.add(fleet->path + ".nodes", "Nodes must be at least 1.");
  check_plan(option, owner.scenario->workload, faults);
  if (!option.is<Hybrid>()) return;
  if (!option.base().is<Fixed>()) faults.add(option.base().path, "A hybrid's base must be owned or a commitment.");
  if (!option.burst().is<Hourly>())
    faults.add(option.burst().path, "A hybrid's burst must be a cloud option, on demand or spot.");
}

void find_api_provider(Api& api, const Catalog& catalog, Faults& faults) {
  const auto found = std::find_if(catalog.api_providers.begin(), catalog.api_providers.end(),
                                  [&](const ApiProvider& seller) { return same_name(seller.id, api.provider.value); });
  const bool is_listed = found != catalog.api_providers.end();
  api.seller_name = is_listed ? found->name : api.provider.value;
  api.billed_by = is_listed ? found->billed_by : "";
  if (!api.provider.stated || (known(api.usd_per_million_input_tokens) && known(api.usd_per_million_output_tokens)))
    return;
  const std::string name = lower_case(api.provider.value);
  const std::vector<std::string_view> listed = api_providers(catalog);
  if (std::find(listed.begin(), listed.end(), name) == listed.end())
    faults.add(api.path + ".provider",
               join({"No API of ", in_quotes(api.provider.value), " is listed.", suggestion(name, listed)}));
}

void resolve_source(Source& source, const Context& context, Faults& faults) {
  find_machine(context.catalog, source, faults);
  if (source.node.chip == nullptr) return;
  fill_fields(context, faults);
  check_precision(context.workload(), source.speed.precision, source.path, faults);
  check_power(source, faults);
  find_tables(source, context);
  if (!source.speed.estimated()) return;
  Number& factor = source.speed.speed_factor;
  factor = with_range(factor, source.speed.evidence.low, source.speed.evidence.high);
  static const Field& field = *find_field(Scope::option, "speed_factor");
  settle_range(field, factor);
}

void take_shared_inputs(const Owner& owner) {
  for (const auto& [field, value] : owner.scenario->every_option) {
    const Input* input = field->input(owner);
    // What a hybrid has as a whole must not be charged again for each part.
    if (input == nullptr || known(input->given) ||
        (owner.is_part() && field->belongs_to({*owner.scenario, *owner.option})))
      continue;
    writable(*input).state(value);
  }
}

void resolve_owner(const Context& context, Faults& faults) {
  take_shared_inputs(context.owner);
  if (context.owner.source != nullptr) {
    resolve_source(writable(context.source()), context, faults);
  } else {
    fill_fields(context, faults);
  }
  if (context.has<Api>()) find_api_provider(writable(context.get<Api>()), context.catalog, faults);
  if (!context.owner.is_part()) check_kind(context.owner, faults);
}

void resolve_demand_chip(Workload& workload, Capacity& capacity, const Catalog& catalog, Faults& faults) {
  if (!capacity.reference_model.stated) capacity.reference_model.value = kReferenceModel;
  workload.preset = find_model(catalog, capacity.reference_model.value, workload.path + ".reference_model", faults);
  if (workload.preset != nullptr) workload.architecture = workload.preset->architecture;
  if (capacity.accelerator.stated)
    capacity.chip = find_chip(catalog, capacity.accelerator.value, workload.path + ".accelerator", faults);
}

void resolve_workload(const Context& context, Faults& faults) {
  Workload& workload = writable(context.workload());
  if (auto* capacity = std::get_if<Capacity>(&workload.kind))
    resolve_demand_chip(workload, *capacity, context.catalog, faults);
  if (workload.is<OnModel>()) resolve_model(workload, context.catalog, workload.path + ".model", faults);
  fill_fields(context, faults);
  for (const Field& field : fields()) {
    if (lacks(field, context)) faults.add(field.path(context.owner), join({field.label, " must be given."}));
  }
  if (const auto* work = workload.as<OnModel>()) check_precision(workload, work->precision, workload.path, faults);
  check_drafts(workload, faults);
  check_training(workload, faults);
  if (const auto* run = workload.as<Run>(); run != nullptr && run->hours.stated && run->steps.stated)
    faults.add("workload.steps", "Give hours or steps, not both.");
  for (const Workload& part : workload.parts) {
    resolve_workload({context.catalog, context.figures, {*context.owner.scenario, part}}, faults);
    check_part(part, workload, context.catalog, faults);
  }
  // A source's range of speeds is that of its evidence for the first part's model.
  if (workload.is<Portfolio>())
    workload.architecture = workload.parts.empty() ? typical_architecture(1e9) : workload.parts.front().architecture;
}

}  // namespace

void resolve_model(Workload& workload, const Catalog& catalog, const std::string& path, Faults& faults) {
  const OnModel& given = *workload.as<OnModel>();
  const bool sized = given.details != Architecture{} ||
                     std::any_of(given.sizes.begin(), given.sizes.end(), [](const Input& size) { return size.stated; });
  // Defaults are still worked out after a fault here, so they need some model to work from.
  workload.architecture = typical_architecture(given.parameters.stated ? given.parameters.given : 1e9);
  if (given.model.stated) {
    workload.preset = find_model(catalog, given.model.value, path, faults);
    if (workload.preset != nullptr) workload.architecture = workload.preset->architecture;
  } else if (given.parameters.stated) {
    if (sized) faults.add(path, "Give a parameter count or an architecture, not both.");
  } else if (sized) {
    Architecture shape = given.details;
    for (std::size_t i = 0; i < given.sizes.size(); ++i) {
      if (given.sizes.at(i).stated) shape.*kArchitectureSizes.at(i).second = static_cast<int>(given.sizes.at(i).given);
    }
    for (std::size_t i = 0; i < given.flags.size(); ++i) {
      if (given.flags.at(i).stated) shape.*kArchitectureFlags.at(i).second = given.flags.at(i).given == 1;
    }
    const std::vector<Fault> wrong = complete_architecture(shape);
    for (const Fault& fault : wrong) faults.add(join({path, path.empty() ? "" : ".", fault.path}), fault.message);
    if (wrong.empty() && (shape.groups.empty() || !faults.any())) workload.architecture = shape;
  } else {
    faults.add(path, "Name a model, such as \"llama3-70b\", or give its parameters or architecture.");
  }
}

void resolve_option(const Scenario& scenario, Option& option, const Catalog& catalog, Faults& faults) {
  const Figures figures = catalog.look_up();
  each_owner(scenario, option, [&](const Owner& owner) { resolve_owner({catalog, figures, owner}, faults); });
}

void resolve(Scenario& scenario, const Catalog& catalog, Faults& faults, FigureMap* used) {
  const Figures figures = catalog.look_up(used);
  take_back_sources(scenario);
  resolve_workload({catalog, figures, scenario}, faults);
  // Fixed fleets come last: until one is ready, the work is rented at the price of another option.
  for (const bool fixed : {false, true}) {
    each_owner(scenario, [&](const Owner& owner) {
      if (owner.option != nullptr && (owner.find<Fixed>() != nullptr) == fixed)
        resolve_owner({catalog, figures, owner}, faults);
    });
  }
  check_constraints(scenario, catalog, faults);
  check_contracts(scenario, catalog, faults);
  lend_sources(scenario);
}

void refill(Scenario& scenario, const Catalog& catalog, std::span<const Field* const> stale, Faults& faults) {
  const Figures figures = catalog.look_up();
  take_back_sources(scenario);
  each_owner(scenario, [&](const Owner& owner) {
    if (owner.is_work_part()) check_part(*owner.work, scenario.workload, catalog, faults);
    for (const Field* field : stale) {
      const Input* input = field->input(owner);
      if (input != nullptr && input->applies && !known(input->given))
        fill_default(*field, writable(*input), {catalog, figures, owner}, faults);
    }
    if (owner.source != nullptr) check_power(*owner.source, faults);
  });
  lend_sources(scenario);
}

const Field* missing_input(const Owner& owner, const Catalog& catalog) {
  const Figures figures = catalog.look_up();
  for (const Field& field : fields()) {
    if (lacks(field, {catalog, figures, owner})) return &field;
  }
  return nullptr;
}

}  // namespace flopcost
