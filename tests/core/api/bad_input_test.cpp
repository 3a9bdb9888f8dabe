#include <set>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc good() { return bare(capacity(), {rented("a"), owned("b")}); }

/// Expects one error, at this path, that mentions these words.
void expect_error(const Doc& answer, std::string_view path, std::string_view words = "") {
  EXPECT_EQ(answer.items("errors").size(), 1U) << path << ": " << answer.text("errors");
  EXPECT_EQ(answer.text("errors.0.path"), path);
  EXPECT_TRUE(mentions(answer.text("errors.0.message"), words));
}

void expect_refusal(const Doc& scenario, std::string_view path, std::string_view words = "") {
  expect_error(ask_text("evaluate", scenario.dump()), path, words);
}

TEST(BadInput, AChipCalledByItsInstanceIsNamed) {
  expect_refusal(bare(capacity(), {owned("a", R"("accelerator": "trn2")")}), "options.a.accelerator", "trainium2");
}

TEST(BadInput, EveryFaultIsNamedAtOnce) {
  const Doc scenario = bare(run(R"("hours": -1)"), {rented("a", R"("nodes": 2.5, "usd_per_node_hour": -40)")});
  std::multiset<std::string> paths;
  for (const Doc& error : ask_text("evaluate", scenario.dump()).items("errors")) paths.insert(error.text("path"));
  EXPECT_EQ(paths, (std::multiset<std::string>{"workload.hours", "options.a.nodes", "options.a.usd_per_node_hour"}));
}

TEST(BadInput, AMisspellingSuggestsTheNearestName) {
  expect_refusal(good().with("options.a.usd_per_node_huor", 40), "options.a.usd_per_node_huor", "usd_per_node_hour");
  expect_refusal(good().with(R"("finanse": {})"), "finanse", "finance");
  struct Row {
    const char *path, *wrong, *right;
  };
  for (const Row& row :
       {Row{"options.a.instance", "p5.48xlarg", "p5.48xlarge"}, Row{"options.a.region", "us-eest-1", "us-east-1"},
        Row{"options.a.purchase", "ondemand", "on_demand"}, Row{"options.b.accelerator", "trainum2", "trainium2"},
        Row{"workload.reference_model", "lama3-70b", "llama3-70b"}, Row{"workload.kind", "capasity", "capacity"}})
    expect_refusal(good().with(row.path, Doc::string(row.wrong)), row.path, row.right);
}

TEST(BadInput, AValueOfTheWrongTypeOrInTheWrongPlace) {
  expect_refusal(good().with(R"("workload": {"months": "12"})"), "workload.months", "number");
  expect_refusal(good().with(R"("workload": {"months": null})"), "workload.months", "given");
  expect_refusal(good().with("constraints.on_site", 1), "constraints.on_site", "true or false");
  expect_refusal(good().with("options.a.pue", 1.2), "options.a.pue", "cloud");
  expect_refusal(good().with("workload.tokens", 1e9), "workload.tokens", "capacity");
  expect_refusal(good().with("options.a.nodes", 0), "options.a.nodes");
}

TEST(BadInput, ValuesThatContradictOneAnother) {
  expect_refusal(
      bare(three_levels(R"("demand": [{"accelerators": 8, "share": 0.7}, {"accelerators": 16, "share": 0.6}])"),
           {rented("a")}),
      "workload.demand", "1.3");
  expect_refusal(bare(run(R"("steps": 100)"), {rented("a")}), "workload.steps");
  expect_refusal(bare(training(R"("precision": "fp4")"), {rented("a")}), "workload.precision");
  expect_refusal(bare(capacity(), {owned("a", R"("node_kw": 5, "idle_node_kw": 6)")}), "options.a.idle_node_kw");
  expect_refusal(bare(capacity(), {rented("a"), owned("a")}), "options.a.id");
  expect_refusal(bare(capacity(), {hybrid("a", rented(""), rented(""))}), "options.a.base");
  expect_refusal(bare(capacity(), {hybrid("a", owned(""), committed(""))}), "options.a.burst");
  expect_refusal(
      bare(capacity(), {owned("a", R"("resale_curve": [{"month": 9, "share": 1}, {"month": 3, "share": 0}])")}),
      "options.a.resale_curve");
  expect_refusal(bare(capacity(), {}), "options");
}

TEST(BadInput, RangesAndCatalogueEntries) {
  expect_refusal(good().with(R"("ranges": {"workload.months": {"low": 9, "high": 3}})"), "ranges.workload.months");
  expect_refusal(good().with(R"("ranges": {"options.b.pue": {"low": 0.5, "high": 2}})"), "ranges.options.b.pue");
  expect_refusal(good().with(R"("ranges": {"options.c.pue": {"low": 1, "high": 2}})"), "ranges.options.c.pue");
  expect_refusal(good().with(R"("catalog": {"instances": [{"provider": "A", "name": "b", "accelerator": "none"}]})"),
                 "catalog.instances.0.accelerator");
}

TEST(BadInput, AScenarioFromANewerRelease) {
  expect_refusal(good().with(R"("version": 99, "novelty": 1)"), "version", "newer");
}

TEST(BadInput, TextThatIsNoScenario) {
  for (const std::string& text :
       {std::string("{“version”: 1"), std::string(), std::string("[]"), std::string("\"\xff\""),
        std::string("{\"version\": 1e999}"), std::string(100'000, '[')})
    expect_error(ask_text("evaluate", text), "");
}

TEST(BadInput, AVerbsOwnArguments) {
  const std::string scenario = good().dump();
  expect_error(ask_text("evaluat", scenario), "verb", "evaluate");
  expect_error(ask_text("simulate", scenario, R"({"draws": 0})"), "draws");
  expect_error(ask_text("simulate", scenario, R"({"draws": 1e12})"), "draws");
  expect_error(ask_text("sweep", scenario, R"({"input": "workload.utilisation", "values": [1]})"), "input",
               "workload.utilization");
  expect_error(ask_text("sweep", scenario, R"({"input": "workload.utilization", "from": 0.5, "to": 2, "steps": 3})"),
               "to");
  expect_error(ask_text("break-even", scenario, R"({"input": "workload.months", "between": ["a", "c"]})"), "between");
  expect_error(ask_text("fleets", scenario), "workload.kind", "training");
}

TEST(GoodInput, AFileSavedWithAByteOrderMarkAndWindowsLineEnds) {
  const std::string text =
      "\xef\xbb\xbf\r\n" + bare(run(R"("hours": 10)"), {rented("a", R"("nodes": 2)")}).dump() + "\r\n";
  EXPECT_CLOSE(ask_text("evaluate", text).number("options.a.total_usd"), 2 * 10 * 40);
}

}  // namespace
}  // namespace flopcost::test
