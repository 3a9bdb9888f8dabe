#include "decide/remedies.hpp"

#include <algorithm>
#include <cmath>

#include "plan/evaluate.hpp"
#include "scenario/editor.hpp"

namespace flopcost {
namespace {

/// A refusal says what to try, and trying it may bring a refusal that says better.
constexpr int kMostTries = 6;

/// To three significant figures, so that a remedy reads as it is.
double rounded_up(double value) {
  const double digits = std::floor(std::log10(value)) - 2;
  const double scale = std::pow(10, std::abs(digits));
  return digits < 0 ? round_up(value * scale) / scale : round_up(value / scale) * scale;
}

class RemedySearch {
 public:
  RemedySearch(const Scenario& scenario, std::size_t option, const Reason& reason, const Workspace& workspace)
      : scenario_(scenario), option_(option), reason_(reason), workspace_(workspace) {}

  std::vector<Remedy> run() {
    switch (reason_.why) {
      case Why::on_site_only:
        return lift("on_site", 0);
      case Why::no_interruptions:
        return lift("no_interruptions", 0);
      case Why::needs_cuda:
        return lift("needs_cuda", 0);
      case Why::wrong_region:
        return lift("region", kUnknown);
      case Why::wrong_provider:
        return lift("providers", kUnknown);
      case Why::booking_too_short:
        offer(own("booked_days"), round_up(reason_.figure("days")));
        resize();
        break;
      case Why::no_fp8:
        offer(own("precision"), static_cast<double>(Precision::bf16));
        break;
      case Why::context_too_large:
        offer(own("precision"), static_cast<double>(Precision::fp8));
        break;
      case Why::beyond_peak:
        leave_out({"tokens_per_s_per_accelerator", "mfu", "speed_factor"});
        break;
      case Why::pinned_layout:
        leave_out({"tensor_parallel", "pipeline_parallel", "context_parallel", "expert_parallel", "micro_batch",
                   "sharding", "recompute"});
        break;
      case Why::arrives_too_late:
        offer(workload_input("months"), std::floor(reason_.figure("lead_months")) + 1);
        break;
      case Why::first_token_too_slow:
      case Why::tokens_too_slow:
      case Why::latency:
        raise("tpot_ms", [](const Reason& reason) { return reason.figure("best_tpot_ms"); });
        raise("ttft_ms", [](const Reason& reason) { return reason.figure("best_ttft_ms"); });
        break;
      case Why::misses_deadline:
      case Why::starts_too_late:
        raise(known(reason_.figure("finish_by")) ? "finish_by_days" : "deadline_days",
              [](const Reason& late) { return late.figure("needs_days"); });
        if (known(reason_.figure("confidence"))) offer(workload_input("confidence"), kUnknown);
        resize();
        break;
      case Why::over_budget:
        raise("budget_usd", [](const Reason& reason) { return reason.figure("usd"); });
        resize();
        break;
      case Why::over_commitment:
        offer(option_input(option_, "max_committed_usd"), rounded_up(reason_.figure("usd")));
        break;
      case Why::horizon_too_long:
        offer(workload_input("months"), reason_.figure("most"));
        break;
      case Why::below_smallest_fleet:
        offer(own("nodes"), reason_.figure("smallest"));
        break;
      case Why::out_of_memory:
      case Why::no_layout:
      case Why::too_few_nodes:
      case Why::site_power:
      case Why::above_supply:
      case Why::never_ends:
        resize();
        break;
      default:
        break;
    }
    return found_;
  }

 private:
  [[nodiscard]] Address own(std::string_view key) const {
    return source_input(scenario_, option_, *reason_.source, key);
  }

  /// The reason in it points into `editor_`.
  Outcome tried(const Address& input, double value) {
    editor_.emplace(scenario_, workspace_.catalog);
    editor_->set(input, value);
    const Scenario* changed = editor_->scenario();
    return changed != nullptr ? evaluate_option(*changed, changed->options[option_], workspace_)
                              : failed({Why::contradiction});
  }

  bool within_limits(const Address& input, double value) const {
    return !known(value) || snap(*input.field, value) == value;
  }

  void offer(const Address& input, double value) {
    if (within_limits(input, value) && tried(input, value).ok()) found_.push_back({input, value});
  }

  std::vector<Remedy> lift(std::string_view constraint, double value) {
    offer({find_field(Scope::constraints, constraint)}, value);
    return found_;
  }

  void leave_out(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (own(key).input(scenario_).stated) offer(own(key), kUnknown);
    }
  }

  /// Loosens one of the workload's limits to what the option can reach.
  void raise(std::string_view key, double (*reachable)(const Reason&)) {
    const Address input = workload_input(key);
    double value = input.input(scenario_).value;
    double next = reachable(reason_);
    for (int attempt = 0; attempt < kMostTries && next > value && within_limits(input, rounded_up(next)); ++attempt) {
      const Outcome outcome = tried(input, value = rounded_up(next));
      if (outcome.ok()) return found_.push_back({input, value});
      // At the very edge of what can be reached, the fleet may be too large to be had.
      next = known_or(reachable(*outcome.failure), 1.25 * value);
    }
  }

  /// Frees the size of the fleet from each thing that holds it in turn, and offers the size that is then chosen.
  void resize() {
    const Option& option = scenario_.options[option_];
    const Source& source = *reason_.source;
    const auto free = [&](const Address& input, double lifted, double per_node) {
      if (!input.has_effect(scenario_) || !input.input(scenario_).stated) return;
      const Outcome outcome = tried(input, lifted);
      const double nodes = input.part < 0 ? outcome.fleet.nodes : outcome.fleet.nodes_of(option, source);
      if (outcome.ok()) offer(input, per_node == 1 ? nodes : rounded_up(nodes * per_node));
    };
    if (option.is<Hybrid>()) free(option_input(option_, "nodes"), kUnknown, 1);
    free(own("nodes"), kUnknown, 1);
    free(own("max_nodes"), own("max_nodes").field->max, 1);
    if (source.is<Owned>()) free(own("site_kw_limit"), kUnknown, source.as<Owned>()->rated_kw.value);
  }

  const Scenario& scenario_;
  std::size_t option_;
  const Reason& reason_;
  const Workspace& workspace_;
  std::optional<Editor> editor_;
  std::vector<Remedy> found_;
};

}  // namespace

std::vector<Remedy> remedies_for(const Scenario& scenario, std::size_t option, const Reason& reason,
                                 const Workspace& workspace) {
  return RemedySearch(scenario, option, reason, workspace).run();
}

}  // namespace flopcost
