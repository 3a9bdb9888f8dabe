#include "scenario/tables.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "performance/training/training_evidence.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

void find_terms(Rental& rental, const Context& context) {
  const auto own = [&](std::string_view name, double absent) {
    return known_or(input_from(context.own_service(name)), absent);
  };
  Services& services = rental.services;
  services.egress_tiers = context.service("egress");
  services.object_tiers = context.service("object_storage");
  if (!services.support_plan.is(SupportPlan::none)) {
    const bool business = services.support_plan.is(SupportPlan::business);
    const std::string plan = business ? "support_business" : "support_enterprise";
    services.support_tiers = context.service(plan);
    services.support_minimum = Money(input_from(context.service(plan + "_minimum")));
  }
  if (auto* block = std::get_if<Block>(&rental.billing)) {
    block->shortest = Days(std::clamp(own("block_min_days", 1), 1.0, 3650.0));
    block->longest = std::max(block->shortest, Days(own("block_max_days", kUnlimited)));
    if (context.catalog.release >= 2) block->longest_by_the_day = Days(own("block_whole_days", 14));
    block->most_nodes = std::max(1.0, own("block_max_nodes", kUnlimited));
  }
  double busy_kw = context.server("busy_kw", context.node_scale());
  if (!known(busy_kw))
    busy_kw = context.server("rated_kw", context.node_scale()) * context.listed("server/any/busy_share");
  rental.reported_kw = Kw(busy_kw * own("pue", 1));
}

void find_terms(Owned& owned, const Context& context) {
  owned.fabric_steps = known(owned.fabric_usd_per_node) ? nullptr : context.figures.find("server/any/fabric");
  const bool by_market = owned.depreciation.is(Depreciation::market);
  const Figure* curve = by_market ? context.figures.find("server/any/resale") : nullptr;
  owned.market_resale = curve != nullptr ? curve->steps : std::span<const Step>();
  const bool assumed = owned.resale_share.applies && !owned.resale_share.stated && context.catalog.release >= 2;
  const double used = assumed ? context.server("used_price", context.node_scale()).value : kUnknown;
  owned.used_price = Money(known_or(used, kUnlimited));
}

NodeShape shape_of(const Source& source) {
  const Chip& chip = source.chip();
  NodeShape shape = usual_node(chip);
  shape.chips = static_cast<int>(source.node.accelerators_per_node);
  shape.network_gbps = known_or(source.node.network_gbps, 1);
  if (const Instance* listing = source.listing()) {
    shape.scaleup_gb_per_s = known_or(listing->scaleup_gb_per_s, chip.scaleup_gb_per_s);
    shape.scaleup_domain = static_cast<int>(known_or(listing->scaleup_domain, shape.scaleup_domain));
  }
  // Links that join the chips of one usual node do not reach from one smaller node to the next.
  if (shape.scaleup_domain <= chip.per_node) shape.scaleup_domain = std::min(shape.scaleup_domain, shape.chips);
  return shape;
}

void find_speed_constants(SpeedInputs& speed, const Chip& chip, const Context& context) {
  const Workload& workload = context.workload();
  if (workload.is<Inference>()) {
    speed.serving = serving_constants(context.figures, chip);
    const double skipped = context.catalog.release < 2
                               ? 0
                               : context.figures.value_or(join({"software/", chip.id, "/serving/skips_tensor"}), 0);
    speed.skipped_tensor = static_cast<int>(std::clamp(skipped, 0.0, 1e6));
    // Links of release 1 carry nominal memory sizes, which are smaller.
    if (context.catalog.release < 2) speed.usable_memory_share = 0.96;
    speed.evidence = serving_evidence(context.figures, chip, speed.precision.get(), speed.stack.is(Stack::vendor));
    return;
  }
  const Precision precision = speed.precision.is(Precision::fp8) ? Precision::fp8 : Precision::bf16;
  const TrainingJob job = stated_job(workload, precision, speed.stack.get());
  speed.training = training_constants(context.figures, chip, job);
  speed.evidence = training_evidence(context.figures, chip, job);
  const Chip* counted_in = workload.is<Capacity>() ? workload.as<Capacity>()->chip : nullptr;
  if (counted_in != nullptr && can_estimate(*counted_in))
    speed.demand_training = training_constants(context.figures, *counted_in, {.model = workload.architecture});
}

}  // namespace

void find_tables(Source& source, const Context& context) {
  std::visit([&](auto& terms) { find_terms(terms, context); }, source.terms);
  if (context.assumes_typical() && context.has<Job>())
    source.downtime.failures_per_node_day = context.listed("failure/any", context.node_scale());
  source.node.shape = shape_of(source);
  if (source.speed.estimated() && can_estimate(source.chip()))
    find_speed_constants(source.speed, source.chip(), context);
}

}  // namespace flopcost
