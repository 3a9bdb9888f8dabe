#include "explore/stretches.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <queue>
#include <tuple>

#include "plan/size_job.hpp"

namespace flopcost {
namespace {

constexpr int kGridSteps = 32;
constexpr int kUsualSteps = 8;
/// Samples beyond the grid: fewer where each needs new layout searches.
constexpr int kMostSamples = 600;
constexpr int kMostSamplesOfLayouts = 120;
/// Shares of a value: a change of lead is first found to the one, then to the other.
constexpr double kRough = 1e-3;
constexpr double kSharp = 1e-9;
/// Bounds that overlap by less than this share of the cost, or over less than this share of the input, hide nothing.
constexpr double kNegligible = 1e-4;
/// A fleet of n groups of nodes makes steps of about 1/n in its cost; posts and tiers make a few times that.
constexpr double kStepsInCost = 4;
constexpr double kNearlyStraight = 0.35;

/// One option at one value.
struct Side {
  double score = kUnknown;
  /// The share by which its curve may step; and, where its fleet was chosen within a margin, that fleet.
  double step = kUnlimited;
  std::pair<double, double> chosen;
};

struct Sample {
  std::array<Side, 2> sides;
  Lead lead = Lead::neither;
};

Lead lead_of(double first, double second) {
  if (!known(first + second))
    return known(first) ? Lead::only_first : known(second) ? Lead::only_second : Lead::neither;
  return std::abs(first - second) <= 1e-12 * std::abs(first) ? Lead::equal
         : first < second                                    ? Lead::first
                                                             : Lead::second;
}

class Search {
 public:
  Search(const Scenario& scenario, const Workspace& workspace, const Contest& contest)
      : editor_(scenario, workspace.catalog),
        workspace_(workspace),
        contest_(contest),
        field_(*contest.lever.input.field) {
    for (std::size_t side = 0; side < 2; ++side) {
      if (!contest.lever.moves(scenario, option(side))) unmoved_.at(side) = measure(side);
    }
  }

  std::vector<Stretch> run() {
    sample_grid();
    explore();
    sharpen();
    return stretches();
  }

 private:
  [[nodiscard]] std::size_t option(std::size_t side) const { return side == 0 ? contest_.first : contest_.second; }

  Side measure(std::size_t side) {
    const Outcome outcome = outcome_in(editor_, option(side), workspace_);
    Side found{.score = score(contest_.objective, outcome)};
    if (!outcome.ok()) return found;
    const Fleet& fleet = outcome.fleet;
    if (const auto* fit = std::get_if<OngoingFit>(&fleet.fit)) {
      found.step = fleet.nodes > 0 ? kStepsInCost * std::max(fit->base.nodes, fit->burst.nodes) / fleet.nodes : 0;
    } else if (contest_.objective == Objective::cost) {
      found.chosen = {fleet.nodes, fleet.job().booked.value()};
    }
    return found;
  }

  const Sample& at(double value) {
    const auto [entry, added] = samples_.try_emplace(snap(field_, value));
    Sample& sample = entry->second;
    if (!added) return sample;
    editor_.set(contest_.lever, value);
    for (std::size_t side = 0; side < 2; ++side)
      sample.sides.at(side) = unmoved_.at(side) ? *unmoved_.at(side) : measure(side);
    sample.lead = lead_of(sample.sides[0].score, sample.sides[1].score);
    return sample;
  }

  [[nodiscard]] double smallest() const { return field_.min > 0 ? field_.min : field_.max * 1e-9; }

  void sample_grid() {
    at(field_.min);
    at(field_.max);
    if (known(contest_.current)) at(contest_.current);
    for (int step = 0; step < kGridSteps; ++step)
      at(smallest() * std::pow(field_.max / smallest(), static_cast<double>(step) / kGridSteps));
    for (int step = 0; step <= kUsualSteps; ++step) {
      const double along = static_cast<double>(step) / kUsualSteps;
      at(std::lerp(known_or(field_.usual_min, field_.min), known_or(field_.usual_max, field_.max), along));
      if (field_.min < 0) at(field_.min * along);
    }
  }

  [[nodiscard]] double width(double low, double high) const {
    return (high - low) / std::max({std::abs(low), std::abs(high), smallest()});
  }

  /// Unknown where no value lies between.
  [[nodiscard]] double middle(double low, double high) const {
    const double value = snap(field_, low > 0 && high > 2 * low ? std::sqrt(low * high) : (low + high) / 2);
    return value > low && value < high ? value : kUnknown;
  }

  /// How much an interval may hide, as a share of the input or of the cost.
  [[nodiscard]] double doubt(double low, double high) const {
    const Sample& left = samples_.at(low);
    const Sample& right = samples_.at(high);
    const double wide = width(low, high);
    if (left.lead != right.lead) return wide > kRough ? wide : 0;
    if (left.lead > Lead::second || wide < kNegligible) return 0;
    const std::size_t ahead = left.lead == Lead::first ? 0 : 1;
    const std::size_t behind = 1 - ahead;
    const auto slack = [&](std::size_t side) {
      return left.sides.at(side).chosen == right.sides.at(side).chosen ? 1 : kCloseEnough;
    };
    const double worst = std::max(left.sides.at(ahead).score, right.sides.at(ahead).score) * slack(ahead);
    const double best = std::min(left.sides.at(behind).score, right.sides.at(behind).score) / slack(behind);
    double overlap = (worst - best) / std::abs(best);
    // Two curves that rise together always overlap, but with large fleets their steps are too small to matter.
    if (wide < kNearlyStraight) {
      const auto exposed = [&](const Sample& end) {
        return end.sides[0].step + end.sides[1].step - (1 - end.sides.at(ahead).score / end.sides.at(behind).score);
      };
      overlap = std::min(overlap, std::max(exposed(left), exposed(right)));
    }
    return std::min(overlap, wide);
  }

  void explore() {
    std::priority_queue<std::tuple<double, double, double>> open;
    const auto consider = [&](double low, double high) {
      if (const double hidden = doubt(low, high); hidden > kNegligible && known(middle(low, high)))
        open.emplace(hidden, low, high);
    };
    for (auto left = samples_.begin(), right = std::next(left); right != samples_.end(); left = right++)
      consider(left->first, right->first);
    for (int left = field_.moves_layout ? kMostSamplesOfLayouts : kMostSamples; left > 0 && !open.empty(); --left) {
      const auto [hidden, low, high] = open.top();
      open.pop();
      const double value = middle(low, high);
      at(value);
      consider(low, value);
      consider(value, high);
    }
  }

  /// From the side of `kept`, to the last value that has its lead.
  void bisect(double kept, double other) {
    const Lead lead = at(kept).lead;
    while (true) {
      const auto [low, high] = std::minmax({kept, other});
      const double value = middle(low, high);
      if (!known(value) || width(low, high) <= kSharp) return;
      (at(value).lead == lead ? kept : other) = value;
    }
  }

  void sharpen() {
    const std::vector<Stretch> rough = stretches();
    std::vector<std::tuple<double, double, double>> edges;
    for (std::size_t i = 1; i < rough.size(); ++i) {
      const Stretch& left = rough[i - 1];
      const Stretch& right = rough[i];
      const auto [below, above] = std::pair(width(left.from, left.to), width(right.from, right.to));
      edges.emplace_back(std::max(below, above), below > above ? left.to : right.from,
                         below > above ? right.from : left.to);
    }
    std::sort(edges.begin(), edges.end(), std::greater<>());
    edges.resize(std::min(edges.size(), contest_.sharp_edges));
    for (const auto& [length, kept, other] : edges) bisect(kept, other);
  }

  [[nodiscard]] std::vector<Stretch> stretches() const {
    std::vector<Stretch> found;
    for (const auto& [value, sample] : samples_) {
      if (found.empty() || found.back().lead != sample.lead) found.push_back({value, value, sample.lead});
      found.back().to = value;
    }
    return found;
  }

  Editor editor_;
  const Workspace& workspace_;
  const Contest& contest_;
  const Field& field_;
  std::array<std::optional<Side>, 2> unmoved_;
  std::map<double, Sample> samples_;
};

}  // namespace

double distance(double a, double b) { return a > 0 && b > 0 ? std::abs(std::log(a / b)) : std::abs(a - b); }

std::vector<Stretch> find_stretches(const Scenario& scenario, const Workspace& workspace, const Contest& contest) {
  return Search(scenario, workspace, contest).run();
}

}  // namespace flopcost
