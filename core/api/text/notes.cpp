#include <algorithm>

#include "api/text/text.hpp"
#include "base/text.hpp"
#include "plan/fleet_limits.hpp"

namespace flopcost {
namespace {

constexpr double kLargeOnDemandFleet = 256;

using Notes = std::vector<std::string>;

void add_block_notes(const Source& source, const Block& block, const Outcome& outcome, double nodes, bool with_margin,
                     Notes& notes) {
  const auto* job = std::get_if<JobFit>(&outcome.fleet.fit);
  if (job != nullptr && !known(block.booked_days)) {
    const bool in_weeks = block.longest_by_the_day < block.longest;
    notes.push_back(join(
        {"Blocks are sold in whole days",
         in_weeks ? join({" up to ", format_number(block.longest_by_the_day.value()), " and whole weeks beyond"}) : "",
         ", so ", count_of(to_days(outcome.elapsed).value(), "day"), " of work book ",
         format_number(to_days(job->booked).value()), with_margin ? " with the margin that you asked for" : "",
         ", paid in advance.",
         source.nodes.stated ? "" : " The fleet is sized to fill its booking, which may end before the deadline."}));
  }
  if (nodes > source.max_nodes) {
    notes.push_back(join({"The provider books at most ", count_of(source.max_nodes, "node"),
                          " for one customer on one date: this fleet needs a private deal."}));
  } else if (nodes > block.most_nodes) {
    notes.push_back(join({"One block holds at most ", count_of(block.most_nodes, "node"), ", so this takes ",
                          format_number(round_up(nodes / block.most_nodes)),
                          " blocks side by side. Ask whether they can share one network."}));
  }
  if (outcome.fleet.orders != nullptr) {
    notes.emplace_back("Each block is paid in advance. Later ones may be priced differently or be sold out.");
  } else if (job == nullptr) {
    notes.emplace_back(
        "Blocks are booked back to back for the peak, busy or not. Later ones may be priced differently or be sold "
        "out.");
  } else if (job->booked > to_hours(block.longest)) {
    notes.push_back(join({"A block lasts at most ", count_of(block.longest.value(), "day"),
                          ". The rest needs further blocks, at a price not yet known."}));
  }
}

void add_rental_notes(const Workload& workload, const Source& source, const Outcome& outcome, double nodes,
                      Notes& notes) {
  if (const auto* block = source.as<Block>())
    add_block_notes(source, *block, outcome, nodes,
                    workload.is<Training>() && known(workload.as<Training>()->confidence), notes);
  if (source.is<Spot>())
    notes.emplace_back("A quoted spot price is no promise of capacity, and it moves from hour to hour.");
  if (source.is<Commitment>() && !source.is_quote())
    notes.emplace_back("A commitment buys a discount. Unless it comes with a reservation, it holds no capacity.");
  if (source.is<OnDemand>() && nodes * source.node.accelerators_per_node >= kLargeOnDemandFleet) {
    notes.push_back(join({"On demand is no promise of capacity: ask the provider before counting on ",
                          count_of(nodes, "node"), " at once."}));
  }
  if (source.offer() != nullptr && source.offer()->marketplace)
    notes.emplace_back("Third parties host these machines, and their quality varies.");
  const Instance* listing = source.listing();
  if (listing == nullptr || nodes <= 1) return;
  if (workload.is<Job>() && whole_slices(source, nodes) != nodes) {
    notes.push_back(join({"These nodes come in slices. For one job the next size on offer is ",
                          count_of(whole_slices(source, nodes), "node"), "."}));
  }
  if (listing->standalone) {
    notes.emplace_back(
        "These nodes are rented one at a time with no fabric between them, so they suit only work that splits into "
        "separate jobs.");
  } else if (workload.is<Training>() && !known(listing->network_gbps) && !source.node.network_gbps.stated) {
    notes.push_back(join({"Its network is not published; ", format_number(source.node.network_gbps),
                          " Gbit/s for each node is assumed."}));
  }
}

void add_wait_note(const Scenario& scenario, const AssumedWait& wait, Notes& notes) {
  const double length = wait.input.input(scenario).value;
  if (wait.delivery) {
    notes.push_back(join({"New hardware typically takes ", count_of(length, "month"), " to arrive",
                          wait.late ? ", so it would miss this deadline unless it is already on order." : "."}));
  } else if (wait.late) {
    notes.push_back(
        join({"The port, assumed to take ", count_of(length, "day"), ", must be done before the clock starts."}));
  }
}

void add_job_notes(const Workload& workload, const Source& source, double nodes, const JobTime& time, Notes& notes) {
  const Bytes memory(nodes * source.node.accelerators_per_node * source.chip().memory_gb * 1e9);
  if (workload.is<Training>() && !source.speed.estimated() &&
      Bytes(training_state_bytes(training_job(workload, source))) > memory) {
    notes.emplace_back(
        "Your own speed is taken as given, though the model's usual training state would not fit in this fleet's "
        "memory.");
  }
  if (time.goodput.share < 0.9) {
    notes.push_back(join({"Interruptions waste ", format_percent(1 - time.goodput.share),
                          " of the time, even at the best checkpoint interval."}));
  }
}

}  // namespace

Notes notes_on(const Scenario& scenario, const Comparison& comparison, std::size_t index) {
  const Workload& workload = scenario.workload;
  const Option& option = scenario.options[index];
  const Outcome& outcome = comparison.outcomes[index];
  const Fleet& fleet = outcome.fleet;
  Notes notes;
  if (option.is<Hybrid>() && fleet.base_nodes == 0)
    notes.emplace_back("The best mix has no base at all: it is the same as renting.");
  if (option.is<Hybrid>() && fleet.base_nodes == fleet.nodes)
    notes.emplace_back("The best base covers the peak, so nothing bursts.");
  for (const Source& source : option.sources()) {
    const double nodes = fleet.nodes_of(option, source);
    if (nodes > 0 && source.is<Rental>()) add_rental_notes(workload, source, outcome, nodes, notes);
    if (nodes > 0 && source.is<Owned>() && source.as<Owned>()->already_owned.on()) {
      notes.emplace_back(workload.is<Job>()
                             ? "Only the extra power counts, which holds if the nodes would otherwise stand idle."
                             : "The purchase is left out as already spent, and so is what selling it would bring.");
    }
  }
  // A plan's sources may say the same.
  for (auto note = notes.begin(); note != notes.end(); ++note)
    notes.erase(std::remove(note + 1, notes.end(), *note), notes.end());
  for (const AssumedWait& wait : comparison.contrasts[index].waits) add_wait_note(scenario, wait, notes);
  if (const auto* time = std::get_if<JobTime>(&comparison.statements[index].work))
    add_job_notes(workload, leading_source(option, fleet), fleet.nodes, *time, notes);
  return notes;
}

std::string evidence_for(const Source& source) {
  const std::string& chip = source.chip().name;
  const Evidence& evidence = source.speed.evidence;
  const std::string_view precision = kPrecisionNames.at(static_cast<std::size_t>(source.speed.precision.get()));
  const std::string_view format = precision == "native" ? "the model's own precision" : precision;
  if (evidence.runs == 0)
    return join(
        {"No run on ", chip, " has been published, so the estimate borrows from other chips and its range is wide."});
  const std::string runs = join({count_of(evidence.runs, "published run"), " on ", chip});
  if (evidence.runs_at_precision == 0)
    return join({"It rests on ", runs, ", none of them in ", format, ", so its range is wide."});
  if (evidence.runs < 8) return join({"It rests on only ", runs, ", so its range is wide."});
  const std::string alike = evidence.runs_at_precision < evidence.runs
                                ? join({", ", format_number(evidence.runs_at_precision), " of them in ", format})
                                : "";
  return join({"It rests on ", runs, alike, ". The range is how far software differs."});
}

}  // namespace flopcost
