#include "explore/turn.hpp"

#include <algorithm>
#include <cmath>

namespace flopcost {
namespace {

bool wins(const Stretch& stretch) { return stretch.lead == Lead::first || stretch.lead == Lead::only_first; }
bool loses(const Stretch& stretch) { return stretch.lead == Lead::second || stretch.lead == Lead::only_second; }

/// A win is one stretch, whether or not the other option is still ok; and a tie at a single point is no stretch.
std::vector<Stretch> joined(std::span<const Stretch> stretches) {
  std::vector<Stretch> whole;
  for (const Stretch& stretch : stretches) {
    if (!whole.empty() && wins(stretch) && wins(whole.back())) {
      whole.back().to = stretch.to;
    } else {
      whole.push_back(stretch);
    }
  }
  std::erase_if(whole, [](const Stretch& stretch) { return stretch.lead == Lead::equal && stretch.is_point(); });
  return whole;
}

/// The stretches run from the losing end of the input to the winning end, and so do their own `from` and `to`.
std::optional<Turn> turn_along(const std::vector<Stretch>& stretches, bool above) {
  const auto first_win = std::find_if(stretches.begin(), stretches.end(), wins);
  const auto last_loss = std::find_if(std::make_reverse_iterator(first_win), stretches.rend(), loses);
  if (first_win == stretches.end() || last_loss == stretches.rend()) return std::nullopt;
  const auto length = [](const Stretch& stretch) {
    return !wins(stretch)                  ? -1
           : stretch.from * stretch.to > 0 ? distance(std::abs(stretch.from), std::abs(stretch.to))
                                           : kUnlimited;
  };
  // A win that lasts to the limit is the point after which the order stays.
  const auto longest = wins(stretches.back()) && !stretches.back().is_point()
                           ? std::prev(stretches.end())
                           : std::max_element(first_win, stretches.end(), [&](const Stretch& a, const Stretch& b) {
                               return length(a) < length(b);
                             });
  return Turn{.value = longest->from,
              .wins_above = above,
              .until = std::next(longest) == stretches.end() ? kUnknown : longest->to,
              .unsettled_from = last_loss.base() == longest ? kUnknown : last_loss->to};
}

std::optional<Turn> turn_towards(std::vector<Stretch> stretches, bool above) {
  if (!above) {
    std::reverse(stretches.begin(), stretches.end());
    for (Stretch& stretch : stretches) std::swap(stretch.from, stretch.to);
  }
  return turn_along(stretches, above);
}

}  // namespace

std::optional<Turn> find_turn(std::span<const Stretch> stretches, bool above) {
  return turn_towards(joined(stretches), above);
}

bool never_wins(std::span<const Stretch> stretches) {
  return std::none_of(stretches.begin(), stretches.end(), wins) &&
         std::any_of(stretches.begin(), stretches.end(),
                     [](const Stretch& stretch) { return stretch.lead == Lead::second; });
}

std::vector<Stretch> mirrored(std::vector<Stretch> stretches) {
  using enum Lead;
  for (Stretch& stretch : stretches) {
    const Lead was = stretch.lead;
    stretch.lead = was == first         ? second
                   : was == second      ? first
                   : was == only_first  ? only_second
                   : was == only_second ? only_first
                                        : was;
  }
  return stretches;
}

}  // namespace flopcost
