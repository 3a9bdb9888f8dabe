#pragma once

#include "scenario/field.hpp"

// Typical overheads follow the size of the job and the kind of seller. Links of release 1 keep them whole.

namespace flopcost {

/// The share of a large job's overheads that this one bears. It is 1 for any other work.
double job_scale(const Context& context);
/// The default, scaled down for a job of less than a few node-days.
Fallback in_proportion(Fallback whole);
/// Whether the rental's provider charges for support, gateways and monitoring, as the largest clouds do.
bool at_large_cloud(const Context& context);
/// The default there, and zero elsewhere.
Fallback at_large_clouds(Fallback charged);

}  // namespace flopcost
