#include "plan/fleet_limits.hpp"

#include <algorithm>
#include <cmath>

namespace flopcost {
namespace {

double nodes_that_site_powers(const Source& source) {
  const auto* owned = source.as<Owned>();
  if (owned == nullptr) return kUnlimited;
  return known_or(std::floor(owned->site_kw_limit / owned->rated_kw * (1 + 1e-12)), kUnlimited);
}

}  // namespace

double most_nodes(const Source& source) {
  return std::min(known_or(source.max_nodes, kUnlimited), nodes_that_site_powers(source));
}

double fewest_nodes(const Source& source) { return source.offer() != nullptr ? source.offer()->min_nodes : 1; }

double whole_slices(const Source& source, double nodes) {
  const double slice = source.listing() != nullptr ? source.listing()->slice_nodes : 1;
  return nodes >= slice ? slice * std::ceil(nodes / slice) : std::min(slice, std::exp2(std::ceil(std::log2(nodes))));
}

std::optional<Reason> why_not_supplied(const Source& source, double nodes, bool stated) {
  if (nodes > nodes_that_site_powers(source)) {
    const Owned& owned = *source.as<Owned>();
    return Reason{Why::site_power,
                  &source,
                  {{"nodes", nodes}, {"kw", nodes * owned.rated_kw.value}, {"limit_kw", owned.site_kw_limit.value}}};
  }
  if (nodes < fewest_nodes(source))
    return Reason{Why::below_smallest_fleet, &source, {{"smallest", fewest_nodes(source)}}};
  if (!(nodes > source.max_nodes)) return std::nullopt;
  if (source.max_nodes == 1 && !source.max_nodes.stated) return Reason{Why::no_fabric, &source};
  if (stated && !source.max_nodes.stated) return std::nullopt;
  return Reason{Why::above_supply, &source, {{"nodes", nodes}, {"most", source.max_nodes}}};
}

}  // namespace flopcost
