#include "cost/ledger.hpp"
#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

template <Unit Bought, Unit Priced>
concept Billable = requires(Ledger ledger) {
  ledger.add(LineKind{}, Quantity<Bought>{1}, Rate<Quantity<Priced>>{}, When{});
};
static_assert(Billable<Unit::kwh, Unit::kwh> && !Billable<Unit::kw, Unit::kwh>);
static_assert(Billable<Unit::gb, Unit::gb> && !Billable<Unit::gb, Unit::gb_month>);
static_assert(!Billable<Unit::node, Unit::node_hour> && !std::is_convertible_v<double, Rate<Nodes>>);

template <class A, class B>
concept Addable = requires(A a, B b) {
  a + b;
};
static_assert(Addable<Hours, Measure<Hours>> && !Addable<Hours, Measure<Months>> && !Addable<Kw, Kwh>);
static_assert(!Addable<Money, double> && !std::is_constructible_v<Kwh, Measure<Kw>>);

Doc one_node(std::string_view members = "") { return rented("a", R"("nodes": 1)").with(members); }
Doc month_long(std::string_view members = "") { return run(R"("hours": 730)").with(members); }

TEST(CloudCompute, BillsFractionsOfAnHour) {
  EXPECT_CLOSE(price(run(R"("hours": 0.25)"), rented("a", R"("nodes": 3)")).number("total_usd"), 3 * 0.25 * 40);
}

TEST(CloudCompute, AddsDisksCrossZoneTrafficAndUplift) {
  const Doc bill = price(run(R"("hours": 24)"), rented("a", R"("nodes": 8, "usd_per_node_hour": 98.32,
      "disk_gb_per_node": 2000, "disk_usd_per_gb_month": 0.08, "cross_zone_gb": 100000, "managed_uplift": 0.15)"));
  // Traffic pays a cent on leaving and a cent on arriving.
  EXPECT_CLOSE(bill.number("total_usd"), 8 * 24 * 98.32 * 1.15 + 8 * 2000 * 0.08 * 24 / 730 + 100'000 * 0.02);
}

TEST(CloudCompute, TheDearerHourCanFinishCheaper) {
  const Doc result = evaluate(
      bare(run(R"("hours": null, "steps": 100000)"),
           {rented("fast", R"("nodes": 1, "steps_per_second": 0.42, "usd_per_node_hour": 37.5)"),
            rented("slow",
                   R"("nodes": 1, "steps_per_second": 0.34, "usd_per_node_hour": 35, "instance": "p4d.24xlarge")")}));
  EXPECT_CLOSE(result.number("options.fast.total_usd"), 100'000 / 0.42 / 3600 * 37.5);
  EXPECT_CLOSE(result.number("options.slow.total_usd"), 100'000 / 0.34 / 3600 * 35);
  EXPECT_EQ(result.text("cheapest"), "fast");
}

TEST(CloudCompute, DiscountAndUpliftTouchOnlyComputeAndContingencyTouchesAll) {
  const Doc bill = price(run(), one_node(R"("discount_share": 0.25, "managed_uplift": 0.2, "contingency_share": 0.1,
                                            "cross_zone_gb": 5000, "one_time_usd": 300)"));
  EXPECT_CLOSE(line(bill, "discount"), -0.25 * 4000);
  EXPECT_CLOSE(line(bill, "managed_uplift"), 0.2 * 3000);
  EXPECT_CLOSE(line(bill, "contingency"), 0.1 * (3600 + 100 + 300));
  EXPECT_CLOSE(bill.number("total_usd"), 4400);
}

TEST(CloudCompute, SetUpAndPoorScalingAreBilledButAreNotUseful) {
  const Doc bill = price(run(), one_node(R"("setup_hours": 19, "scaling_efficiency": 0.8, "one_time_usd": 1440)"));
  EXPECT_CLOSE(bill.number("hours"), 100 / 0.8);
  EXPECT_CLOSE(bill.number("days"), (125 + 19) / 24.0);
  EXPECT_CLOSE(line(bill, "setup"), 19 * 40);
  EXPECT_CLOSE(bill.number("rates.sticker_usd"), 40 / 8.0);
  EXPECT_CLOSE(bill.number("rates.all_in_usd"), (144 * 40 + 1440) / (144 * 8.0));
  EXPECT_CLOSE(bill.number("rates.useful_usd"), (144 * 40 + 1440) / (100 * 8.0));
}

TEST(CloudCompute, LicencesAndYearlyCostsRunForTheHoursBilled) {
  const Doc bill = price(month_long(), rented("a", R"("nodes": 2, "licence_usd_per_accelerator_year": 4500,
                                                      "other_usd_per_year": 1200)"));
  EXPECT_CLOSE(line(bill, "licences"), 16 * 4500 / 12.0);
  EXPECT_CLOSE(line(bill, "other"), 100);
}

TEST(CapacityBlock, BooksWholeDaysThenWholeWeeks) {
  for (const auto& [hours, days] : {std::pair{1.0, 1},
                                    {24, 1},
                                    {24.01, 2},
                                    {100, 5},
                                    {14 * 24, 14},
                                    {14 * 24 + 1, 21},
                                    {21 * 24, 21},
                                    {57 * 24, 63}}) {
    const Doc bill = price(run().with("hours", hours), block("a", R"("nodes": 4, "usd_per_node_hour": 30)"),
                           R"("finance": {"discount_rate": 0.2})");
    EXPECT_EQ(bill.number("booked_days"), days) << hours;
    EXPECT_CLOSE(bill.number("total_usd"), 4 * 30 * 24 * days);
    // Paid in advance, so not discounted.
    EXPECT_CLOSE(bill.number("present_usd"), 4 * 30 * 24 * days);
    EXPECT_CLOSE(bill.number("upfront_usd"), 4 * 30 * 24 * days);
  }
}

TEST(CapacityBlock, StandingDemandPaysForThePeakUsedOrNot) {
  // 365 days are two blocks of 182 and one of a day.
  EXPECT_CLOSE(price(capacity(R"("utilization": 0.1)"), block("a")).number("total_usd"), 365 * 24 * 40);
  // A month of 30.4 days takes five weeks.
  EXPECT_CLOSE(price(capacity(R"("months": 1)"), block("a")).number("total_usd"), 35 * 24 * 40);
}

TEST(CapacityBlock, SaysWhereOneBlockIsNotEnough) {
  EXPECT_TRUE(mentions(price(run(), block("a", R"("nodes": 65)")).text("notes"), "64"));
  EXPECT_FALSE(mentions(price(run(), block("a", R"("nodes": 63)")).text("notes"), "64"));
  EXPECT_TRUE(mentions(price(run(R"("hours": 4800)"), block("a", R"("nodes": 1)")).text("notes"), "182"));
  // One organisation gets at most 256 instances.
  EXPECT_EQ(price(capacity(R"("accelerators": 2048)"), block("a")).text("status"), "ok");
  EXPECT_EQ(price(capacity(R"("accelerators": 2049)"), block("a")).text("status"), "infeasible");
}

TEST(CloudCompute, AVolumeRateHoldsForTheWholeFleet) {
  constexpr std::string_view kQuote = R"("catalog": {"instances": [{"provider": "Acme", "name": "big",
      "accelerator": "h100", "accelerators": 8,
      "offers": [{"usd_per_node_hour": 30, "min_nodes": 2, "volume_rates": [[2, 30], [8, 25]]}]}]})";
  const Doc quoted = Doc::object(R"("id": "a", "kind": "cloud", "instance": "big")");
  EXPECT_EQ(price(run(), quoted.with("nodes", 1), kQuote).text("status"), "infeasible");
  EXPECT_CLOSE(price(run(), quoted.with("nodes", 7), kQuote).number("total_usd"), 7 * 100 * 30);
  EXPECT_CLOSE(price(run(), quoted.with("nodes", 8), kQuote).number("total_usd"), 8 * 100 * 25);
  EXPECT_CLOSE(price(run(), quoted.with(R"("nodes": 8, "usd_per_node_hour": 28)"), kQuote).number("total_usd"),
               8 * 100 * 28);
}

// With C = 2, R = 10 and D = 15 minutes, goodput is 0.4388 at one interruption in 45 minutes and 0.8244 at one in 315.
Doc spot(std::string_view members) {
  return rented("a", R"("purchase": "spot", "usd_per_node_hour": 12, "on_demand_usd_per_node_hour": 40,
                        "checkpoint_minutes": 2, "restart_minutes": 10, "wait_minutes": 15)")
      .with(members);
}

TEST(Spot, PaysForTheTimeThatInterruptionsTake) {
  const Doc bill = price(run(), spot(R"("nodes": 32, "interruptions_per_node_day": 1)"));
  EXPECT_NEAR(bill.number("goodput"), 0.4388, 0.5e-4);
  EXPECT_NEAR(bill.number("checkpoint_interval_minutes"), 12.12, 0.005);
  EXPECT_CLOSE(bill.number("hours"), 100 / 0.4388, 2e-4);
  EXPECT_CLOSE(line(bill, "compute"), 32 * 12 * 100);
  EXPECT_CLOSE(bill.number("total_usd"), 32 * 12 * 100 / 0.4388, 2e-4);
  EXPECT_NEAR(bill.number("spot.discount_needed"), 1 - 0.4388, 0.5e-4);
  EXPECT_CLOSE(bill.number("spot.discount"), 1 - 12 / 40.0);
}

TEST(Spot, TakesTheTimeBetweenInterruptionsOfTheWholeJob) {
  EXPECT_NEAR(price(run(), spot(R"("nodes": 500, "hours_between_interruptions": 5.25)")).number("goodput"), 0.8244,
              0.5e-4);
}

TEST(Spot, OnDemandNodesInTheFleetAreNotReclaimedButWaitForTheRest) {
  const Doc bill = price(run(), spot(R"("nodes": 40, "on_demand_share": 0.2, "interruptions_per_node_day": 1)"));
  EXPECT_CLOSE(line(bill, "on_demand"), 8 * 40 * 100 / 0.4388, 2e-4);
  EXPECT_CLOSE(bill.number("total_usd"), (8 * 40 + 32 * 12) * 100 / 0.4388, 2e-4);
}

TEST(Spot, InStandingWorkAnInterruptionStopsOnlyItsNode) {
  const Doc bill = price(capacity(R"("accelerators": 80)"), spot(R"("interruptions_per_node_day": 32)"));
  EXPECT_CLOSE(bill.number("total_usd"), 10 * 12 * 8760 / 0.4388, 2e-4);
}

// The tiers and bands below are AWS's published ones, in which a TB is 1,024 GB.

TEST(CloudServices, EgressIsTieredAboveAFreeAllowance) {
  const auto egress = [](double gb) { return line(price(month_long().with("egress_gb", gb), one_node()), "egress"); };
  EXPECT_EQ(egress(100), 0);
  EXPECT_CLOSE(egress(1100), 1000 * 0.09);
  EXPECT_CLOSE(egress(200 * 1024), (10 * 1024 - 100) * 0.09 + 1024 * (40 * 0.085 + 100 * 0.07 + 50 * 0.05));
  EXPECT_CLOSE(line(price(month_long(R"("egress_gb": 1100)"), one_node(R"("egress_usd_per_gb": 0.01)")), "egress"), 11);
}

TEST(CloudServices, TheEgressAllowanceStartsAfreshEachMonth) {
  // 1,000 GB in each of two months, and 500 in the half month after them.
  EXPECT_CLOSE(line(price(run(R"("hours": 1825, "egress_gb": 2500)"), one_node()), "egress"), (2 * 900 + 400) * 0.09);
  EXPECT_CLOSE(line(price(capacity(R"("months": 30, "egress_gb": 30000)"), rented("a")), "egress"), 30 * 900 * 0.09);
}

TEST(CloudServices, ObjectStorageIsTieredByWhatIsHeld) {
  const Doc bill =
      price(run(R"("hours": 365, "data_gb": 614400)"), one_node(R"("object_writes": 2e6, "object_reads": 5e7)"));
  EXPECT_CLOSE(line(bill, "object_storage"), 0.5 * 1024 * (50 * 0.023 + 450 * 0.022 + 100 * 0.021));
  EXPECT_CLOSE(line(bill, "object_writes"), 2000 * 0.005);
  EXPECT_CLOSE(line(bill, "object_reads"), 50'000 * 0.0004);
}

TEST(CloudServices, DisksFollowBusyNodesAndTheFileSystemFollowsThePeak) {
  const Doc bill = price(capacity(R"("accelerators": 32, "utilization": 0.25)"), rented("a", R"(
      "disk_gb_per_node": 1000, "disk_usd_per_gb_month": 0.1, "snapshot_gb": 300, "snapshot_usd_per_gb_month": 0.05,
      "shared_fs_gb_per_node": 2000, "shared_fs_usd_per_gb_month": 0.2)"));
  EXPECT_CLOSE(line(bill, "disk"), 4 * 0.25 * 1000 * 0.1 * 12);
  EXPECT_CLOSE(line(bill, "snapshots"), 300 * 0.05 * 12);
  EXPECT_CLOSE(line(bill, "shared_fs"), 4 * 2000 * 0.2 * 12);
}

TEST(CloudServices, NetworkAndMonitoring) {
  const Doc bill = price(month_long(), rented("a", R"("nodes": 3, "nat_gateways": 2, "nat_gb": 1024, "endpoints": 4,
      "endpoint_gb": 700, "cross_region_gb": 900, "log_gb_per_node_day": 2.4, "metrics_per_node": 50)"));
  EXPECT_CLOSE(line(bill, "nat_gateways"), 2 * 730 * 0.045);
  EXPECT_CLOSE(line(bill, "nat_traffic"), 1024 * 0.045);
  EXPECT_CLOSE(line(bill, "endpoints"), 4 * 730 * 0.01);
  EXPECT_CLOSE(line(bill, "endpoint_traffic"), 700 * 0.01);
  EXPECT_CLOSE(line(bill, "cross_region"), 900 * 0.02);
  EXPECT_CLOSE(line(bill, "logs"), 3 * 73 * 0.5);
  EXPECT_CLOSE(line(bill, "metrics"), 3 * 50 * 0.3);
}

/// The support fee on nodes that cost this much a month.
double support(std::string_view plan, double usd_per_month, double months) {
  const Doc option = one_node().with("support_plan", Doc::string(plan)).with("usd_per_node_hour", usd_per_month / 730);
  return line(price(run().with("hours", months * 730), option), "support_plan");
}

TEST(CloudServices, SupportIsBandedMonthByMonth) {
  constexpr double kOn100k = 10'000 * 0.09 + 70'000 * 0.07 + 20'000 * 0.05;
  EXPECT_CLOSE(support("business", 100'000, 1), kOn100k);
  EXPECT_CLOSE(support("business", 100'000, 3.5), 3 * kOn100k + 10'000 * 0.09 + 40'000 * 0.07);
  EXPECT_CLOSE(support("business", 300'000, 1), kOn100k + 150'000 * 0.05 + 50'000 * 0.03);
  EXPECT_CLOSE(support("enterprise", 2e6, 1), 150'000 * 0.1 + 350'000 * 0.07 + 500'000 * 0.05 + 1e6 * 0.03);
  EXPECT_CLOSE(line(price(capacity(R"("months": 18)"), rented("a", R"("support_plan": "business")")), "support_plan"),
               18 * (10'000 * 0.09 + (730 * 40 - 10'000) * 0.07));
}

TEST(CloudServices, SupportHasAMonthlyMinimum) {
  EXPECT_CLOSE(support("business", 100, 2), 2 * 29);
  EXPECT_CLOSE(support("enterprise", 20'000, 3), 3 * 5000);
  EXPECT_EQ(support("none", 20'000, 3), 0);
}

TEST(Commitment, AJobPaysItsShareOfIdleTimeAndOfTheFee) {
  const Doc option = committed("a", R"("nodes": 4, "term_months": 36, "utilization": 0.6)");
  EXPECT_CLOSE(price(run(R"("hours": 1000)"), option).number("total_usd"), 4 * 1000 * 24 / 0.6);
  const Doc bill = price(run(R"("hours": 1000)"), option.with("upfront_usd_per_node", 26'280));
  EXPECT_CLOSE(bill.number("total_usd"), 4 * 1000 * (24 + 1) / 0.6);
  EXPECT_CLOSE(bill.number("committed_usd"), 4 * 26'280 * (24 + 1));
}

TEST(Commitment, NeverWinsAShortJobUntilTheUserSaysThatOtherWorkExists) {
  const Doc scenario = bare(run(R"("hours": 168)"), {committed("commit", R"("nodes": 4, "term_months": 36)"),
                                                     rented("rent", R"("nodes": 4, "usd_per_node_hour": 55)")});
  const Doc result = evaluate(scenario);
  EXPECT_TRUE(result.flag("options.commit.conditional"));
  EXPECT_TRUE(result.has("options.commit.reason"));
  EXPECT_EQ(result.text("cheapest"), "rent");
  EXPECT_EQ(evaluate(scenario.with("options.commit.utilization", 0.9)).text("cheapest"), "commit");
}

}  // namespace
}  // namespace flopcost::test
