#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cost/price.hpp"

namespace flopcost {

/// What an analysis works with.
struct Workbench {
  const Catalog& catalog;
  Speeds& speeds;
};

enum class Status : std::uint8_t { ok, incomplete, infeasible };

/// Something that happens to a standing workload.
struct Shock {
  double demand = 1;
  double rent = 1;
};

struct Cost {
  double total = kUnknown;
  double present = kUnknown;
};

/// An option, sized and priced.
struct Outcome {
  Status status = Status::ok;
  std::string reason;
  /// The path of the input that would complete it.
  std::string missing;
  /// Its price holds only if other work exists, or if a floor price finds capacity.
  bool conditional = false;
  Fleet fleet;
  Cost cost;
  double elapsed_hours = kUnknown;
  double ruled_out_present = kUnknown;

  [[nodiscard]] bool ok() const { return status == Status::ok; }
  [[nodiscard]] bool can_win() const { return ok() && !conditional; }
};

Outcome infeasible(std::string reason);

/// Chooses the fleet for one option of a resolved scenario.
Outcome evaluate_option(const Scenario& scenario, const Option& option, const Workbench& bench, Shock shock = {});
std::vector<Outcome> evaluate(const Scenario& scenario, const Workbench& bench, Shock shock = {});
/// The cost of a fleet that was chosen before the shock.
Cost price_fleet(const Scenario& scenario, const Option& option, const Fleet& fleet, Shock shock = {});

/// The options that can win, cheapest first, then the conditional ones. A hybrid that has come out the same as
/// another option is left out, since it is no rival.
std::vector<std::size_t> standings(const Scenario& scenario, std::span<const Outcome> outcomes);
/// The index of the winner, or -1.
int cheapest(const Scenario& scenario, std::span<const Outcome> outcomes);

}  // namespace flopcost
