#pragma once

#include "api/json.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// Adds a whole run's rate with its range, and says what kinds of work the chip has no published run of. `kept` is
/// the share of the steady rate that the run sustains.
void write_training_evidence(const Workload& workload, const Source& source, const Catalog& catalog, double rate,
                             double kept, Json& into);

}  // namespace flopcost
