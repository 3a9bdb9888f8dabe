#include <algorithm>
#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc plan_of(const std::vector<Doc>& sources, std::string_view members = "") {
  return Doc::object(R"("id": "plan", "kind": "plan")").with("sources", Doc::list(sources)).with(members);
}

Doc borrowing_plan() { return Doc::object(R"("id": "plan", "kind": "plan")"); }

Doc portfolio(int months, const std::vector<Doc>& parts) {
  return Doc::object(R"("kind": "portfolio")").with("months", months).with("parts", Doc::list(parts));
}

Doc part(const Doc& workload, std::string_view id) {
  return workload.with(R"("months": null)").with("id", Doc::string(id));
}

Doc term(std::string_view id, int months, double usd) {
  return committed(id).with("term_months", months).with("usd_per_node_hour", usd);
}

Doc trainium(std::string_view members) {
  return Doc::object(R"("id": "trn", "kind": "cloud", "accelerator": "trainium2", "accelerators_per_node": 16,
                        "purchase": "commitment", "term_months": 12, "usd_per_node_hour": 20)")
      .with(members);
}

/// Such as "term@0x2 buy@3x1".
std::string orders_in(const Doc& plan) {
  std::string all;
  for (const Doc& order : plan.items("orders"))
    all += (all.empty() ? "" : " ") + order.text("source") + "@" + order["month"].dump() + "x" + order["nodes"].dump();
  return all;
}

std::vector<std::string> fault_paths(const Doc& scenario) {
  std::vector<std::string> paths;
  for (const Doc& error : ask_text("evaluate", scenario.dump()).items("errors")) paths.push_back(error.text("path"));
  return paths;
}

TEST(Growth, DemandCompoundsByTheMonth) {
  const Doc traffic = inference(R"("requests_per_second": 1, "input_len": 1000, "output_len": 250, "months": 12,
                                   "growth_per_month": 0.08)");
  const double first_month = 730.0 * 3600 * (1000 * 2 + 250 * 8) / 1e6;
  EXPECT_CLOSE(price(traffic, api(2, 8)).number("total_usd"), first_month * (std::pow(1.08, 12) - 1) / 0.08);
  // 8, 16 and 32 chips.
  EXPECT_CLOSE(price(capacity(R"("months": 3, "growth_per_month": 1)"), rented("a")).number("total_usd"), 7 * 730 * 40);
}

TEST(Growth, WorkThatContinuesStrandsNoTerm) {
  const Doc work = capacity(R"("months": 36)");
  EXPECT_CLOSE(price(work, term("a", 24, 20)).number("total_usd"), 48 * 730 * 20);
  EXPECT_CLOSE(price(work.with(R"("continues": true)"), term("a", 24, 20)).number("total_usd"), 36 * 730 * 20);
}

/// The optimum is HiGHS's.
void expect_near_optimum(const Doc& workload, const std::vector<Doc>& sources, double discount_rate, double optimum) {
  const Doc scenario = bare(workload, {plan_of(sources)}).with("finance", Doc().with("discount_rate", discount_rate));
  const double present = evaluate(scenario).number("options.plan.present_usd");
  EXPECT_GE(present, optimum * (1 - 1e-6));
  EXPECT_LE(present, optimum * 1.005);
}

TEST(Plans, LaddersAndTranchesAreNearTheOptimum) {
  const Doc year = term("year", 12, 22);
  expect_near_optimum(capacity(R"("accelerators": 32, "months": 24, "growth_per_month": 0.05)"),
                      {year, rented("hourly")}, 0, 3'433'920);
  const Doc buy = owned("buy", R"("usd_per_node": 420000, "life_months": 48, "lead_months": 3, "resale_share": 0.1)");
  expect_near_optimum(capacity(R"("accelerators": 64, "months": 36, "growth_per_month": 0.03, "continues": true)"),
                      {buy, year, rented("hourly")}, 0.1, 5'305'444.32);
}

TEST(Plans, SeveralPartsAndTwoChipsAreNearTheOptimum) {
  const auto levels = [](std::string_view list) {
    return capacity(R"("accelerators": null, "utilization": null)").with("demand", Doc::parse(list));
  };
  const Doc mixed = portfolio(
      24, {part(capacity(R"("accelerators": 40, "growth_per_month": 0.04)"), "serve"),
           part(levels(R"([{"accelerators": 8, "share": 0.7}, {"accelerators": 64, "share": 0.3}])"), "research"),
           part(capacity(R"("accelerators": 256, "start_month": 6, "end_month": 10)"), "campaign")});
  expect_near_optimum(mixed, {term("half", 6, 28), term("two", 24, 19), rented("hourly")}, 0.08, 7'827'298.07);
  const Doc all = levels(R"([{"accelerators": 72, "share": 0.6}, {"accelerators": 150, "share": 0.3},
                             {"accelerators": 260, "share": 0.1}])")
                      .with("growth_per_month", 0.03);
  const Doc faster =
      trainium(R"("accelerators_per_node": 8, "work_ratio": 2.25, "term_months": 24, "usd_per_node_hour": 43)");
  expect_near_optimum(portfolio(24, {part(all, "all")}).with(R"("continues": true)"),
                      {term("year", 12, 22), faster, rented("hourly")}, 0.08, 8'991'096.76);
}

TEST(Plans, WorkThatCanWaitFillsTheIdleHours) {
  const Doc half = capacity(R"("accelerators": 16, "utilization": 0.5)");
  const Doc plan = plan_of({term("year", 12, 22), rented("hourly")});
  EXPECT_CLOSE(price(portfolio(12, {part(half, "day"), part(half, "batch").with(R"("can_wait": true)")}), plan)
                   .number("total_usd"),
               2 * 8760 * 22);
  // Their peaks coincide otherwise, and half the hours at $40 cost less than all at $22.
  EXPECT_CLOSE(price(portfolio(12, {part(half, "day"), part(half, "batch")}), plan).number("total_usd"), 4 * 4380 * 40);
}

TEST(Plans, OneOrderCostsWhatTheSameOptionDoes) {
  for (const Doc& option :
       {committed("a", R"("term_months": 36, "upfront_usd_per_node": 5e4, "prepay_share": 0.2)"),
        owned("a", R"("lead_months": 0, "life_months": 48, "financing": "loan", "site": "own_room")"),
        owned("a",
              R"("lead_months": 0, "financing": "lease", "lease_usd_per_node_month": 9000, "lease_months": 36)")}) {
    const Doc plan = plan_of({option}, R"("orders": [{"source": "a", "month": 0, "nodes": 8}])");
    const Doc result = evaluate(typical(capacity(R"("accelerators": 64, "months": 30, "utilization": 0.7)"),
                                        {option, plan}, R"("finance": {"tax_rate": 0.21})"));
    for (const std::string key : {".present_usd", ".total_usd", ".committed_usd"})
      EXPECT_CLOSE(result.number("options.plan" + key), result.number("options.a" + key)) << key << option.dump();
  }
}

TEST(Plans, HardwareIsPaidWhenOrderedAndRentedForUntilItArrives) {
  const Doc plan = price(capacity(), plan_of({owned("buy", R"("lead_months": 3)"), rented("hourly")}));
  EXPECT_EQ(orders_in(plan), "buy@0x1");
  EXPECT_CLOSE(line(plan, "hourly.compute"), 3 * 730 * 40);
  EXPECT_CLOSE(plan.number("total_usd"), 3 * 730 * 40 + 300'000.0 * 9 / 36);
  EXPECT_EQ(plan.number("orders.0.serves_from_month"), 3);
  EXPECT_CLOSE(plan.number("plan.sign_now_usd"), 300'000);
  EXPECT_CLOSE(plan.number("plan.cash_by_quarter_usd.0"), 300'000 + 3 * 730 * 40);
}

TEST(Plans, ALaterOrderIsNotSignedTodayAndIsPaidInItsOwnQuarter) {
  const Doc plan =
      price(portfolio(12, {part(capacity(R"("start_month": 3)"), "late")}), plan_of({owned("buy"), rented("hourly")}));
  EXPECT_EQ(orders_in(plan), "buy@3x1");
  EXPECT_EQ(plan.number("committed_usd"), 0);
  EXPECT_CLOSE(plan.number("plan.decide_later_usd"), 300'000);
  EXPECT_EQ(plan.numbers("plan.cash_by_quarter_usd"), (std::vector<double>{0, 300'000}));
}

TEST(Plans, TheRestIsPlannedAroundFixedOrders) {
  const Doc work = capacity(R"("accelerators": 32)");
  const Doc plan = plan_of({committed("year"), rented("hourly")});
  EXPECT_EQ(orders_in(price(work, plan)), "year@0x4");
  // Eleven months of rent cost more than a twelve-month term, so the other three come a month later.
  const Doc held_back = price(work, plan.with(R"("orders": [{"source": "year", "month": 0, "nodes": 1}])"));
  EXPECT_EQ(orders_in(held_back), "year@0x1 year@1x3");
  EXPECT_CLOSE(held_back.number("total_usd"), 4 * 8760 * 24 + 3 * 730 * 40);
}

TEST(Plans, ACapLimitsWhatIsCommitted) {
  const Doc work = capacity(R"("accelerators": 32)");
  const Doc plan = plan_of({committed("year"), rented("hourly")}).with("max_committed_usd", 2.5 * 8760 * 24);
  EXPECT_CLOSE(price(work, plan).number("total_usd"), 2 * 8760 * 24 + 2 * 8760 * 40);
  const Doc over = price(work, plan.with(R"("orders": [{"source": "year", "month": 0, "nodes": 3}])"));
  EXPECT_EQ(over.text("reason_code"), "over_commitment");
  EXPECT_EQ(over.number("remedies.0.value"), 631'000);
}

TEST(Plans, BringingUpAClusterCountsInItsFirstOrderAndAgainstTheCap) {
  const Doc work = capacity(R"("accelerators": 32)");
  const Doc plan = plan_of({owned("buy", R"("install_usd": 15000)"), rented("hourly")});
  const Doc two = price(work, plan.with("max_committed_usd", 615'000));
  EXPECT_EQ(orders_in(two), "buy@0x2");
  EXPECT_CLOSE(two.number("plan.sign_now_usd"), 615'000);
  EXPECT_CLOSE(two.number("committed_usd"), 615'000);
  EXPECT_EQ(orders_in(price(work, plan.with("max_committed_usd", 610'000))), "buy@0x1");
}

TEST(Plans, ASitesPowerIsSharedByItsHardware) {
  const Doc server = owned("a", R"("rated_kw": 10, "site_kw_limit": 35)");
  const Doc plan = price(capacity(R"("accelerators": 64)"),
                         plan_of({server, server.with(R"("id": "b", "usd_per_node": 4e5)"), rented("hourly")}));
  EXPECT_EQ(orders_in(plan), "a@0x3");
}

TEST(Plans, EachPartRunsWhereItCanAndAPortIsPaidOnce) {
  const Doc sixteen = capacity(R"("accelerators": 16)");
  const Doc work = portfolio(12, {part(sixteen, "bound").with(R"("cuda_only": true)"),
                                  part(sixteen, "a").with(R"("speeds": {"trainium2": 1})"),
                                  part(sixteen, "b").with(R"("speeds": {"trainium2": 0.5})")});
  const auto with_port = [&](double weeks) {
    const Doc ported = trainium(R"("usd_per_engineer_year": 52000, "max_nodes": 2)").with("porting_weeks", weeks);
    return price(work, plan_of({ported, committed("year"), ported.with(R"("id": "more", "usd_per_node_hour": 21)")}));
  };
  const Doc plan = with_port(10);
  EXPECT_EQ(orders_in(plan), "trn@0x2 year@0x2 more@0x1");
  EXPECT_CLOSE(plan.number("total_usd"), 8760 * (2 * 20 + 2 * 24 + 21) + 10'000);
  EXPECT_TRUE(mentions(plan.text("plan.parts.bound.on.0.reason"), "CUDA"));
  EXPECT_CLOSE(plan.number("plan.parts.b.on.1.cost_multiple"), 24.0 / 20);
  // Trainium saves 8,760 × (96 − 61) dollars, which is $306,600.
  EXPECT_EQ(orders_in(with_port(307)), "year@0x6");
}

TEST(Plans, ATrainingRunTakesOneSourceWithinItsMonths) {
  // At 1,000 tokens a second on each chip, this is 2,000 hours of two nodes.
  const Doc run =
      part(training(R"("start_month": 3, "end_month": 6, "speeds": {"h100": 1000}, "model": "llama3-8b")"), "run")
          .with("tokens", 2000 * 3600 * 16'000.0);
  const Doc rented_run = price(portfolio(12, {run}), plan_of({committed("year"), rented("hourly")}));
  EXPECT_CLOSE(rented_run.number("total_usd"), 2 * 2000 * 40);
  EXPECT_EQ(rented_run.number("plan.parts.run.run.month"), 3);
  const Doc on_a_term = price(portfolio(12, {run}), plan_of({term("quarter", 3, 24), rented("hourly")}));
  EXPECT_EQ(orders_in(on_a_term), "quarter@3x2");
  EXPECT_CLOSE(on_a_term.number("total_usd"), 2 * 2190 * 24);
  // Twelve weeks.
  const Doc on_a_block =
      price(portfolio(12, {run}), plan_of({block("block", R"("usd_per_node_hour": 30)"), rented("hourly")}));
  EXPECT_CLOSE(on_a_block.number("total_usd"), 2 * 2016 * 30);
  EXPECT_EQ(on_a_block.text("orders.0.part"), "run");
}

TEST(Plans, MoneyOwedToAProviderIsSpentThereAndNoMore) {
  const Doc plan =
      plan_of({committed("cheap", R"("instance": null, "region": null, "accelerator": "h100", "provider": "Other")"),
               committed("aws", R"("usd_per_node_hour": 30, "provider": "AWS")")});
  const Doc result = price(capacity(R"("accelerators": 64)"), plan,
                           R"("finance": {"spend_commitments": [{"provider": "AWS", "usd": 788400, "months": 12}]})");
  EXPECT_EQ(orders_in(result), "cheap@0x5 aws@0x3");
  EXPECT_CLOSE(result.number("total_usd"), 5 * 8760 * 24);
}

/// Every book with up to three nodes in each order is billed by fixing it.
TEST(Plans, NoBookOfASmallPlanWithStepCostsIsCheaper) {
  constexpr int kMonths = 2;
  for (std::uint32_t seed = 1; seed <= 6; ++seed) {
    Dice dice(seed);
    const Doc work =
        three_levels()
            .with("months", kMonths)
            .with("growth_per_month", dice.between(0, 0.4))
            .with("demand",
                  Doc::list({Doc().with("accelerators", dice.whole(9, 17)).with("share", dice.between(0.2, 0.6)),
                             Doc().with("accelerators", dice.whole(2, 8)).with("share", 0.4)}));
    const Doc buy = owned("buy", R"("lead_months": 0, "depreciation": "straight_line")")
                        .with("install_usd", dice.between(0, 15'000))
                        .with("accelerators_per_engineer", dice.whole(20, 70));
    const Doc plan = plan_of(
        {buy, term("month", 1, dice.between(15, 30)).with("one_time_usd", dice.between(0, 9000)), rented("hourly")});
    const auto present = [&](const Doc& option) {
      return ask("evaluate", typical(work, {option})).number("options.plan.present_usd");
    };
    double least = INFINITY;
    for (int book = 0; book < 1 << 4 * kMonths; ++book) {
      std::vector<Doc> orders;
      orders.reserve(2 * kMonths);
      for (int order = 0; order < 2 * kMonths; ++order) {
        orders.push_back(Doc()
                             .with("source", Doc::string(order < kMonths ? "buy" : "month"))
                             .with("month", order % kMonths)
                             .with("nodes", book >> 2 * order & 3));
      }
      least = std::min(least, present(plan.with("orders", Doc::list(orders))));
    }
    EXPECT_CLOSE(present(plan), least, 0.005) << seed;
  }
}

TEST(Plans, WithNoSourcesItMixesTheOtherOptionsOrElseTheShortlist) {
  // The 16 and the 64 chips are busy for 100% and 50% of the time, and a term pays above 60%.
  const Doc mixed = evaluate(bare(three_levels(), {rented("rent"), committed("year"), borrowing_plan()}));
  EXPECT_EQ(orders_in(mixed["options.plan"]), "year@0x2");
  EXPECT_EQ(mixed.text("decision.winner"), "plan");
  const Doc steady = bare(capacity(), {rented("rent"), committed("year"), borrowing_plan()});
  EXPECT_EQ(evaluate(steady).text("decision.twins.plan"), "year");
  EXPECT_EQ(costs_over(steady, "options.year.usd_per_node_hour", {10, 50}, "plan"),
            (std::vector<double>{8760 * 10, 8760 * 40}));

  const Doc alone = typical(three_levels(), {borrowing_plan()});
  const Doc shortlist = ask("recommend", typical(three_levels(), {}));
  EXPECT_LT(evaluate(alone).number("options.plan.present_usd"),
            shortlist["options"][shortlist.text("cheapest")].number("present_usd"));
  EXPECT_CLOSE(evaluate(ask("pin", alone)).number("options.plan.present_usd"),
               evaluate(alone).number("options.plan.present_usd"));
}

TEST(Plans, RegretKeepsTodaysOrdersAndPlansTheRestAgain) {
  const Doc plan = plan_of({term("half", 6, 24), rented("hourly")});
  const Doc review = ask("review-plan", bare(capacity(R"("accelerators": 32)"), {plan}), R"("option": "plan")");
  const double node_term = 4380 * 24;
  EXPECT_CLOSE(review.number("policies.0.saving_usd"), 4 * 8760 * (40 - 24));
  EXPECT_CLOSE(review.number("policies.1.present_usd"), 8 * node_term);
  EXPECT_FALSE(review.has("policies.2.present_usd"));
  const Doc halved = review["shocks.0"];
  EXPECT_CLOSE(halved.number("unchanged_usd"), 8 * node_term);
  EXPECT_CLOSE(halved.number("replanned_usd"), 6 * node_term);
  EXPECT_CLOSE(halved.number("regret_usd"), 2 * node_term);
  EXPECT_CLOSE(halved.number("flexibility_usd"), 2 * node_term);
  // The four more nodes are rented in month 0, and their two terms then run a month past the horizon.
  EXPECT_CLOSE(review.number("shocks.1.regret_usd"), 4 * 730 * 40);
}

TEST(Plans, LimitsAndFaultsNameTheirField) {
  using Paths = std::vector<std::string>;
  const Doc one = part(capacity(), "a");
  const Doc plan = plan_of({committed("year"), rented("hourly")});
  EXPECT_EQ(fault_paths(bare(portfolio(12, std::vector(25, one)), {plan})), Paths{"workload.parts"});
  EXPECT_EQ(fault_paths(bare(capacity(), {plan_of(std::vector(13, rented("a")))})), Paths{"options.plan.sources"});
  EXPECT_EQ(price(capacity(R"("months": 121)"), plan).text("reason"), "A plan covers at most 120 months.");
  EXPECT_EQ(fault_paths(bare(portfolio(12, {one, one}), {plan})), Paths{"workload.parts.a.id"});
  EXPECT_EQ(fault_paths(bare(portfolio(12, {one.with("months", 3)}), {plan})), Paths{"workload.parts.a.months"});
  EXPECT_EQ(fault_paths(bare(portfolio(12, {one.with("start_month", 12)}), {plan})),
            Paths{"workload.parts.a.start_month"});
  EXPECT_EQ(fault_paths(bare(portfolio(12, {one.with(R"("speeds": {"h10": 1})")}), {plan})),
            Paths{"workload.parts.a.speeds.h10"});
  EXPECT_EQ(fault_paths(bare(training(), {plan})), Paths{"options.plan.kind"});
  EXPECT_EQ(fault_paths(bare(capacity(), {plan.with(R"("orders": [{"source": "hourly", "month": 0, "nodes": 1}])")})),
            Paths{"options.plan.orders.0.source"});
  EXPECT_EQ(price(capacity(), plan_of({owned("buy", R"("lead_months": 2)")})).text("reason_code"), "demand_unmet");
}

}  // namespace
}  // namespace flopcost::test
