#pragma once

#include <string_view>

#include "catalog/figures.hpp"

namespace flopcost {

inline constexpr std::string_view kStandInPrefix = "stand_in/";

/// Copies AWS's service prices, as assumptions, for providers whose own are not listed: unknown is never zero.
void add_stand_ins(FigureMap& figures);

}  // namespace flopcost
