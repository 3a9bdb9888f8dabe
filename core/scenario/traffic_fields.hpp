#pragma once

#include "scenario/field.hpp"

namespace flopcost {

/// How much traffic there is. The lengths of a request come first, since tokens a day are divided by them.
void add_volume_fields(FieldTable& table);
/// How it varies, and what following it takes.
void add_shape_fields(FieldTable& table);

}  // namespace flopcost
