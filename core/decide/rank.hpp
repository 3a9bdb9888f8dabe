#pragma once

#include <functional>
#include <vector>

#include "decide/caveats.hpp"
#include "decide/decision.hpp"

namespace flopcost {

/// What a buyer should weigh before counting on an offer, and how it stands to the scenario's own options.
struct OfferFacts {
  Caveats caveats;
  /// Several machines with no fast network between them, which are no cluster however many there are.
  bool unlinked = false;
  /// The option that rents this very offer, or -1.
  int compared_as = -1;
};

struct Ranking {
  /// In the catalogue's order. Their reasons keep no source.
  std::vector<Outcome> outcomes;
  /// The cheapest dependable offer, outside the comparison, that does the winner's work for much less; or -1.
  int better_offer = -1;
  double saving = kUnknown;
};

using OfferVisit = std::function<void(const Option&, const Outcome&, const OfferFacts&)>;

/// Sizes and prices every offer in the catalogue for a resolved scenario's workload, showing each to `visit`.
Ranking rank_offers(const Scenario& scenario, const Workspace& workspace, const OfferVisit& visit);

}  // namespace flopcost
