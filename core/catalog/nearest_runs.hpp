#pragma once

#include <span>
#include <vector>

#include "catalog/catalog.hpp"

namespace flopcost {

/// The few published runs most like `like`: on its chip if there are any, or else on its family.
std::vector<const PublishedRun*> nearest_runs(const Catalog& catalog, std::span<const PublishedRun> runs,
                                              const PublishedRun& like);

}  // namespace flopcost
