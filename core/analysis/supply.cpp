#include "analysis/supply.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace flopcost {
namespace {

double nodes_that_site_powers(const Option& member) {
  return known_or(std::floor(member.site_kw_limit / member.rated_kw * (1 + 1e-12)), kUnlimited);
}

}  // namespace

double most_nodes(const Option& member) {
  return std::min(known_or(member.max_nodes, kUnlimited), nodes_that_site_powers(member));
}

double fewest_nodes(const Option& member) {
  return member.machine.offer != nullptr ? member.machine.offer->min_nodes : 1;
}

double whole_slices(const Option& member, double nodes) {
  const double slice = member.machine.instance != nullptr ? member.machine.instance->slice_nodes : 1;
  return nodes >= slice ? slice * std::ceil(nodes / slice) : std::min(slice, std::exp2(std::ceil(std::log2(nodes))));
}

std::string supply_fault(const Option& member, double nodes, bool stated) {
  if (nodes > nodes_that_site_powers(member)) {
    return join({count_of(nodes, "node"), " would need ", spell(nodes * member.rated_kw), " kW, and the site has ",
                 spell(member.site_kw_limit), " kW."});
  }
  if (nodes < fewest_nodes(member))
    return join({"The smallest fleet on offer is ", count_of(fewest_nodes(member), "node"), "."});
  if (!(nodes > member.max_nodes)) return "";
  if (member.max_nodes == 1 && !member.max_nodes.stated)
    return "These nodes are rented one at a time, with no fabric to train across.";
  if (stated && !member.max_nodes.stated) return "";
  return join({"It needs ", count_of(nodes, "node"), ", and at most ", spell(member.max_nodes), " can be had."});
}

}  // namespace flopcost
