#pragma once

#include <string_view>
#include <vector>

#include "scenario/scenario.hpp"

namespace flopcost {

/// Adds what the source's software is not known to run, as `Caveats::unproven` names it.
void add_unproven(const Workload& workload, const Source& source, const Catalog& catalog,
                  std::vector<std::string_view>& list);

}  // namespace flopcost
