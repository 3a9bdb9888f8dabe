#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

using Ids = std::vector<std::string>;

/// Types each of option "a"'s remedies in, and returns their inputs.
Ids remedies_that_work(const Doc& scenario) {
  Ids inputs;
  for (const Doc& remedy : evaluate(scenario).items("options.a.remedies")) {
    EXPECT_EQ(evaluate(scenario.with(remedy.text("input"), remedy["value"])).text("options.a.status"), "ok")
        << remedy.dump();
    inputs.push_back(remedy.text("input"));
  }
  return inputs;
}

TEST(Reasons, ALatencyTargetIsNamedWithWhatCanBeReached) {
  struct Row {
    const char *work, *code, *key;
  };
  for (const Row& row : {Row{R"("model": "llama3-70b", "tpot_ms": 1)", "tokens_too_slow", "tpot_ms"},
                         Row{R"("model": "llama3-405b", "input_len": 32000, "ttft_ms": 2000, "tpot_ms": 500)",
                             "first_token_too_slow", "ttft_ms"}}) {
    const Doc scenario = typical(inference(R"("requests_per_second": 5)").with(row.work), {rented("a")});
    const Doc option = evaluate(scenario)["options.a"];
    const std::string key = row.key;
    EXPECT_EQ(option.text("reason_code"), row.code);
    EXPECT_EQ(option.number("reason_figures." + key), scenario.number("workload." + key));
    EXPECT_EQ(remedies_that_work(scenario), Ids{"workload." + key});
    const double best = option.number("reason_figures.best_" + key);
    EXPECT_EQ(evaluate(scenario.with("workload." + key, best * 1.001)).text("options.a.status"), "ok");
    EXPECT_EQ(evaluate(scenario.with("workload." + key, best * 0.99)).text("options.a.status"), "infeasible");
  }
}

TEST(Reasons, AMissedDeadlineGivesItsDaysAndARemedy) {
  const Doc scenario =
      bare(training(R"("deadline_days": 5)"), {rented("a", R"("max_nodes": 16, "tokens_per_s_per_accelerator": 900)")});
  const Doc option = evaluate(scenario)["options.a"];
  EXPECT_EQ(option.text("reason_code"), "misses_deadline");
  EXPECT_CLOSE(option.number("reason_figures.days"), 1e12 / (16 * 8 * 900) / 86'400);
  EXPECT_EQ(option.number("reason_figures.largest"), 1);
  EXPECT_FALSE(remedies_that_work(scenario).empty());
  EXPECT_FALSE(
      remedies_that_work(typical(training(R"("deadline_days": 5)"), {rented("a", R"("max_nodes": 16)")})).empty());
}

TEST(Reasons, ASpeedBeyondTheChipsPeakIsInfeasible) {
  const Doc option = block(
      "a", R"("instance": "trn2.48xlarge", "region": "us-east-2", "nodes": 8, "tokens_per_s_per_accelerator": 3500)");
  const Doc result = price(training(R"("model": "llama3-405b")"), option);
  EXPECT_EQ(result.text("status"), "infeasible");
  EXPECT_EQ(result.text("reason_code"), "beyond_peak");
  // 667 TFLOPS at six for each weight; attention adds a few percent.
  EXPECT_CLOSE(result.number("reason_figures.peak"), 667e12 / (6 * 405e9), 0.06);
}

TEST(Reasons, TooManyChipsAreNotCalledTooLittleMemory) {
  EXPECT_EQ(price(training(R"("model": "llama3-8b")"), rented("a", R"("nodes": 262144)")).text("reason_code"),
            "no_layout");
  EXPECT_EQ(price(training(R"("model": "llama3-405b")"), rented("a", R"("nodes": 1)")).text("reason_code"),
            "out_of_memory");
}

}  // namespace
}  // namespace flopcost::test
