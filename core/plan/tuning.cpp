#include "plan/tuning.hpp"

#include "plan/evaluate.hpp"
#include "scenario/owner.hpp"

namespace flopcost {

std::optional<Tuning> if_tuned(const Scenario& scenario, const Option& option, const Workspace& workspace) {
  // The constants of a chip cover both stacks, so nothing needs to be resolved again.
  Option tuned = option;  // NOLINT(performance-unnecessary-copy-initialization): `writable` changes it.
  bool changed = false;
  for (const Source& source : tuned.sources()) {
    if (!source.speed.estimated() || source.speed.stack.is(Stack::vendor)) continue;
    writable(source.speed.stack).state(static_cast<double>(Stack::vendor));
    changed = true;
  }
  if (!changed) return std::nullopt;
  const Outcome outcome = evaluate_option(scenario, tuned, workspace);
  const Outcome installed = evaluate_option(scenario, option, workspace);
  if (!outcome.ok() || !installed.ok()) return std::nullopt;
  return Tuning{outcome.fleet.nodes, outcome.cost.present, installed.cost.present - outcome.cost.present};
}

}  // namespace flopcost
