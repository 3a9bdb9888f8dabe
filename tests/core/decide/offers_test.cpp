#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

TEST(BetterOffer, IsTheCheapestFirmOfferOutsideTheComparisonIfItSavesEnough) {
  const auto ranking = [](double usd) {
    const Doc scenario = bare(capacity(), {rented("a", R"("usd_per_node_hour": 0.01)")}, R"("catalog": {"instances": [
        {"provider": "Acme", "name": "big", "accelerator": "h100", "accelerators": 8, "offers": [
           {"usd_per_node_hour": 1}, {"purchase": "spot", "usd_per_node_hour": 0.001},
           {"marketplace": true, "usd_per_node_hour": 0.002}]}]})");
    return ask("rank", scenario.with("catalog.instances.0.offers.0.usd_per_node_hour", usd), R"("brief": true)");
  };
  const Doc found = ranking(0.008);
  EXPECT_EQ(found.texts("options.0.caveats"), std::vector<std::string>{"spot"});
  EXPECT_EQ(found.texts("options.1.caveats"), std::vector<std::string>{"marketplace"});
  EXPECT_EQ(found.text("better_offer.id"), found.text("options.2.id"));
  EXPECT_CLOSE(found.number("better_offer.saving"), 0.2);
  EXPECT_FALSE(ranking(0.009).has("better_offer"));
}

TEST(BetterOffer, AnOfferInTheComparisonIsMarked) {
  std::vector<std::string> marked;
  for (const Doc& offer :
       ask("rank", bare(capacity(), {rented("a", R"("usd_per_node_hour": null)")})).items("options")) {
    if (offer.text("compared_as") == "a")
      marked.push_back(offer.text("instance") + offer.text("region") + offer.text("purchase"));
  }
  EXPECT_EQ(marked, std::vector<std::string>{"p5.48xlargeus-east-1on_demand"});
}

TEST(Repeat, TurnsAJobIntoDemandOnAsManyFleetsAsItsRunsNeed) {
  // 4 nodes of 8 at 1,000 tokens a second take 876 hours, a tenth of a year.
  const Doc job = bare(training(R"("model": "llama3-8b")").with("tokens", 32 * 1000 * 3600.0 * 876),
                       {rented("a", R"("nodes": 4, "tokens_per_s_per_accelerator": 1000)"), owned("b")});
  const Doc few = ask("repeat", job, R"("option": "a", "runs_per_year": 4)");
  EXPECT_EQ(few.text("workload.kind"), "capacity");
  EXPECT_EQ(few.number("workload.accelerators"), 32);
  EXPECT_CLOSE(few.number("workload.utilization"), 0.4);
  EXPECT_EQ(few.number("options.b.usd_per_node"), 300'000);
  for (const Doc& option : evaluate(few).items("options")) EXPECT_EQ(option.text("status"), "ok");
  const Doc many = ask("repeat", job, R"("option": "a", "runs_per_year": 15)");
  EXPECT_EQ(many.number("workload.accelerators"), 64);
  EXPECT_CLOSE(many.number("workload.utilization"), 0.75);
  EXPECT_EQ(ask_text("repeat", job.dump(), R"({"option": "c", "runs_per_year": 4})").text("errors.0.path"), "option");
}

}  // namespace
}  // namespace flopcost::test
