#include <array>

#include "api/text/text.hpp"
#include "base/text.hpp"

namespace flopcost {
namespace {

struct Wording {
  Why why;
  std::string_view code;
  /// `{name}` is a figure, `{name:noun}` a count, `{name:$}` dollars and `{name:%}` a share. See also `phrase`.
  std::string_view sentence;
};

constexpr auto kWordings = std::to_array<Wording>({
    {Why::no_price, "no_price", "The catalogue has no price for {listing} bought this way. Give an hourly price."},
    {Why::no_server_price, "no_server_price", "The catalogue has no server price for {chip}. Give one."},
    {Why::no_speed, "no_speed", "Speed cannot be estimated for {chip} here. Give a measured figure."},
    {Why::missing_input, "missing_input", "It needs a value for \"{missing}\"."},
    {Why::no_sources, "no_sources", "A plan mixes from 1 to {most} sources: the other options, or a list of its own."},
    {Why::unknown_rate, "unknown_rate", "One of its prices is not known. Give each rate that is empty."},
    {Why::on_site_only, "on_site_only", "Ruled out: the data must stay on site."},
    {Why::no_interruptions, "no_interruptions", "Ruled out: spot nodes can be interrupted."},
    {Why::needs_cuda, "needs_cuda", "Ruled out: {chip} does not run CUDA."},
    {Why::wrong_region, "wrong_region", "Ruled out: the data must stay in {wanted_region}, and this {place}."},
    {Why::wrong_provider, "wrong_provider", "Ruled out: you buy only from {providers}."},
    {Why::no_fp8, "no_fp8", "{chip} has no FP8 arithmetic. Set its precision to bf16."},
    {Why::mixed_nodes, "mixed_nodes", "One job cannot span two kinds of node."},
    {Why::beyond_peak, "beyond_peak", "{rate} tokens/s per chip is beyond the peak of {chip}, which allows {peak}."},
    {Why::out_of_memory, "out_of_memory", "The model does not fit in the memory of {nodes:node}.{ending}"},
    {Why::pinned_layout, "pinned_layout",
     "The model does not fit in the memory of {nodes:node} with the layout that you pinned.{ending}"},
    {Why::no_layout, "no_layout", "The job cannot be divided among as many as {nodes:node}."},
    {Why::reference_too_large, "reference_too_large",
     "The reference model does not fit on it. Give its work per chip."},
    {Why::context_too_large, "context_too_large",
     "The model and one request's context do not fit in the memory of any replica."},
    {Why::no_nodes, "no_nodes", "It needs a number of nodes."},
    {Why::too_few_nodes, "too_few_nodes", "The peak needs {needed:node}, and it has {nodes}."},
    {Why::site_power, "site_power", "{nodes:node} would need {kw} kW, and the site has {limit_kw} kW."},
    {Why::below_smallest_fleet, "below_smallest_fleet", "The smallest fleet on offer is {smallest:node}."},
    {Why::no_fabric, "no_fabric", "These nodes are rented one at a time, with no fabric to train across."},
    {Why::above_supply, "above_supply", "It needs {nodes:node}, and at most {most} can be had."},
    {Why::beyond_reckoning, "beyond_reckoning",
     "Its cost is beyond all reckoning. Check the size of the work and the rate of interruptions."},
    {Why::never_ends, "never_ends", "On {nodes:node} the job would take more than a century.{ending}"},
    {Why::misses_deadline, "misses_deadline",
     "On {nodes:node} it takes {days:day}{wait}, and the deadline is {deadline_days:day}.{margin}{ending}"},
    {Why::starts_too_late, "starts_too_late",
     "Delivery, porting and set-up take {wait_days:day}, and the deadline is {deadline_days:day}."},
    {Why::booking_too_short, "booking_too_short",
     "The job needs {days:day}, and the block is booked for {booked_days}."},
    {Why::over_budget, "over_budget", "On {nodes:node} it {spends} {usd:$}, and the budget is {budget_usd:$}.{ending}"},
    {Why::arrives_too_late, "arrives_too_late",
     "The hardware takes {lead_months:month} to arrive, which is the whole period."},
    {Why::first_token_too_slow, "first_token_too_slow",
     "No layout on this hardware meets the latency targets: the first token takes at least {best_ttft_ms} ms."},
    {Why::tokens_too_slow, "tokens_too_slow",
     "No layout on this hardware meets the latency targets: each token takes at least {best_tpot_ms} ms."},
    {Why::latency, "latency", "No layout on this hardware meets the latency targets."},
    {Why::unproven_software, "unproven_software", "The software of {chip} is not known to run this work."},
    {Why::not_ready, "not_ready", "The port or the hardware is not ready until month {month}."},
    {Why::part_has_no_source, "part_has_no_source", "None of its machines can run {part}."},
    {Why::demand_unmet, "demand_unmet",
     "Its machines cannot do all the work of month {month}. It needs more by the hour."},
    {Why::orders_past_limits, "orders_past_limits",
     "In month {month} the orders that you fixed pass a limit of the seller or of the site."},
    {Why::stray_order, "stray_order",
     "The order that you fixed for month {month} is past the horizon, or is from a source that the plan cannot use."},
    {Why::over_commitment, "over_commitment", "Its orders commit at least {usd:$}, and the cap is {most_usd:$}."},
    {Why::horizon_too_long, "horizon_too_long", "A plan covers at most {most:month}."},
    {Why::contradiction, "contradiction", "These inputs contradict one another."},
    {Why::needs_other_work, "needs_other_work",
     "This is the job's share if other work keeps the fleet {utilization:%} busy for {months:month}. {signs} "
     "{committed_usd:$}."},
    {Why::spot_floor, "spot_floor",
     "This spot price is the provider's floor, which is no sign that any capacity is on offer."},
});

constexpr bool each_in_its_place() {
  for (std::size_t i = 0; i < kWordings.size(); ++i) {
    if (static_cast<std::size_t>(kWordings[i].why) != i) return false;
  }
  return kWordings.back().why == Why::spot_floor;
}
static_assert(each_in_its_place());

std::string region_of(const Source* source) {
  const std::string region = source != nullptr && source->is<Rental>() ? source->as<Rental>()->region.value : "";
  return region == "any" ? "" : region;
}

std::string phrase(std::string_view name, const Reason& reason, const Scenario& scenario) {
  const std::string region = region_of(reason.source);
  if (name == "chip") return reason.source->chip().name;
  if (name == "missing") return std::string(reason.missing->label);
  if (name == "listing") return join({reason.source->listing()->name, region.empty() ? "" : " in ", region});
  if (name == "wanted_region") return scenario.constraints.region.value;
  if (name == "part") {
    const std::vector<Workload>& parts = scenario.workload.parts;
    return parts.empty() ? "this work" : in_quotes(parts[static_cast<std::size_t>(reason.figure("part"))].id);
  }
  if (name == "providers") return scenario.constraints.providers.value;
  if (name == "margin") {
    const double confidence = reason.figure("confidence");
    return known(confidence) ? join({" That is on time in fewer than ", format_percent(confidence), " of outcomes."})
                             : "";
  }
  if (name == "place") return region.empty() ? "names no region" : "is in " + region;
  if (name == "spends") return reason.figure("usd") > reason.figure("total_usd") ? "commits" : "costs";
  if (name == "signs")
    return reason.source->is<Owned>() && !reason.source->as<Owned>()->leased() ? "Buying it takes" : "Signing commits";
  if (name == "wait")
    return reason.figure("wait_days") > 0 ? " after a wait of " + format_number(reason.figure("wait_days")) : "";
  if (name == "ending") {
    if (reason.figure("largest") != 1)
      return known(reason.figure("largest")) ? " No other fleet is within the limits either." : "";
    return reason.figure("nodes") == 1 ? " These nodes cannot be joined into a cluster."
                                       : " No larger fleet can be had.";
  }
  const std::size_t colon = std::min(name.find(':'), name.size());
  const double figure = reason.figure(name.substr(0, colon));
  const std::string_view form = name.substr(colon);
  if (form == ":$") return format_dollars(figure);
  return form == ":%"   ? format_percent(figure)
         : form.empty() ? format_number(figure)
                        : count_of(figure, form.substr(1));
}

}  // namespace

std::string_view code_of(Why why) { return kWordings.at(static_cast<std::size_t>(why)).code; }

std::string sentence_for(const Reason& reason, const Scenario& scenario) {
  std::string_view rest = kWordings.at(static_cast<std::size_t>(reason.why)).sentence;
  std::string sentence;
  for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}');
    sentence =
        join({sentence, rest.substr(0, open), phrase(rest.substr(open + 1, close - open - 1), reason, scenario)});
    rest.remove_prefix(close + 1);
  }
  return join({sentence, rest});
}

}  // namespace flopcost
