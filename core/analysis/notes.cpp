#include "analysis/notes.hpp"

#include <algorithm>

#include "analysis/supply.hpp"
#include "base/text.hpp"
#include "scenario/paths.hpp"

namespace flopcost {
namespace {

constexpr double kLargeOnDemandFleet = 256;
constexpr double kLongContext = 131'072;

std::string how_bought(const Option& option) {
  if (option.kind == OptionKind::owned) return "owned";
  if (!option.rents(Purchase::commitment))
    return option.rents(Purchase::spot) ? "spot" : option.by_the_hour() ? "on demand" : "capacity block";
  const double years = option.term_months / kMonthsPerYear;
  const std::string term = years == std::floor(years) ? spell(years) + "-year" : spell(option.term_months) + "-month";
  return join({term, option.flexible.on() ? " flexible" : "", " commitment"});
}

void add_block_notes(const Option& member, const Outcome& outcome, double nodes, std::vector<std::string>& notes) {
  const Machine& machine = member.machine;
  const double booked = outcome.fleet.booked_hours / kHoursPerDay;
  if (booked > 0) {
    notes.push_back(join(
        {"Blocks are sold in whole days up to 14 and whole weeks beyond, so ",
         count_of(outcome.elapsed_hours / kHoursPerDay, "day"), " of work book ", spell(booked), ", paid in advance.",
         member.nodes.stated ? "" : " The fleet is sized to fill its booking, which may end before the deadline."}));
  }
  if (nodes > member.max_nodes) {
    notes.push_back(join({"The provider books at most ", count_of(member.max_nodes, "node"),
                          " for one customer on one date: this fleet needs a private deal."}));
  } else if (nodes > machine.block_max_nodes) {
    notes.push_back(join({"One block holds at most ", count_of(machine.block_max_nodes, "node"), ", so this takes ",
                          spell(round_up(nodes / machine.block_max_nodes)),
                          " blocks side by side. Ask whether they can share one network."}));
  }
  if (booked == 0)
    notes.emplace_back(
        "Blocks are booked back to back for the peak, busy or not. Later ones may be priced differently or be sold "
        "out.");
  if (booked > machine.block_max_days) {
    notes.push_back(join({"A block lasts at most ", count_of(machine.block_max_days, "day"),
                          ". The rest needs further blocks, at a price not yet known."}));
  }
}

void add_cloud_notes(const Workload& workload, const Option& member, const Outcome& outcome, double nodes,
                     std::vector<std::string>& notes) {
  const Machine& machine = member.machine;
  if (member.rents(Purchase::capacity_block)) add_block_notes(member, outcome, nodes, notes);
  if (member.rents(Purchase::spot))
    notes.emplace_back("A quoted spot price is no promise of capacity, and it moves from hour to hour.");
  if (member.rents(Purchase::commitment))
    notes.emplace_back("A commitment buys a discount. Unless it comes with a reservation, it holds no capacity.");
  if (member.rents(Purchase::on_demand) && nodes * member.accelerators_per_node >= kLargeOnDemandFleet) {
    notes.push_back(join({"On demand is no promise of capacity: ask the provider before counting on ",
                          count_of(nodes, "node"), " at once."}));
  }
  if (machine.offer != nullptr && machine.offer->marketplace)
    notes.emplace_back("Third parties host these machines, and their quality varies.");
  if (machine.instance == nullptr || nodes <= 1) return;
  if (workload.job() && whole_slices(member, nodes) != nodes) {
    notes.push_back(join({"These nodes come in slices. For one job the next size on offer is ",
                          count_of(whole_slices(member, nodes), "node"), "."}));
  }
  if (machine.instance->standalone) {
    notes.emplace_back(
        "These nodes are rented one at a time with no fabric between them, so they suit only work that splits into "
        "separate jobs.");
  } else if (workload.is(WorkloadKind::training) && !known(machine.instance->network_gbps) &&
             !member.network_gbps.stated) {
    notes.push_back(
        join({"Its network is not published; ", spell(member.network_gbps), " Gbit/s for each node is assumed."}));
  }
}

void add_schedule_notes(const Workload& workload, const Option& member, const Outcome& outcome,
                        std::vector<std::string>& notes) {
  const double spare_days = known_or(workload.deadline_days - outcome.elapsed_hours / kHoursPerDay, kUnlimited);
  if (workload.job() && member.lead_months > 0 && !member.lead_months.stated) {
    const bool late = member.lead_months * kHoursPerMonth / kHoursPerDay > spare_days;
    notes.push_back(join({"New hardware typically takes ", count_of(member.lead_months, "month"), " to arrive",
                          late ? ", so it would miss this deadline unless it is already on order." : "."}));
  }
  if (member.porting_days > spare_days && !member.porting_days.stated) {
    notes.push_back(
        join({"The port, assumed to take ", count_of(member.porting_days, "day"),
              ", must be done before the clock starts. State a porting time to count it against the deadline."}));
  }
  if (member.already_owned.on())
    notes.emplace_back(workload.job()
                           ? "Only the extra power counts, which holds if the nodes would otherwise stand idle."
                           : "The purchase is left out as already spent, and so is what selling it would bring.");
}

void add_idle_input_warnings(const Scenario& scenario, const Option* option, std::vector<std::string>& warnings) {
  for (const Field& field : fields()) {
    if ((field.place.scope == Scope::option) != (option != nullptr) || field.type == FieldType::name) continue;
    const Input& input = field.input(scenario, option);
    const bool silent = field.type == FieldType::flag && input.given == 0;
    if (input.stated && !input.applies && !silent)
      warnings.push_back(join({field.label, " (", path_of(field, option), ") has no effect here."}));
  }
  if (option == nullptr) return;
  for (const Option& part : option->parts) add_idle_input_warnings(scenario, &part, warnings);
}

}  // namespace

std::string label_of(const Option& option) {
  if (!option.label.value.empty()) return option.label.value;
  if (option.kind == OptionKind::api) return "Per-token API";
  const std::string& chip = option.base().machine.chip->name;
  if (option.hybrid())
    return join({option.base().kind == OptionKind::owned ? "Owned " : "Committed ", chip, " with ",
                 option.burst().rents(Purchase::spot) ? "spot" : "on-demand", " burst"});
  if (option.kind == OptionKind::owned) return "Owned " + chip;
  return join({chip, option.provider.value.empty() ? "" : " on ", option.provider.value, ", ", how_bought(option)});
}

std::vector<std::string> labels_of(const Scenario& scenario) {
  std::vector<std::string> labels;
  for (const Option& option : scenario.options) labels.push_back(label_of(option));
  const std::vector<std::string> plain = labels;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const Option& option = scenario.options[i];
    bool alike = false;
    bool same_instance = false;
    bool same_place = false;
    for (std::size_t j = 0; j < labels.size(); ++j) {
      if (j == i || plain[j] != plain[i]) continue;
      alike = true;
      const bool twin = scenario.options[j].instance.value == option.instance.value;
      same_instance = same_instance || twin;
      same_place = same_place || (twin && scenario.options[j].region.value == option.region.value);
    }
    if (alike)
      labels[i] += join({" (",
                         same_place      ? option.id
                         : same_instance ? option.region.value
                                         : option.instance.value,
                         ")"});
  }
  return labels;
}

std::string condition_of(const Option& option, const Outcome& outcome, const Statement& statement) {
  const Option& base = option.base();
  if (!base.utilization.applies || base.utilization.stated || (option.hybrid() && outcome.fleet.base_nodes == 0)) {
    return "This spot price is the provider's floor, which is no sign that any capacity is on offer.";
  }
  const bool owned = base.kind == OptionKind::owned;
  return join({"This is the job's share if other work keeps the fleet ", percent(base.utilization), " busy for ",
               count_of(owned ? base.life_months : base.term_months, "month"),
               owned ? ". Buying it takes " : ". Signing commits ", dollars(statement.committed), "."});
}

std::vector<std::string> notes_on(const Workload& workload, const Option& option, const Outcome& outcome,
                                  const Statement& statement) {
  std::vector<std::string> notes;
  const Fleet& fleet = outcome.fleet;
  if (option.hybrid() && fleet.base_nodes == 0)
    notes.emplace_back("The best mix has no base at all: it is the same as renting.");
  if (option.hybrid() && fleet.base_nodes == fleet.nodes)
    notes.emplace_back("The best base covers the peak, so nothing bursts.");
  for (const Option& member : option.members()) {
    const double nodes = nodes_of(option, member, fleet);
    if (nodes == 0) continue;
    if (member.kind == OptionKind::cloud) add_cloud_notes(workload, member, outcome, nodes, notes);
    add_schedule_notes(workload, member, outcome, notes);
  }
  if (workload.is(WorkloadKind::training)) {
    const Option& member = pace_setter(option, fleet);
    const double memory = fleet.nodes * member.accelerators_per_node * member.machine.chip->memory_gb * 1e9;
    if (!member.speed_factor.applies && training_state_bytes(training_job(workload, member)) > memory) {
      notes.emplace_back(
          "Your own speed is taken as given, though the model's usual training state would not fit in this fleet's "
          "memory.");
    }
  }
  if (workload.job() && statement.plan.goodput.share < 0.9) {
    notes.push_back(join({"Interruptions waste ", percent(1 - statement.plan.goodput.share),
                          " of the time, even at the best checkpoint interval."}));
  }
  return notes;
}

std::string evidence_for(const Chip& chip, const Evidence& evidence, Precision precision) {
  const std::string_view format = kPrecisionNames.at(static_cast<std::size_t>(precision));
  if (evidence.runs == 0)
    return join({"No run on ", chip.name,
                 " has been published, so the estimate borrows from other chips and its range is wide."});
  const std::string runs = join({count_of(evidence.runs, "published run"), " on ", chip.name});
  if (evidence.runs_at_precision == 0)
    return join({"It rests on ", runs, ", none of them in ", format, ", so its range is wide."});
  if (evidence.runs < 8) return join({"It rests on only ", runs, ", so its range is wide."});
  return join({"It rests on ", runs, ", ", spell(evidence.runs_at_precision), " of them in ", format,
               ". The range is how far software differs."});
}

std::vector<std::string> warnings_for(const Scenario& scenario) {
  const Workload& workload = scenario.workload;
  std::vector<std::string> warnings;
  add_idle_input_warnings(scenario, nullptr, warnings);
  for (const Option& option : scenario.options) add_idle_input_warnings(scenario, &option, warnings);
  const auto differs = [&](const Option& option) {
    const Option& first = scenario.options[0];
    return option.base().machine.chip != first.base().machine.chip ||
           option.nodes * option.base().accelerators_per_node != first.nodes * first.base().accelerators_per_node;
  };
  if (known(workload.hours) && scenario.options.size() > 1 &&
      std::any_of(scenario.options.begin(), scenario.options.end(), differs)) {
    warnings.emplace_back(
        "The same hours on different fleets are not the same work. Give steps and each fleet's measured speed to "
        "compare them.");
  }
  if (workload.input_len + workload.output_len > kLongContext) {
    warnings.emplace_back(
        "Few models are trained for a context this long. The cost holds, but check that yours can use it.");
  }
  if (workload.is(WorkloadKind::training) && !known(workload.deadline_days) && !known(workload.budget_usd) &&
      std::any_of(scenario.options.begin(), scenario.options.end(),
                  [](const Option& option) { return !option.nodes.stated; })) {
    warnings.emplace_back("With no deadline the smallest economical fleet is chosen, however long it takes.");
  }
  const auto rents_meanwhile = [](const Option& option) { return option.base().lead_months > 0; };
  if (scenario.constraints.on_site.on() && !workload.job() &&
      std::any_of(scenario.options.begin(), scenario.options.end(), rents_meanwhile)) {
    warnings.emplace_back(
        "Until hardware arrives its work is priced as rented, which data that must stay on site would not allow.");
  }
  if (workload.exit_month >= workload.months)
    warnings.emplace_back("The early exit is not before the end of the horizon, so it changes nothing.");
  return warnings;
}

}  // namespace flopcost
