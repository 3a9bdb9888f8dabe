#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

const std::vector<Doc>& fields() {
  static const std::vector<Doc> described = ask("describe", Doc::object("")).items("fields");
  return described;
}

std::string name_of(const Doc& field) { return field.text("scope") + "." + field.text("key"); }

/// A field, where it applies in a scenario.
struct Control {
  std::string path;
  Doc field;
  Doc input;
};

std::vector<Control> controls_of(const Doc& scenario) {
  std::map<std::string, Doc> by_name;
  for (const Doc& field : fields()) by_name[name_of(field)] = field;
  const Doc inputs = ask("evaluate", scenario, R"("inputs": true)")["inputs"];
  std::vector<Control> controls;
  for (const std::string& path : inputs.keys()) {
    const std::string key = path.substr(path.rfind('.'));
    const std::string name = path.starts_with("options.")          ? "option" + key
                             : path.starts_with("workload.model.") ? "model" + key
                             : path.starts_with("workload.parts.") ? "workload" + key
                                                                   : path;
    controls.push_back({path, by_name.at(name), inputs[path]});
  }
  return controls;
}

/// Between them, these bring every field into play.
std::vector<Doc> showcases() {
  const Doc own = owned("own", R"("bridge_usd_per_node_hour": 40, "data_move_gb": 100)");
  const Doc trainium = rented("trn", R"("instance": "trn1n.32xlarge", "cross_region_gb": 10, "cross_zone_gb": 10,
                                        "endpoints": 1, "endpoint_gb": 10)");
  const Doc spot = rented("spot", R"("purchase": "spot", "on_demand_share": 0.5, "on_demand_usd_per_node_hour": 60)");
  const Doc mixture =
      training(R"("tokens": 1e10, "deadline_days": 30, "model": {"layers": 8, "hidden": 1024, "heads": 16,
      "kv_heads": 4, "ffn": 2048, "vocab": 32000, "experts": 8, "top_k": 2, "dense_layers": 1, "dense_ffn": 4096,
      "kv_lora_rank": 256, "sliding_window": 512, "sliding_layers": 4})");
  const Doc adapters = training(R"("tokens": 1e11, "method": "lora", "deadline_days": 30,
      "model": {"layers": 32, "hidden": 4096, "heads": 32, "kv_heads": 8, "ffn": 14336, "vocab": 128256})");
  return {
      typical(run(), {spot.with("nodes", 4), committed("commit", R"("nodes": 4)"), block("block", R"("nodes": 4)"),
                      own.with(R"("nodes": 4, "site": "own_room")")}),
      typical(run(R"("hours": null, "steps": 1e6)"), {rented("rent", R"("nodes": 1, "steps_per_second": 2)")}),
      typical(capacity(R"("accelerators": 64, "months": 36)"),
              {own, trainium, hybrid("mix", committed(""), rented(""))}),
      typical(inference(R"("model": {"parameters": 8e9})"), {rented("rent"), api(1, 2)}),
      typical(capacity(R"("months": 36)"),
              {own.with(R"("financing": "loan")"),
               owned("lease", R"("financing": "lease", "lease_usd_per_node_month": 9000)"),
               committed("late", R"("start_month": 2, "prepay_share": 0.2)")},
              R"("finance": {"tax_rate": 0.21, "credits": [{"provider": "AWS", "usd": 1e5, "months": 12}],
                                 "spend_commitments": [{"provider": "AWS", "usd": 1e5, "months": 24}]})"),
      typical(inference(R"("requests_per_second": null, "tokens_per_month": 1e12, "traffic_shape": "spiky",
                               "prefix_hit_share": 0.5)"),
              {rented("rent", R"("tokens_per_s_per_accelerator": 1250)"), api(1, 2)}),
      typical(
          Doc::object(R"("kind": "portfolio", "months": 6, "parts": [
                      {"id": "a", "kind": "capacity", "accelerator": "h100", "accelerators": 8, "start_month": 1}])"),
          {rented("rent"), committed("month", R"("term_months": 1)"), Doc::object(R"("id": "plan", "kind": "plan")")}),
      typical(training(R"("tokens": null, "samples": "diffusion", "images": 1e8)"), {rented("rent", R"("nodes": 16)")}),
      typical(training(R"("tokens": null, "samples": "images", "image_steps": 1e5, "global_batch_seqs": 4096)"),
              {rented("rent", R"("nodes": 16)")}),
      typical(training(R"("packed": false)"), {rented("rent", R"("nodes": 16)")}),
      typical(inference(R"("requests_per_second": 1000, "tpot_ms": 20, "latency_percentile": 0.9,
                           "speculative_tokens": 3)"),
              {rented("rent")}),
      typical(mixture, {rented("rent", R"("nodes": 2)")}),
      typical(adapters, {trainium, block("block")})};
}

TEST(FieldTable, KeysAndLabelsAreUnique) {
  std::set<std::string> names;
  std::set<std::string> labels;
  for (const Doc& field : fields()) {
    EXPECT_TRUE(names.insert(name_of(field)).second) << name_of(field);
    EXPECT_TRUE(labels.insert(field.text("label")).second) << field.text("label");
    EXPECT_TRUE(field.text("help").ends_with('.')) << name_of(field);
  }
}

TEST(FieldTable, SlidersLieWithinTheLimits) {
  for (const Doc& field : fields()) {
    if (!field.has("usual")) continue;
    EXPECT_LE(field.number("min"), field.number("usual.0")) << name_of(field);
    EXPECT_LT(field.number("usual.0"), field.number("usual.1")) << name_of(field);
    EXPECT_LE(field.number("usual.1"), field.number("max")) << name_of(field);
  }
}

TEST(FieldTable, DefaultsLieWithinTheirRangesAndTheLimits) {
  for (const Doc& scenario : showcases()) {
    for (const auto& [path, field, input] : controls_of(scenario)) {
      if (!field.has("min") || !input.has("value")) continue;
      const double value = input.number("value");
      const std::vector<double> order{field.number("min"), input.has("low") ? input.number("low") : value, value,
                                      input.has("high") ? input.number("high") : value, field.number("max")};
      EXPECT_TRUE(std::is_sorted(order.begin(), order.end())) << path << input.dump();
    }
  }
}

TEST(FieldTable, AValuePastEitherLimitIsRefusedAtItsPath) {
  for (const Doc& scenario : showcases()) {
    const std::vector<Control> controls = controls_of(scenario);
    for (const auto& [limit, step] : {std::pair{"min", -1}, {"max", 1}}) {
      Doc wrong = scenario;
      std::set<std::string> unnamed;
      for (const auto& [path, field, input] : controls) {
        if (!field.has(limit)) continue;
        wrong = wrong.with(path, field.number(limit) + step * (1 + std::abs(field.number(limit))));
        unnamed.insert(path);
      }
      for (const Doc& error : ask_text("evaluate", wrong.dump()).items("errors")) unnamed.erase(error.text("path"));
      EXPECT_EQ(unnamed, std::set<std::string>{});
    }
  }
}

TEST(FieldTable, EveryNumberCanMoveACost) {
  std::set<std::string> idle;
  for (const Doc& field : fields()) {
    if (field.has("min")) idle.insert(name_of(field));
  }
  for (const Doc& scenario : showcases()) {
    for (const auto& [path, field, input] : controls_of(scenario)) {
      if (!idle.contains(name_of(field))) continue;
      const double now = input.has("value") ? input.number("value") : field.number("max");
      const std::vector<double> values{now, field.number("min"), std::min(field.number("max"), 2 * now + 2)};
      const Doc swept =
          ask("sweep", scenario, Doc().with("input", Doc::string(path)).with("values", Doc::list_of(values)));
      for (const Doc& curve : swept.items("options")) {
        const std::vector<std::string> costs = curve.texts("present_usd");
        if (costs[0] != costs[1] || costs[0] != costs[2]) idle.erase(name_of(field));
      }
    }
  }
  // That one changes only the report of emissions.
  EXPECT_EQ(idle, std::set<std::string>{"option.grams_co2e_per_kwh"});
}

Doc any_value(const Doc& field, Dice& dice) {
  if (field.has("choices")) return dice.one_of(field.items("choices"));
  if (field.text("type") == "flag") return Doc::parse(dice.chance(0.5) ? "true" : "false");
  const double least = field.number(field.has("usual") ? "usual.0" : "min");
  const double between = dice.between(least, field.has("usual") ? field.number("usual.1") : least + 12);
  return Doc::list_of({field.text("type") == "whole" ? std::round(between) : between})["0"];
}

/// False if it is refused, as two values may each be allowed but not together.
bool expect_sound_or_refused(const Doc& scenario) {
  SCOPED_TRACE(scenario.dump());
  const Doc result = ask_text("evaluate", scenario.dump());
  if (result.has("errors")) return false;
  expect_sound(result);
  for (const Doc& option : result.items("options")) {
    if (option.text("status") != "ok") continue;
    EXPECT_GE(option.number("total_usd"), -1e-3) << option.text("id");
    for (const std::string& key : option.keys()) {
      if (key.ends_with("_usd") || key == "hours" || key == "goodput") {
        EXPECT_TRUE(option.has(key)) << option.text("id") << " has a null " << key;
      }
    }
  }
  return true;
}

TEST(AnyScenario, EachFieldAtEitherLimitGivesASoundAnswer) {
  std::set<std::string> tried;
  std::size_t answered = 0;
  for (const Doc& scenario : showcases()) {
    const bool standing = scenario.has("workload.months");
    for (const auto& [path, field, input] : controls_of(scenario)) {
      if (!field.has("min") || !tried.insert(name_of(field) + (standing ? " over time" : " in a job")).second) continue;
      // The other options would only repeat themselves.
      const std::string owner = path.substr(0, path.find('.', path.find('.') + 1));
      const Doc subject =
          path.starts_with("options.") ? scenario.with("options", Doc::list({scenario[owner]})) : scenario;
      for (const char* limit : {"min", "max"}) answered += expect_sound_or_refused(subject.with(path, field[limit]));
    }
  }
  EXPECT_GT(answered, 0.9 * 2 * tried.size());
}

TEST(AnyScenario, RandomValuesAndLimitsTogetherGiveASoundAnswerToEveryVerb) {
  Dice dice(11);
  int answered = 0;
  for (const Doc& showcase : showcases()) {
    std::vector<Control> controls = controls_of(showcase);
    std::erase_if(controls, [](const Control& control) { return control.field.text("type") == "name"; });
    for (int trial = 0; trial < 20; ++trial) {
      Doc scenario = dice.chance(0.3) ? showcase.with(R"("assume": "nothing")") : showcase;
      for (int change = 0; change < 12; ++change) {
        const auto [path, field, input] = dice.one_of(controls);
        const bool at_limit = field.has("min") && dice.chance(0.3);
        scenario = scenario.with(path, at_limit ? field[dice.chance(0.5) ? "min" : "max"] : any_value(field, dice));
      }
      if (!expect_sound_or_refused(scenario)) continue;
      const Doc odds = ask("simulate", scenario, R"("draws": 20)");
      ++answered;
      double chances = 0;
      for (const Doc& option : odds.items("options")) chances += option.number("chance_cheapest");
      EXPECT_LE(chances, 1 + 1e-9) << scenario.dump();
      if (trial % 5 != 0) continue;
      for (const char* verb : {"sensitivity", "insights", "pin"}) ask(verb, scenario);
    }
  }
  EXPECT_GT(answered, 60);
}

}  // namespace
}  // namespace flopcost::test
