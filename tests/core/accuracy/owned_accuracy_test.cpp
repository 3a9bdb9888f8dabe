#include <map>

#include "accuracy/bundled.hpp"
#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

double all_in_rate(const Doc& workload, const Doc& option) {
  static Engine engine(bundled());
  return ask(engine, "evaluate", typical(workload, {option.with("lead_months", 0)}))
      .number("options.0.rates.all_in_usd");
}

// The analyst's range runs from a hyperscaler's cost to a smaller cloud's. docs/method.md explains the two buyers.
TEST(OwnedCrossCheck, ASmallBuyerPaysMoreThanTheAnalystsRangeAndALargeOperatorNearItsLowEnd) {
  // The analyst's model is older than the catalogue's server prices, so it is compared at those that came before it.
  const std::map<std::string, double> servers{{"h100", 255e3}, {"h200", 313e3}, {"b200", 450e3}, {"mi300x", 250e3}};
  for (const auto& [chip, usd] : servers) {
    const Figure& published = bundled().figures.at("cross_check/" + chip + "/usd_per_hour");
    const Doc fleet = capacity(R"("accelerators": 512)").with("accelerator", Doc::string(chip));
    const Doc small = listed_server("a").with("accelerator", Doc::string(chip)).with("usd_per_node", usd);
    const Doc large = small.with(R"("life_months": 60, "usd_per_kwh": 0.07, "pue": 1.2, "rent_usd_per_kw_month": 130,
                                    "support_share_per_year": 0.03, "accelerators_per_engineer": 2000)");
    const double retail = all_in_rate(fleet.with("months", 48), small);
    EXPECT_GT(retail, published.high) << chip;
    EXPECT_LT(retail, 1.5 * published.high) << chip;
    EXPECT_CLOSE(all_in_rate(fleet.with("months", 60), large), published.low, 0.1) << chip;
  }
}

}  // namespace
}  // namespace flopcost::test
