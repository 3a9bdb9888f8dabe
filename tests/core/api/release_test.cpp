#include "support/catalog.hpp"
#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc in_release_1(const Doc& link) { return link.with(R"("pinned": {"release": null})"); }

TEST(Release, ALinkNamesItsOwnAndKeepsItWhenSharedAgain) {
  const Doc link = ask("pin", typical(run(), {rented("a", R"("nodes": 1)")}));
  EXPECT_EQ(link.number("pinned.release"), kRelease);
  EXPECT_EQ(ask("pin", link).number("pinned.release"), kRelease);
  EXPECT_EQ(ask("pin", in_release_1(link)).number("pinned.release"), 1);
}

TEST(Release, ANewerOrImpossibleOneIsRefused) {
  const Doc scenario = bare(run(), {rented("a", R"("nodes": 1)")}, R"("pinned": {"novelty": []})");
  const Doc newer = ask_text("evaluate", scenario.with("pinned.release", kRelease + 1).dump());
  ASSERT_EQ(newer.items("errors").size(), 1U);
  EXPECT_EQ(newer.text("errors.0.path"), "pinned.release");
  EXPECT_TRUE(mentions(newer.text("errors.0.message"), "newer"));
  for (const double release : {0.0, 1.5})
    EXPECT_EQ(ask_text("evaluate", scenario.with("pinned.release", release).dump()).text("errors.0.path"),
              "pinned.release");
}

TEST(Release, AChoiceIsReadByNameOrByTheOrdinalOfRelease1AndPinnedByName) {
  struct Row {
    const char *key, *name;
    int ordinal;
  };
  for (const Row& row :
       {Row{"depreciation", "straight_line", 0}, Row{"depreciation", "market", 1}, Row{"support_plan", "none", 0},
        Row{"support_plan", "business", 1}, Row{"support_plan", "enterprise", 2}}) {
    const Doc option = row.key == std::string("depreciation") ? owned("a") : rented("a");
    const Doc scenario = typical(capacity(), {option});
    const double typed =
        evaluate(typical(capacity(), {option.with(row.key, Doc::string(row.name))})).number("options.a.total_usd");
    const std::string id = std::string("assumed/") + row.key;
    const Doc figure = Doc().with("id", Doc::string(id));
    const Doc named = figure.with("choice", Doc::string(row.name));
    for (const std::string part : {"pinned", "catalog"}) {
      for (const Doc& entry : {figure.with("value", row.ordinal), named}) {
        const Doc given = scenario.with(part + ".figures", Doc::list({entry}));
        EXPECT_CLOSE(evaluate(given).number("options.a.total_usd"), typed) << part << entry.dump();
        const Doc link = ask("pin", given);
        EXPECT_EQ(link[link.has("catalog") ? "catalog" : "pinned"]["figures"][id].dump(), named.dump());
      }
    }
  }
}

TEST(Release, AnOrdinalThatNeverWasIsRefused) {
  const Doc scenario =
      typical(capacity(), {owned("a")}, R"("pinned": {"figures": [{"id": "assumed/depreciation", "value": 2}]})");
  EXPECT_EQ(ask_text("evaluate", scenario.dump()).text("errors.0.path"), "pinned.figures.0.value");
}

TEST(Release, AChoiceOfAnUnknownNameIsRefused) {
  const Doc scenario = typical(capacity(), {owned("a")},
                               R"("catalog": {"figures": [{"id": "assumed/depreciation", "choice": "fast"}]})");
  EXPECT_TRUE(mentions(ask_text("evaluate", scenario.dump()).text("errors.0.path"), "depreciation"));
}

TEST(Release, AnOwnChipInALinkGainsNothingFromALaterCatalogue) {
  const Doc scenario =
      typical(training(R"("precision": "fp8")"), {owned("a", R"("accelerator": "x1", "nodes": 32, "rated_kw": 9)")},
              R"("catalog": {"accelerators": [{"id": "x1", "bf16_tflops": 900, "memory_gb": 96, "memory_gb_per_s": 3000,
                                       "scaleup_gb_per_s": 400, "scaleup_domain": 8, "tdp_w": 600}]})");
  Catalog catalog = test_catalog();
  catalog.chips.push_back(*catalog.find_chip("h100"));
  catalog.chips.back().id = "x1";
  Engine later(std::move(catalog));
  EXPECT_EQ(ask(later, "evaluate", scenario).text("options.a.status"), "ok");
  // It had no FP8 when the link was made. Release 1 did not pin a user's chip.
  const Doc link = ask("pin", scenario);
  for (const Doc& opened : {link, in_release_1(link).with(R"("pinned": {"accelerators": null})")})
    EXPECT_EQ(ask(later, "evaluate", opened).text("options.a.status"), "infeasible");
}

/// The catalogue after a refit that halves every chip's arithmetic, with dearer rents and a longer overhead.
Engine refitted(std::string_view speed_releases) {
  Catalog catalog =
      parse_catalog(Doc::parse(test_catalog_json()).with("speed_releases", Doc::object(speed_releases)).dump());
  for (auto& [id, figure] : catalog.figures) {
    if (id.ends_with("/matmul_efficiency")) figure.value /= 2;
    if (id == "training/any/whole_run_overhead") figure.value *= 1.2;
  }
  for (Instance& instance : catalog.instances) {
    for (Offer& offer : instance.offers) offer.usd_per_node_hour *= 3;
  }
  return Engine(std::move(catalog));
}

double total(Engine& engine, const Doc& scenario) {
  return ask(engine, "evaluate", scenario).number("options.a.total_usd");
}

TEST(Release, AChangedSpeedModelRunsOnItsOwnConstantsAndTheLinksPrices) {
  const Doc listed = rented("a", R"("usd_per_node_hour": null)");
  // The target sets the batch, since release 1 takes another share of the memory to be usable.
  const Doc hurried = inference(R"("tpot_ms": 15)");
  struct Row {
    const char *changed, *other;
    Doc scenario;
  };
  for (const Row& row : {Row{R"("training": 2)", R"("serving": 2)", bare(training(), {listed.with("nodes", 16)})},
                         Row{R"("serving": 2)", R"("training": 2)", bare(hurried, {listed})}}) {
    const Doc link = ask("pin", row.scenario);
    const double sent = evaluate(link).number("options.a.total_usd");
    Engine changed = refitted(row.changed);
    Engine unchanged = refitted(row.other);
    const double at_old_price = total(changed, row.scenario.with("options.a.usd_per_node_hour", 55.04));
    EXPECT_GT(at_old_price, 1.1 * sent) << row.changed;
    EXPECT_CLOSE(total(changed, in_release_1(link)), at_old_price) << row.changed;
    EXPECT_CLOSE(total(changed, link), sent) << row.changed;
    EXPECT_CLOSE(total(unchanged, in_release_1(link)), sent) << row.changed;
  }
}

TEST(Release, AMeasuredSpeedKeepsItsTotalAndItsOverheadAfterTheModelHasChanged) {
  const Doc scenario = typical(training(), {rented("a", R"("nodes": 16, "tokens_per_s_per_accelerator": 900)")});
  Engine changed = refitted(R"("training": 2)");
  const double sent = evaluate(scenario).number("options.a.total_usd");
  EXPECT_GT(total(changed, scenario), sent);
  EXPECT_CLOSE(total(changed, in_release_1(ask("pin", scenario))), sent);
}

TEST(Release, AUsersOwnConstantForAnEarlierModelIsNamed) {
  const Doc scenario = bare(training(), {rented("a", R"("nodes": 16)")}, R"("pinned": {})");
  const Doc tuned =
      scenario.with(R"("catalog": {"figures": [{"id": "training/hopper/matmul_efficiency", "value": 0.1}]})");
  Engine changed = refitted(R"("training": 2)");
  EXPECT_CLOSE(total(changed, tuned), total(changed, scenario));
  EXPECT_TRUE(mentions(ask(changed, "evaluate", tuned).text("warnings"), "training/hopper/matmul_efficiency"));
}

}  // namespace
}  // namespace flopcost::test
