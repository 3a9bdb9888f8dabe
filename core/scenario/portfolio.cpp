#include "scenario/portfolio.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "scenario/find_offer.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

void leave_out(Input& input) { input = {}; }

/// The plan chooses its size and waits for it, so neither is the part's concern.
void fit_to_part(Source& source, const Workload& part) {
  auto* owned = std::get_if<Owned>(&source.terms);
  if (owned == nullptr || !owned->already_owned.on()) leave_out(source.nodes);
  if (owned != nullptr) owned->lead_months.state(0);
  if (const auto* commitment = source.as<Commitment>()) leave_out(writable(commitment->start_month));
  source.porting_days.stated = false;
  if (!part.is<Capacity>()) leave_out(source.speed.work_ratio);
  if (const double speed = part.speed_on(source.chip()); speed > 0)
    (part.is<Capacity>() ? source.speed.work_ratio : source.speed.tokens_per_s_per_accelerator).state(speed);
}

}  // namespace

Scenario part_alone(const Scenario& scenario, const Workload& part, std::span<const Source> sources,
                    const Catalog& catalog, FigureMap* used) {
  Scenario alone{.assumes_typical = scenario.assumes_typical, .workload = part, .constraints = scenario.constraints};
  alone.workload.current_software.state(scenario.workload.current_software.value);
  if (const auto* ongoing = alone.workload.as<Ongoing>()) {
    const Months horizon = scenario.workload.as<Ongoing>()->months;
    const Months end = std::min(horizon, part.end_month.or_else(horizon));
    writable(ongoing->months).state(std::max(1.0, (end - part.start_month.or_else(Months(0))).value()));
  }
  alone.options.reserve(sources.size());
  for (const Source& source : sources) {
    Option& option = alone.options.emplace_back(Option{std::string(source.id()), source});
    for (const Field& field : fields()) {
      const Input* input = field.input({alone, option});
      if (input != nullptr && !input->applies) leave_out(writable(*input));
    }
    fit_to_part(std::get<Source>(option.kind), part);
  }
  Faults reported_already;
  resolve(alone, catalog, reported_already, used);
  return alone;
}

void take_back_sources(Scenario& scenario) {
  for (Option& option : scenario.options) {
    if (option.borrows()) std::get<Planned>(option.kind).sources.clear();
  }
}

void lend_sources(Scenario& scenario) {
  for (Option& option : scenario.options) {
    auto* plan = std::get_if<Planned>(&option.kind);
    if (plan == nullptr || !plan->borrows) continue;
    const auto plain = [](const Option& other) { return other.is<Source>(); };
    if (std::cmp_greater(std::count_if(scenario.options.begin(), scenario.options.end(), plain), kMostSources))
      continue;
    for (const Option& other : scenario.options) {
      if (plain(other)) plan->sources.push_back(other.base());
    }
  }
}

void check_part(const Workload& part, const Workload& whole, const Catalog& catalog, Faults& faults) {
  if (part.start_month >= whole.as<Ongoing>()->months)
    faults.add(part.path + ".start_month", "A part must start before the end of the horizon.");
  if (part.end_month.value <= part.start_month.value)
    faults.add(part.path + ".end_month", "A part must end after it starts.");
  for (const auto& [name, speed] : part.speeds) {
    if (const Chip* chip = find_chip(catalog, name, join({part.path, ".speeds.", name}), faults))
      writable(name) = chip->id;
  }
}

void check_plan(const Option& option, const Workload& workload, Faults& faults) {
  const auto* plan = option.as<Planned>();
  if (plan == nullptr) return;
  if (!workload.is<Ongoing>())
    return faults.add(plan->path + ".kind",
                      "A plan needs a capacity, inference or portfolio workload. Make the job a part of a portfolio.");
  if (plan->borrows) return;
  std::vector<std::string_view> ordered_from;
  for (const Source& source : plan->sources) {
    if (!source.is<Hourly>()) ordered_from.push_back(source.id());
  }
  for (std::size_t i = 0; i < plan->orders.size(); ++i) {
    const std::string& id = plan->orders[i].source;
    if (std::find(ordered_from.begin(), ordered_from.end(), id) == ordered_from.end())
      faults.add(join({plan->path, ".orders.", std::to_string(i), ".source"}),
                 join({"The plan has no source ", in_quotes(id), " that takes orders.", suggestion(id, ordered_from)}));
  }
}

}  // namespace flopcost
