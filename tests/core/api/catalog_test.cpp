#include "support/catalog.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

constexpr std::string_view kListed = R"("usd_per_node_hour": null)";

double list_price(std::string_view name) {
  for (const Instance& instance : test_catalog().instances) {
    for (const Offer& offer : instance.offers) {
      if (instance.name == name && offer.region == "us-east-1" && offer.purchase == Purchase::on_demand)
        return offer.usd_per_node_hour;
    }
  }
  return kUnknown;
}

TEST(ListPrices, ComeFromTheCatalogueWithTheirSource) {
  for (const char* name : {"p5.48xlarge", "trn1n.32xlarge"}) {
    const Doc bill =
        price(run(R"("hours": 1)"), rented("a", kListed).with("instance", Doc::string(name)).with("nodes", 1));
    EXPECT_CLOSE(bill.number("total_usd"), list_price(name));
    EXPECT_TRUE(bill.has("lines.compute.source") && bill.has("lines.compute.as_of"));
    EXPECT_NE(bill.text("lines.compute.origin"), "yours");
  }
}

constexpr std::string_view kOwnEntries = R"("catalog": {
    "accelerators": [{"id": "x1", "name": "X1", "family": "hopper", "bf16_tflops": 500, "memory_gb": 96,
                      "memory_gb_per_s": 3000, "scaleup_gb_per_s": 300, "scaleup_domain": 8, "per_node": 8}],
    "figures": [{"id": "server/x1/price", "value": 120000}],
    "instances": [{"provider": "Acme", "name": "x1.big", "accelerator": "x1", "accelerators": 8, "offers": [
        {"purchase": "capacity_block", "usd_per_node_hour": 20, "source": "Acme's quote"},
        {"purchase": "spot", "usd_per_node_hour": 1, "floor": true},
        {"purchase": "commitment", "term_months": 12, "usd_per_node_hour": 14, "flexible": true},
        {"purchase": "commitment", "term_months": 12, "usd_per_node_hour": 15}]}]})";

Doc acme(std::string_view purchase) {
  return Doc::object(R"("kind": "cloud", "instance": "x1.big", "nodes": 1)")
      .with("id", Doc::string(purchase))
      .with("purchase", Doc::string(purchase));
}

TEST(ListPrices, NoPriceIsNotFreeAndAFloorNeverWins) {
  const Doc result =
      evaluate(bare(run(R"("hours": 24)"), {acme("on_demand"), acme("spot"), acme("capacity_block")}, kOwnEntries));
  EXPECT_EQ(result.text("options.on_demand.status"), "incomplete");
  EXPECT_EQ(result.text("options.on_demand.missing"), "options.on_demand.usd_per_node_hour");
  EXPECT_TRUE(result.flag("options.spot.conditional"));
  EXPECT_EQ(result.text("cheapest"), "capacity_block");
}

TEST(OwnEntries, PriceTheUsersChipServerAndQuotes) {
  const Doc workload = capacity(R"("accelerator": "x1")");
  const Doc quote = price(workload, acme("commitment"), kOwnEntries);
  // Of two plans for one term, the one that is not flexible.
  EXPECT_CLOSE(quote.number("total_usd"), 8760 * 15);
  EXPECT_EQ(quote.text("lines.compute.origin"), "yours");
  EXPECT_CLOSE(price(workload, acme("commitment").with(R"("flexible": true)"), kOwnEntries).number("total_usd"),
               8760 * 14);
  EXPECT_CLOSE(
      price(workload, owned("a", R"("accelerator": "x1", "usd_per_node": null)"), kOwnEntries).number("total_usd"),
      40'000);
}

TEST(OwnEntries, ReplaceAListPriceOnlyForTheirScenario) {
  const Doc listed = rented("a", kListed).with("nodes", 1);
  EXPECT_CLOSE(price(run(), listed, R"("catalog": {"instances": [{"provider": "AWS", "name": "p5.48xlarge",
      "accelerator": "h100", "accelerators": 8, "offers": [{"region": "us-east-1", "usd_per_node_hour": 7}]}]})")
                   .number("total_usd"),
               700);
  EXPECT_CLOSE(price(run(), listed).number("total_usd"), 100 * list_price("p5.48xlarge"));
}

TEST(Rank, ListsEveryOfferOnceWithThePricedOnesFirstAndInOrder) {
  const Doc scenario = typical(training(R"("deadline_days": 60)"), {});
  const Doc ranking = ask("rank", scenario, R"("brief": true)");
  const std::vector<Doc> offers = ranking.items("options");
  std::size_t listed = 0;
  for (const Instance& instance : test_catalog().instances) listed += instance.offers.size();
  std::set<std::string> ids;
  std::vector<double> costs;
  for (const Doc& offer : offers) {
    ids.insert(offer.text("id"));
    costs.push_back(offer.text("status") == "ok" ? offer.number("present_usd") : kUnlimited);
  }
  ASSERT_EQ(offers.size(), listed);
  EXPECT_EQ(ids.size(), listed);
  EXPECT_TRUE(std::is_sorted(costs.begin(), costs.end()));
  EXPECT_LT(costs[50], kUnlimited);
  const auto dependable =
      std::find_if(offers.begin(), offers.end(), [](const Doc& offer) { return !offer.flag("conditional"); });
  EXPECT_EQ(ranking.text("cheapest"), dependable->text("id"));

  // An offer that is added to the scenario costs what the ranking said.
  for (std::size_t i = 0; i < listed && costs[i] < kUnlimited; i += 40) {
    const Doc added = scenario.with("options", Doc::list({offers[i]["spec"].with(R"("id": "a")")}));
    EXPECT_CLOSE(evaluate(added).number("options.a.present_usd"), costs[i]) << offers[i].text("id");
  }
}

/// The catalogue after everything in it has changed.
Catalog moved_catalog() {
  Catalog catalog = test_catalog();
  std::erase_if(catalog.instances, [](const Instance& instance) { return instance.name == "trn1n.32xlarge"; });
  for (Instance& instance : catalog.instances) {
    instance.network_gbps /= 2;
    for (Offer& offer : instance.offers) offer.usd_per_node_hour *= 0.6;
  }
  for (auto& [id, figure] : catalog.figures) {
    for (double* number : {&figure.value, &figure.low, &figure.high}) *number *= 0.9;
    for (Step& step : figure.steps) step.value *= 0.9;
  }
  for (Chip& chip : catalog.chips) {
    chip.bf16_tflops *= 1.2;
    chip.memory_gb_per_s *= 1.2;
  }
  for (Model& model : catalog.models) model.architecture.vocab *= 2;
  return catalog;
}

std::vector<Doc> scenarios_on_list_prices() {
  const Doc rent = rented("rent", kListed);
  const Doc own = Doc::object(R"("id": "own", "kind": "owned", "accelerator": "h100")");
  const std::vector<Doc> options{rent,
                                 rent.with(R"("id": "spot", "purchase": "spot", "region": null)"),
                                 block("block", kListed),
                                 committed("commit", kListed),
                                 rent.with(R"("id": "trn", "instance": "trn1n.32xlarge")"),
                                 own,
                                 hybrid("mix", own, rent)};
  return {typical(training(R"("model": "llama3-8b", "deadline_days": 60)"), options),
          typical(three_levels(R"("months": 36)"), options), typical(inference(R"("months": 12)"), options)};
}

TEST(Pin, KeepsEveryTotalAndRangeAfterTheCatalogueHasMoved) {
  Engine later(moved_catalog());
  const Doc draws = Doc::object(R"("draws": 50)");
  for (const Doc& scenario : scenarios_on_list_prices()) {
    const Doc link = ask("pin", scenario);
    const Doc reopened = ask(later, "evaluate", link);
    for (const Doc& sent : evaluate(scenario).items("options")) {
      for (const char* key : {"total_usd", "present_usd", "nodes", "low_usd", "high_usd"})
        EXPECT_CLOSE(reopened["options"][sent.text("id")].number(key), sent.number(key)) << sent.text("id") << key;
    }
    EXPECT_EQ(ask(later, "simulate", link, draws).dump(), ask("simulate", scenario, draws).dump());
    EXPECT_EQ(reopened.text("options.rent.lines.compute.origin"), "pinned");
    // Passing the link on changes nothing in it.
    EXPECT_EQ(ask(later, "pin", link).dump(), link.dump());
  }
}

TEST(Pin, IgnoresAFigureThatWasAddedLater) {
  Catalog earlier = test_catalog();
  earlier.figures.erase("server/h100/busy_kw");
  Engine sender(std::move(earlier));
  const Doc scenario = typical(capacity(), {owned("a", R"("lead_months": 0)")});
  const double sent = ask(sender, "evaluate", scenario).number("options.a.total_usd");
  EXPECT_NE(evaluate(scenario).number("options.a.total_usd"), sent);
  EXPECT_CLOSE(evaluate(ask(sender, "pin", scenario)).number("options.a.total_usd"), sent);
}

TEST(Pin, RemovingItReprices) {
  Engine later(moved_catalog());
  const Doc link = ask("pin", bare(run(), {rented("a", kListed).with("nodes", 1)}));
  EXPECT_CLOSE(ask(later, "evaluate", link.with(R"("pinned": null)")).number("options.a.total_usd"),
               100 * 0.6 * list_price("p5.48xlarge"));
}

TEST(Catalog, AnOwnFigureCannotMakeAScaledDefaultNegative) {
  const Doc scenario = typical(run(), {rented("a", R"("nodes": 2)")},
                               R"("catalog": {"figures": [{"id": "assumed/disk_gb_per_node", "value": -500}]})");
  EXPECT_EQ(ask_text("evaluate", scenario.dump()).text("errors.0.path"), "options.a.disk_gb_per_node");
}

TEST(Pin, KeepsEverySourceWhileNothingHasMoved) {
  for (const Doc& scenario : scenarios_on_list_prices()) {
    const Doc reopened = evaluate(ask("pin", scenario));
    for (const Doc& sent : evaluate(scenario).items("options"))
      EXPECT_EQ(reopened["options"][sent.text("id")].text("lines"), sent.text("lines"));
  }
}

TEST(Pin, CarriesTheUsersEntriesInUseAndASeriesAsLevels) {
  const Doc workload = capacity(R"("accelerator": "x1", "accelerators": null, "demand_series": [8, 0, 8, 4])");
  const Doc link = ask("pin", bare(workload, {acme("capacity_block")}, kOwnEntries));
  EXPECT_FALSE(link.has("workload.demand_series"));
  EXPECT_EQ(link.number("workload.demand.0.share"), 0.5);
  EXPECT_EQ(link.items("catalog.instances.0.offers").size(), 1U);
  const Doc bill = evaluate(link)["options.0"];
  // A year is booked as 53 weeks.
  EXPECT_CLOSE(bill.number("total_usd"), 53 * 168 * 20);
  EXPECT_EQ(bill.text("lines.compute.source"), "Acme's quote");
}

}  // namespace
}  // namespace flopcost::test
