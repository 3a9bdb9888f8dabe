#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc nodes_for_three_years(int nodes) { return capacity(R"("months": 36)").with("accelerators", 8 * nodes); }
Doc typical_bill(const Doc& workload, const Doc& option, std::string_view members = "") {
  return evaluate(typical(workload, {option.with("lead_months", 0)}, members))["options.0"];
}

TEST(OwnedHardware, AYearOf24NodesRentedAndBought) {
  const Doc result = evaluate(
      bare(capacity(R"("accelerator": "a100-40", "accelerators": 192)"),
           {rented("rent", R"("instance": "p4d.24xlarge", "usd_per_node_hour": 30, "other_usd_per_year": 72000)"),
            owned("own", R"("accelerator": "a100-40", "usd_per_node": 50000, "life_months": 12, "one_time_usd": 54000,
                       "other_usd_per_year": 304680)")}));
  EXPECT_CLOSE(result.number("options.rent.total_usd"), 24 * 8760 * 30 + 72'000);
  EXPECT_CLOSE(result.number("options.own.total_usd"), 24 * 50'000 + 54'000 + 304'680);
}

TEST(OwnedHardware, KeepsItsRemainingValueOrIsBoughtAgain) {
  EXPECT_CLOSE(price(nodes_for_three_years(1), owned("a", R"("life_months": 60)")).number("total_usd"),
               300'000 * 36 / 60.0);
  const Doc twice = price(nodes_for_three_years(1), owned("a", R"("life_months": 24, "resale_share": 0.2)"));
  EXPECT_CLOSE(twice.number("cash_flow_usd.24"), 300'000 - 60'000);
  // Half way down the line from 100% to 20%.
  EXPECT_CLOSE(twice.number("cash_flow_usd.36"), -0.6 * 300'000);
  EXPECT_CLOSE(price(nodes_for_three_years(1), owned("a", R"("life_months": 24)")).number("total_usd"), 1.5 * 300'000);
}

TEST(OwnedHardware, FollowsAResaleCurve) {
  const Doc curved = owned("a", R"("resale_curve": [{"month": 12, "share": 0.5}, {"month": 24, "share": 0.3}])");
  for (const auto& [months, kept] : {std::pair{6, 0.75}, {12, 0.5}, {18, 0.4}, {36, 0.3}})
    EXPECT_CLOSE(line(price(capacity().with("months", months), curved), "resale"), -kept * 300'000) << months;
}

TEST(OwnedHardware, TypicallyLosesValueAsOnTheUsedMarket) {
  constexpr std::string_view kMarket =
      R"("catalog": {"figures": [{"id": "server/any/resale", "steps": [[0, 1], [12, 0.6], [36, 0.3]]}]})";
  const Doc server = owned("a", R"("storage_usd_per_node": 0)");
  EXPECT_CLOSE(line(typical_bill(capacity(), server, kMarket), "resale"), -0.6 * 300'000);
  EXPECT_CLOSE(line(typical_bill(nodes_for_three_years(1), server, kMarket), "resale"), -0.3 * 300'000);
  // A stated share is reached in a straight line.
  EXPECT_CLOSE(line(typical_bill(capacity(), server.with("resale_share", 0.4), kMarket), "resale"), -0.8 * 300'000);
}

TEST(OwnedHardware, FabricAndStorageAreSupportedButFetchNothing) {
  const Doc bill = price(nodes_for_three_years(2), owned("a", R"("fabric_usd_per_node": 40000, "resale_share": 0.1,
      "storage_usd_per_node": 20000, "install_usd_per_node": 1500, "install_usd": 7000, "support_share_per_year": 0.05,
      "downtime_share": 0.02, "security_usd_per_node_year": 900)"));
  EXPECT_CLOSE(line(bill, "resale"), -2 * 30'000);
  EXPECT_CLOSE(line(bill, "hardware_support"), 2 * 360'000 * 0.05 * 3);
  EXPECT_CLOSE(line(bill, "repair_cover"), 2 * 360'000 * 0.02);
  EXPECT_CLOSE(line(bill, "security"), 2 * 900 * 3);
  EXPECT_CLOSE(bill.number("upfront_usd"), 2 * 361'500 + 7000);
  EXPECT_CLOSE(bill.number("capital_usd"), 2 * 361'500 + 7000 - 60'000);
  EXPECT_CLOSE(bill.number("operating_usd"), 108'000 + 14'400 + 5400);
}

TEST(OwnedHardware, FabricCostsMoreForEachNodeOfALargerCluster) {
  constexpr std::string_view kSteps =
      R"("catalog": {"figures": [{"id": "server/any/fabric", "steps": [[1, 0], [2, 5000], [65, 30000]]}]})";
  for (const auto& [nodes, usd] : {std::pair{1, 0}, {2, 5000}, {64, 5000}, {65, 30'000}})
    EXPECT_CLOSE(line(typical_bill(nodes_for_three_years(nodes), owned("a"), kSteps), "fabric"), nodes * usd) << nodes;
}

TEST(OwnedUpkeep, StaffGrowInQuartersOfAPost) {
  const Doc option = owned("a", R"("accelerators_per_engineer": 160, "usd_per_engineer_year": 100000)");
  for (const auto& [nodes, staff] : {std::pair{1, 0.25}, {5, 0.25}, {6, 0.5}, {21, 1.25}})
    EXPECT_CLOSE(line(typical_bill(nodes_for_three_years(nodes), option), "staff"), staff * 3 * 100'000) << nodes;
  EXPECT_CLOSE(line(price(nodes_for_three_years(1), option.with("staff", 2)), "staff"), 2 * 3 * 100'000);
}

Doc powered(std::string_view members = "") {
  return owned("a", R"("usd_per_node": 100000, "life_months": 12, "rated_kw": 12, "node_kw": 10, "idle_node_kw": 2,
                       "pue": 1.4, "usd_per_kwh": 0.12, "grams_co2e_per_kwh": 500)")
      .with(members);
}
Doc part_time() { return capacity(R"("utilization": 0.55)"); }
constexpr double kServerKwh = (0.55 * 10 + 0.45 * 2) * 8760;

TEST(OwnedSite, IdleHardwareStillDrawsPower) {
  const Doc bill = price(part_time(), powered());
  EXPECT_CLOSE(bill.number("total_usd"), 100'000 + kServerKwh * 1.4 * 0.12);
  EXPECT_CLOSE(line(bill, "cooling"), kServerKwh * 0.4 * 0.12);
  EXPECT_CLOSE(bill.number("energy_kwh"), kServerKwh * 1.4);
  EXPECT_CLOSE(bill.number("co2e_kg"), kServerKwh * 1.4 * 0.5);
}

TEST(OwnedSite, RentIsForRatedPowerAndCoolingIsNeverCountedTwice) {
  const Doc metered = powered(R"("rent_usd_per_kw_month": 200)");
  constexpr double kRent = 12 * 200 * 12;
  EXPECT_CLOSE(price(part_time(), metered).number("total_usd"), 100'000 + kRent + kServerKwh * 1.4 * 0.12);
  EXPECT_CLOSE(price(part_time(), metered.with(R"("site": "colocation_all_in")")).number("total_usd"), 100'000 + kRent);
}

TEST(OwnedSite, AnOwnRoomIsBuiltInPlaceOfRentAndOutlastsTheServers) {
  const Doc bill = price(part_time(), powered(R"("site": "own_room", "rent_usd_per_kw_month": 200,
                                                 "buildout_usd_per_kw": 5000, "buildout_life_months": 120)"));
  EXPECT_CLOSE(bill.number("upfront_usd"), 100'000 + 12 * 5000);
  EXPECT_CLOSE(bill.number("total_usd"), 100'000 + 12 * 5000 / 10.0 + kServerKwh * 1.4 * 0.12);
}

TEST(OwnedSite, APowerLimitCapsTheFleetAndTheBaseOfAHybrid) {
  const Doc capped = owned("own", R"("rated_kw": 10, "site_kw_limit": 40)");
  EXPECT_EQ(price(nodes_for_three_years(4), capped).text("status"), "ok");
  const Doc result = evaluate(bare(nodes_for_three_years(5), {capped, hybrid("mix", capped, rented(""))}));
  EXPECT_EQ(result.text("options.own.status"), "infeasible");
  EXPECT_TRUE(mentions(result.text("options.own.reason"), "50 kW"));
  EXPECT_CLOSE(result.number("options.mix.total_usd"), 4 * 300'000 + 3 * 8760 * 40);
}

TEST(OwnedHardware, DemandIsRentedUntilItArrives) {
  const Doc bill = price(capacity(R"("accelerators": 64, "utilization": 0.5, "months": 42)"), owned("a", R"(
      "lead_months": 6, "bridge_usd_per_node_hour": 50, "licence_usd_per_accelerator_year": 4500)"));
  EXPECT_CLOSE(bill.number("cash_flow_usd.0"), 8 * 300'000);
  EXPECT_CLOSE(bill.number("cash_flow_usd.6"), 8 * 0.5 * 730 * 50);
  EXPECT_CLOSE(bill.number("cash_flow_usd.7"), 64 * 4500 / 12.0);
  EXPECT_CLOSE(bill.number("total_usd"), 8 * 300'000 + 8 * 0.5 * 6 * 730 * 50 + 64 * 4500 * 3);
}

TEST(OwnedHardware, ArrivingAnInstantBeforeAYearEndsStillPaysForLaterYears) {
  const Doc server = owned("a", R"("bridge_usd_per_node_hour": 50, "node_kw": 10, "usd_per_kwh": 0.1)");
  const Doc bill = price(capacity(R"("months": 36)"), server.with("lead_months", 12 - 1e-10));
  EXPECT_CLOSE(bill.number("total_usd"), 300'000 * 2 / 3.0 + 8760 * 50 + 2 * 8760 * 10 * 0.1);
}

TEST(OwnedHardware, MovingTheDataIsPaidOnceAtTheStart) {
  const Doc bill =
      price(nodes_for_three_years(1), owned("a", R"("data_move_gb": 50000, "data_move_usd_per_gb": 0.04)"));
  EXPECT_CLOSE(bill.number("cash_flow_usd.0"), 302'000);
  EXPECT_CLOSE(bill.number("total_usd"), 302'000);
}

TEST(OwnedJob, PaysItsShareOfTheLifetimeCost) {
  const Doc job = run(R"("hours": 1000)");
  const Doc fleet = owned("a", R"("nodes": 4, "utilization": 0.7)");
  EXPECT_CLOSE(price(job, fleet).number("total_usd"), 4 * 300'000 * 1000 / (26'280 * 0.7));
  EXPECT_CLOSE(price(job, fleet).number("committed_usd"), 4 * 300'000);
  const Doc resold =
      fleet.with(R"("utilization": 0.5, "resale_share": 0.2, "other_usd_per_year": 40000, "one_time_usd": 9000)");
  EXPECT_CLOSE(price(job, resold).number("total_usd"), (4 * 240'000 + 3 * 40'000) * 1000 / (26'280 * 0.5) + 9000);
}

TEST(OwnedJob, CarriesThePowerOfItsShareOfIdleTime) {
  // 100 busy hours at a utilisation of a quarter bring 300 idle ones.
  EXPECT_CLOSE(line(price(run(), powered(R"("nodes": 1, "utilization": 0.25)")), "electricity"),
               (100 * 10 + 300 * 2) * 0.12);
}

TEST(AlreadyOwned, OneMoreJobCostsOnlyItsExtraPower) {
  const Doc result = evaluate(typical(run(), {powered(R"("nodes": 2, "already_owned": true, "setup_hours": 0,
                                                         "interruptions_per_node_day": 0)"),
                                              rented("cloud", R"("nodes": 2)")}));
  EXPECT_CLOSE(result.number("options.a.total_usd"), 2 * 100 * (10 - 2) * 1.4 * 0.12);
  EXPECT_EQ(result.text("cheapest"), "a");
}

TEST(AlreadyOwned, StandingWorkPaysForNoHardwareUntilItIsReplaced) {
  const Doc have = owned("a", R"("nodes": 1, "already_owned": true, "life_months": 24, "other_usd_per_year": 1000)");
  EXPECT_CLOSE(price(capacity(), have).number("total_usd"), 1000);
  EXPECT_CLOSE(price(nodes_for_three_years(1), have).number("total_usd"), 3000 + 300'000 / 2.0);
}

}  // namespace
}  // namespace flopcost::test
