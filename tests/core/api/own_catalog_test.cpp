#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

constexpr double kHoursInYear = 8760;

Doc listed(std::string_view members = "") { return rented("a", R"("usd_per_node_hour": null)").with(members); }

/// Eight H100s for a year, from the catalogue with these entries over it.
Doc with_own(std::string_view entries, const Doc& option = listed()) {
  return bare(capacity(), {option}).with("catalog", Doc::object(entries));
}

Doc with_p5(std::string_view members, const Doc& option = listed()) {
  const Doc instance = Doc::object(R"("provider": "AWS", "name": "p5.48xlarge")").with(members);
  return with_own("", option).with("catalog.instances", Doc::list({instance}));
}

TEST(OwnCatalog, ARepricedInstanceKeepsItsChips) {
  for (const char* chip : {"", R"("accelerator": "h100", )"}) {
    const Doc result =
        evaluate(with_p5(std::string(chip) + R"("offers": [{"region": "us-east-1", "usd_per_node_hour": 40}])"));
    EXPECT_CLOSE(result.number("options.a.total_usd"), 40 * kHoursInYear);
    EXPECT_EQ(result.text("warnings"), "[]");
  }
}

TEST(OwnCatalog, AStatedFlagReplacesTheOldOneAndOneLeftOutDoesNot) {
  const auto status = [](std::string_view members) {
    const Doc instance = Doc::object(R"("provider": "Vast.ai", "name": "1xH100")").with(members);
    const Doc option = Doc::object(R"("id": "a", "kind": "cloud", "instance": "1xH100", "nodes": 8)");
    const Doc scenario = bare(training(R"("model": "llama3-8b")"), {option});
    return evaluate(scenario.with("catalog.instances", Doc::list({instance}))).text("options.a.status");
  };
  EXPECT_EQ(status(R"("network_gbps": 400)"), "infeasible");
  EXPECT_EQ(status(R"("network_gbps": 400, "standalone": false)"), "ok");
}

TEST(OwnCatalog, AChipKeepsTheFiguresThatItsEntryLeavesOut) {
  const Doc scenario = bare(training(), {rented("a", R"("nodes": 16, "mfu": 0.4)")});
  const Doc halved = scenario.with(R"("catalog": {"accelerators": [{"id": "H100", "bf16_tflops": 494.5}]})");
  const Doc before = evaluate(scenario)["options.a"];
  const Doc after = evaluate(halved)["options.a"];
  EXPECT_CLOSE(after.number("hours"), 2 * before.number("hours"));
  EXPECT_EQ(after.text("label"), before.text("label"));
}

TEST(OwnCatalog, PricesForAnotherShapeOfNodeEndTheOldOnes) {
  const std::string_view half = R"("accelerators": 4, "offers": [{"region": "us-east-1", "usd_per_node_hour": 30}])";
  EXPECT_CLOSE(evaluate(with_p5(half)).number("options.a.total_usd"), 2 * 30 * kHoursInYear);
  EXPECT_EQ(evaluate(with_p5(half, listed(R"("purchase": "spot")"))).text("options.a.status"), "incomplete");
  // Without prices, the entry only corrects the machine.
  EXPECT_CLOSE(evaluate(with_p5(R"("accelerators": 4)")).number("options.a.total_usd"), 2 * 55.04 * kHoursInYear);
}

TEST(OwnCatalog, NamesMatchInAnyLetterCase) {
  const Doc capitals = with_p5(R"("provider": "aws", "name": "P5.48XLARGE", "accelerator": "H100",
      "offers": [{"region": "US-EAST-1", "purchase": "On_Demand", "usd_per_node_hour": 80}])");
  EXPECT_CLOSE(evaluate(capitals).number("options.a.total_usd"), 80 * kHoursInYear);
  const Doc anywhere = with_own(R"(
      "accelerators": [{"id": "X1", "software": "CUDA"}],
      "instances": [{"provider": "Acme", "name": "big", "accelerator": "x1", "accelerators": 8,
                     "offers": [{"region": "ANY", "usd_per_node_hour": 9}]}])",
                                listed(R"("instance": "BIG", "work_ratio": 1)"));
  EXPECT_CLOSE(evaluate(anywhere.with(R"("constraints": {"needs_cuda": true})")).number("options.a.total_usd"),
               9 * kHoursInYear);
}

TEST(OwnCatalog, AnUnknownKeyInAnyEntryIsNamedWithTheNearest) {
  struct Row {
    const char *entries, *wrong, *right;
  };
  for (const Row& row : {
           Row{R"("instances": [{"provider": "AWS", "name": "p5.48xlarge", "offers": [
                    {"purchase": "commitment", "usd_per_node_hour": 10, "upfront_usd": 2e5},
                    {"purchase": "commitment", "term_months": 36, "usd_per_node_hour": 9, "upfront_usd": 3e5}]}])",
               "\"upfront_usd\"", "upfront_usd_per_node"},
           Row{R"("instances": [{"provider": "AWS", "name": "p5.48xlarge", "network": 1}])", "\"network\"",
               "network_gbps"},
           Row{R"("accelerators": [{"id": "h100", "memory": 94}])", "\"memory\"", "memory_gb"},
           Row{R"("figures": [{"id": "site/pue", "value": 1.2, "hihg": 2}])", "hihg", "high"},
           Row{R"("models": [{"id": "m", "layers": 2, "hidden": 64, "heads": 2, "ffn": 99, "vocab": 9, "topk": 1}])",
               "topk", "top_k"},
       }) {
    const std::vector<std::string> warnings = evaluate(with_own(row.entries)).texts("warnings");
    ASSERT_EQ(warnings.size(), 1U) << row.wrong;
    EXPECT_TRUE(mentions(warnings[0], row.wrong));
    EXPECT_TRUE(mentions(warnings[0], row.right));
    EXPECT_TRUE(mentions(ask("rank", with_own(row.entries), R"("brief": true)").text("warnings.0"), row.wrong));
  }
}

TEST(OwnCatalog, ANewInstanceNeedsItsChipAndIsAskedForItsCount) {
  const Doc nameless = with_own(R"("instances": [{"provider": "Acme", "name": "big"}])");
  EXPECT_EQ(ask_text("evaluate", nameless.dump()).text("errors.0.path"), "catalog.instances.0.accelerator");
  const Doc uncounted = nameless.with("catalog.instances.0.accelerator", Doc::string("h100"));
  EXPECT_TRUE(mentions(evaluate(uncounted).text("warnings.0"), "\"accelerators\""));
}

TEST(MergeCatalogs, LaysLaterOverEarlierAndKeepsSourcesDatesAndGaps) {
  const Doc merged = ask("merge-catalogs", Doc::parse(R"([
      {"as_of": "2026-01-01", "sources": {"q": "First quote"}, "accelerators": [{"id": "x1", "memory_gb": 96}],
       "instances": [{"provider": "Acme", "name": "big", "accelerator": "x1", "accelerators": 8, "offers": [
           {"usd_per_node_hour": 20, "source": "q"}, {"purchase": "spot", "usd_per_node_hour": 5, "source": "q"}]}]},
      {"as_of": "2026-06-01", "sources": {"q": "Second quote"}, "accelerators": [{"id": "X1", "tdp_w": 500}],
       "instances": [{"provider": "ACME", "name": "Big", "offers": [{"usd_per_node_hour": 18, "source": "q"}]},
                     {"provider": "AWS", "name": "p5.48xlarge", "network_gbps": 800}]}])"));
  EXPECT_EQ(merged.dump(), Doc::object(R"(
      "accelerators": [{"id": "x1", "memory_gb": 96, "tdp_w": 500, "as_of": "2026-06-01"}],
      "instances": [
        {"provider": "Acme", "name": "big", "accelerator": "x1", "accelerators": 8, "offers": [
          {"region": "any", "purchase": "on_demand", "usd_per_node_hour": 18, "source": "Second quote", "as_of": "2026-06-01"},
          {"region": "any", "purchase": "spot", "usd_per_node_hour": 5, "source": "First quote", "as_of": "2026-01-01"}]},
        {"provider": "AWS", "name": "p5.48xlarge", "network_gbps": 800, "offers": []}])")
                               .dump());
}

TEST(MergeCatalogs, NamesAFaultByItsPatch) {
  EXPECT_EQ(ask_text("merge-catalogs", R"([{}, {"figures": [{"id": "a"}]}])").text("errors.0.path"),
            "1.figures.0.value");
  EXPECT_TRUE(mentions(ask_text("merge-catalogs", "{}").text("errors.0.message"), "list"));
}

}  // namespace
}  // namespace flopcost::test
