#include "explore/hinges.hpp"

#include <algorithm>
#include <cmath>

#include "decide/caveats.hpp"
#include "decide/chosen.hpp"
#include "decide/decision.hpp"
#include "plan/demand.hpp"
#include "scenario/linked.hpp"

namespace flopcost {
namespace {

/// How far an old price may have risen, where its own range says no more.
constexpr double kOldPriceRise = 0.25;

class HingeSearch {
 public:
  HingeSearch(const Scenario& scenario, const Workspace& workspace, std::span<const Outcome> outcomes,
              std::size_t winner)
      : scenario_(scenario), workspace_(workspace), outcomes_(outcomes), winner_(winner) {}

  std::vector<Hinge> run() {
    const Option& winner = scenario_.options[winner_];
    for (const Source& source : winner.sources()) {
      if (outcomes_[winner_].fleet.nodes_of(winner, source) == 0) continue;
      if (source.is<Owned>()) try_no_resale();
      if (has_old_price(source, workspace_.catalog)) try_dearer(source);
      if (source.is<Block>()) try_repriced_blocks(source);
    }
    const Number& rents = scenario_.finance.rent_change_per_year;
    for (const double change : {rents.low, rents.high}) {
      if (known(change))
        test({Hinge::Kind::repricing, {{{find_field(Scope::finance, "rent_change_per_year")}, change}}, change});
    }
    return found_;
  }

 private:
  template <class Visit>
  void each_source(Visit visit) const {
    for (std::size_t i = 0; i < scenario_.options.size(); ++i) {
      for (const Source& source : scenario_.options[i].sources())
        visit(source, [&](std::string_view key) { return source_input(scenario_, i, source, key); });
    }
  }

  void test(Hinge hinge) {
    Editor editor(scenario_, workspace_.catalog);
    for (const auto& [input, value] : hinge.edits) editor.set(input, value);
    const Scenario* changed = hinge.edits.empty() ? nullptr : editor.scenario();
    if (changed == nullptr) return;
    const std::vector<Outcome> outcomes = evaluate(*changed, workspace_);
    const Decision decision = decide(changed->options, outcomes, objective_of(*changed));
    if (decision.winner < 0 || decision.order[0] == winner_) return;
    hinge.option = winner_;
    hinge.winner = decision.order[0];
    hinge.present = outcomes[hinge.winner].cost.present;
    found_.push_back(std::move(hinge));
  }

  /// Hardware that would outlast the work is worn out by its end instead, so that nothing is credited for it.
  void try_no_resale() {
    Hinge hinge{Hinge::Kind::resale};
    each_source([&](const Source& source, auto input) {
      if (!source.is<Owned>() || !source.as<Owned>()->resale_share.applies) return;
      const Owned& owned = *source.as<Owned>();
      hinge.edits.emplace_back(input("resale_share"), 0);
      if (!scenario_.workload.is<Ongoing>()) return;
      const Months in_use = demand_of(scenario_.workload).end - owned.lead_months.or_else(Months(0));
      if (in_use < owned.life_months) hinge.edits.emplace_back(input("life_months"), std::max(1.0, in_use.value()));
    });
    test(std::move(hinge));
  }

  void raise_price(const Address& price, double share, Hinge& hinge) const {
    hinge.edits.emplace_back(price, snap(*price.field, effective_value(scenario_, price, outcomes_) * (1 + share)));
  }

  void try_dearer(const Source& source) {
    const Address price = source_input(scenario_, winner_, source, main_price_key(source));
    const Input& now = main_price(source);
    Hinge hinge{.kind = Hinge::Kind::old_price,
                .share = std::max(kOldPriceRise, known_or(now.high / now.value - 1, 0))};
    raise_price(price, hinge.share, hinge);
    for (const Address& copy : linked_to(scenario_, price)) raise_price(copy, hinge.share, hinge);
    test(std::move(hinge));
  }

  /// All the provider's listed blocks move together.
  void try_repriced_blocks(const Source& source) {
    const Figures figures(workspace_.catalog.figures);
    const Context context{workspace_.catalog, figures, {scenario_, scenario_.options[winner_], source}};
    Hinge hinge{.kind = Hinge::Kind::repricing, .share = input_from(context.own_service("block_repricing"))};
    if (!known(hinge.share) || main_price(source).stated) return;
    each_source([&](const Source& other, auto input) {
      const bool same_seller =
          other.is<Block>() && other.as<Rental>()->provider.value == source.as<Rental>()->provider.value;
      if (same_seller && known(main_price(other)) && !main_price(other).stated)
        raise_price(input("usd_per_node_hour"), hinge.share, hinge);
    });
    test(std::move(hinge));
  }

  const Scenario& scenario_;
  const Workspace& workspace_;
  std::span<const Outcome> outcomes_;
  std::size_t winner_;
  std::vector<Hinge> found_;
};

}  // namespace

std::vector<Hinge> find_hinges(const Scenario& scenario, const Workspace& workspace,
                               std::span<const Outcome> outcomes) {
  const int winner = decide(scenario.options, outcomes, objective_of(scenario)).winner;
  if (winner < 0) return {};
  return HingeSearch(scenario, workspace, outcomes, static_cast<std::size_t>(winner)).run();
}

}  // namespace flopcost
