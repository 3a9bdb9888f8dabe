#include "support/scenarios.hpp"

#include <algorithm>
#include <cmath>

#include "support/catalog.hpp"

namespace flopcost::test {
namespace {

Engine& test_engine() {
  static Engine engine(test_catalog());
  return engine;
}

void expect_sound_option(const Doc& option) {
  SCOPED_TRACE(option.text("id"));
  const double total = option.number("total_usd");
  if (option.text("status") != "ok") {
    EXPECT_TRUE(option.has("reason") && !option.text("reason").empty());
    EXPECT_FALSE(option.has("total_usd"));
    return;
  }
  for (const char* key : {"total_usd", "present_usd", "nodes", "low_usd", "high_usd"})
    EXPECT_TRUE(std::isfinite(option.number(key))) << key;
  double sum = 0;
  // Credits cancel charges, so rounding goes by the size of the lines and not of their sum.
  double rounding = 0;
  for (const Doc& item : option.items("lines")) {
    const double amount = item.number("amount_usd");
    EXPECT_TRUE(std::isfinite(item.number("quantity")) && std::isfinite(item.number("rate_usd"))) << item.dump();
    sum += amount;
    rounding += 1e-9 * std::abs(amount);
  }
  EXPECT_NEAR(sum, total, rounding) << "lines";
  if (!option.has("cash_flow_usd")) return;
  double cash = 0;
  for (const double month : option.numbers("cash_flow_usd")) cash += month;
  EXPECT_NEAR(cash, total, rounding) << "cash flow";
}

}  // namespace

Doc run(std::string_view members) { return Doc::object(R"("kind": "run", "hours": 100)").with(members); }

Doc training(std::string_view members) {
  return Doc::object(R"("kind": "training", "model": "llama3-70b", "tokens": 1e12)").with(members);
}

Doc capacity(std::string_view members) {
  return Doc::object(R"("kind": "capacity", "accelerator": "h100", "accelerators": 8, "months": 12)").with(members);
}

Doc three_levels(std::string_view members) {
  return capacity(R"("accelerators": null, "demand": [{"accelerators": 16, "share": 0.5},
                     {"accelerators": 64, "share": 0.3}, {"accelerators": 128, "share": 0.2}])")
      .with(members);
}

Doc inference(std::string_view members) {
  return Doc::object(R"("kind": "inference", "model": "llama3-8b", "input_len": 3000, "output_len": 1000,
                        "requests_per_second": 100, "months": 1)")
      .with(members);
}

Doc rented(std::string_view id, std::string_view members) {
  return Doc::object(R"("kind": "cloud", "instance": "p5.48xlarge", "region": "us-east-1", "purchase": "on_demand",
                        "usd_per_node_hour": 40)")
      .with("id", Doc::string(id))
      .with(members);
}

Doc block(std::string_view id, std::string_view members) {
  return rented(id, R"("purchase": "capacity_block")").with(members);
}

Doc committed(std::string_view id, std::string_view members) {
  return rented(id,
                R"("purchase": "commitment", "term_months": 12, "usd_per_node_hour": 24, "upfront_usd_per_node": 0)")
      .with(members);
}

Doc owned(std::string_view id, std::string_view members) {
  return Doc::object(R"("kind": "owned", "accelerator": "h100", "usd_per_node": 300000, "life_months": 36)")
      .with("id", Doc::string(id))
      .with(members);
}

Doc listed_server(std::string_view id, std::string_view members) {
  return owned(id, R"("usd_per_node": null, "life_months": null)").with(members);
}

Doc api(double usd_in, double usd_out) {
  return Doc::object(R"("id": "api", "kind": "api")")
      .with("usd_per_million_input_tokens", usd_in)
      .with("usd_per_million_output_tokens", usd_out);
}

Doc hybrid(std::string_view id, const Doc& base, const Doc& burst) {
  return Doc::object(R"("kind": "hybrid")")
      .with("id", Doc::string(id))
      .with("base", base.with(R"("id": null)"))
      .with("burst", burst.with(R"("id": null)"));
}

Doc typical(const Doc& workload, const std::vector<Doc>& options, std::string_view members) {
  return Doc::object(R"("version": 1)").with("workload", workload).with("options", Doc::list(options)).with(members);
}

Doc bare(const Doc& workload, const std::vector<Doc>& options, std::string_view members) {
  return typical(workload, options, R"("assume": "nothing")").with(members);
}

Doc ask(Engine& engine, std::string_view verb, const Doc& document, const Doc& arguments) {
  Doc answer = Doc::parse(engine.call(verb, document.dump(), arguments.dump()));
  EXPECT_FALSE(answer.has("errors")) << answer.dump() << "\nfor " << document.dump();
  return answer;
}

Doc ask(std::string_view verb, const Doc& document, const Doc& arguments) {
  return ask(test_engine(), verb, document, arguments);
}

Doc ask(std::string_view verb, const Doc& document, std::string_view arguments) {
  return ask(verb, document, Doc::object(arguments));
}

Doc ask_text(std::string_view verb, std::string_view document, std::string_view arguments) {
  return Doc::parse(test_engine().call(verb, document, arguments));
}

Doc evaluate(const Doc& scenario) {
  Doc result = ask("evaluate", scenario);
  expect_sound(result);
  return result;
}

Doc price(const Doc& workload, const Doc& option, std::string_view members) {
  return evaluate(bare(workload, {option}, members))["options.0"];
}

std::vector<double> costs_over(const Doc& scenario, std::string_view input, const std::vector<double>& values,
                               std::string_view id) {
  const Doc arguments = Doc().with("input", Doc::string(input)).with("values", Doc::list_of(values));
  return ask("sweep", scenario, arguments)["options"][id].numbers("present_usd");
}

void expect_sound(const Doc& result) {
  double least = kUnlimited;
  double named = kUnlimited;
  for (const Doc& option : result.items("options")) {
    expect_sound_option(option);
    if (option.text("id") == result.text("cheapest")) named = option.number("present_usd");
    if (option.text("status") == "ok" && !option.flag("conditional"))
      least = std::min(least, option.number("present_usd"));
  }
  EXPECT_CLOSE(named, least) << "cheapest";
}

double line(const Doc& option, std::string_view id) {
  for (const Doc& item : option.items("lines")) {
    if (item.text("id") == id) return item.number("amount_usd");
  }
  return 0;
}

double annuity(double yearly_rate, int first, int last) {
  double sum = 0;
  for (int month = first; month <= last; ++month) sum += std::pow(1 + yearly_rate, -month / 12.0);
  return sum;
}

std::vector<double> counting(int first, int last) {
  std::vector<double> numbers;
  for (int number = first; number <= last; ++number) numbers.push_back(number);
  return numbers;
}

testing::AssertionResult close(double got, double expected, double tolerance) {
  if (got == expected || std::abs(got / expected - 1) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << got << ", expected " << expected;
}

testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << text << "\" does not mention \"" << part << "\"";
}

}  // namespace flopcost::test
