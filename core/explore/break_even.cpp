#include "explore/break_even.hpp"

#include <algorithm>
#include <cmath>

#include "decide/chosen.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostSharpCrossings = 100;

bool apart(const Stretch& stretch) { return stretch.lead == Lead::first || stretch.lead == Lead::second; }

/// A sawtooth may change the lead hundreds of times. An edge that was only found roughly would be false if typed in.
bool is_sharp(const Stretch& below, const Stretch& above, const Field& field) {
  const double gap = above.from - below.to;
  return field.type == FieldType::whole ? gap <= 1 : gap <= 1e-8 * std::max(std::abs(above.from), field.max * 1e-9);
}

std::vector<Crossing> crossings_in(const std::vector<Stretch>& stretches, const Field& field) {
  std::vector<Crossing> crossings;
  const Stretch* last = nullptr;
  for (const Stretch& stretch : stretches) {
    if (stretch.lead == Lead::equal) continue;
    // Where a tie lies between the two, the crossing is the tie.
    if (last != nullptr && apart(stretch) && stretch.lead != last->lead && is_sharp(*last, *std::next(last), field))
      crossings.push_back({std::next(last)->from, stretch.lead == Lead::first});
    last = apart(stretch) ? &stretch : nullptr;
  }
  // Two options may meet exactly at the limit, as at a utilisation of 1, where there is no other side to cross to.
  const Stretch& top = stretches.back();
  if (crossings.empty() && last != nullptr && top.lead == Lead::equal && top.is_point())
    crossings.push_back({top.to, last->lead == Lead::second});
  return crossings;
}

std::vector<double> partings_in(const std::vector<Stretch>& stretches) {
  std::vector<double> partings;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    if (stretches[i].lead != Lead::equal || stretches[i].is_point()) continue;
    if (i > 0 && apart(stretches[i - 1])) partings.push_back(stretches[i].from);
    if (i + 1 < stretches.size() && apart(stretches[i + 1])) partings.push_back(stretches[i].to);
  }
  return partings;
}

}  // namespace

BreakEven break_even(const Scenario& scenario, const Workspace& workspace, const Lever& lever, std::size_t first,
                     std::size_t second) {
  const double current = effective_value(scenario, lever.input, evaluate(scenario, workspace));
  BreakEven found{.stretches = find_stretches(scenario, workspace,
                                              {lever, first, second, Objective::cost, current, kMostSharpCrossings})};
  const Field& field = *lever.input.field;
  found.crossings = crossings_in(found.stretches, field);
  std::vector<double> ties = found.crossings.empty() ? partings_in(found.stretches) : std::vector<double>();
  for (const Crossing& crossing : found.crossings) ties.push_back(crossing.value);
  const double near = known_or(current, known_or((field.usual_min + field.usual_max) / 2, field.min));
  for (const double tie : ties) {
    if (!(distance(found.value, near) <= distance(tie, near))) found.value = tie;
  }
  for (const Stretch& stretch : found.stretches) {
    if (apart(stretch) || (stretch.lead == Lead::equal && found.throughout == Lead::neither))
      found.throughout = stretch.lead;
  }
  return found;
}

}  // namespace flopcost
