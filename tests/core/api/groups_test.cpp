#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc hybrid_model() {
  return Doc::object(
      R"("hidden": 1024, "vocab": 1000, "context_limit": 8192, "weights": {"experts": "mxfp4"}, "groups": [
    {"layers": 6, "attention": {"kind": "linear", "heads": 8, "head_dim": 64}, "mlp": {"ffn": 2048}},
    {"layers": 2, "attention": {"kind": "full", "heads": 8, "kv_heads": 2, "head_dim": 128},
     "mlp": {"experts": 16, "top_k": 2, "expert_ffn": 256}}])");
}

TEST(Groups, AreCountedLayerByLayer) {
  const Doc facts = ask("model", hybrid_model(), R"("context": 1000)");
  const double linear = 1024.0 * (5 * 512 + 2 * 8) + 3 * 1024 * 2048;
  const double experts = 16.0 * 3 * 1024 * 256;
  const double full = 1024.0 * (2 * 1024 + 2 * 256 + 16) + experts;
  const double all = 6 * linear + 2 * full + 2 * 1000 * 1024;
  EXPECT_EQ(facts.number("parameters"), all);
  EXPECT_EQ(facts.number("weight_bytes"), 2 * all - 2 * experts * (16 - 4.25) / 8);
  EXPECT_EQ(facts.number("cache_bytes"), 6 * 4 * 8 * 64 * 64 + 2 * 1000 * 2 * 512);
  EXPECT_EQ(facts.number("architecture.layers"), 8);
}

TEST(Groups, SayWhatTheFlatSizesDo) {
  const Doc grouped = Doc::object(R"("hidden": 4096, "vocab": 128256, "groups": [
    {"layers": 32, "attention": {"kind": "full", "heads": 32, "kv_heads": 8, "head_dim": 128}, "mlp": {"ffn": 14336}}])");
  for (const Doc& work : {inference(), training(R"("model": "llama3-8b", "deadline_days": 30)")})
    EXPECT_CLOSE(price(work.with("model", grouped), rented("a")).number("total_usd"),
                 price(work, rented("a")).number("total_usd"));
}

TEST(Groups, ComeBackWholeFromAnAnswerAndFromALink) {
  const Doc facts = ask("model", hybrid_model());
  EXPECT_EQ(ask("model", facts["architecture"]).dump(), facts.dump());
  const Doc entry = hybrid_model().with(R"("id": "mine")");
  const Doc own =
      bare(inference(R"("model": "mine")"), {rented("a")}).with("catalog", Doc().with("models", Doc::list({entry})));
  const Doc typed = bare(inference().with("model", facts["architecture"]), {rented("a")});
  for (const Doc& scenario : {own, typed}) {
    const Doc opened = evaluate(ask("pin", scenario));
    EXPECT_EQ(opened["model"].dump(), facts.dump());
    EXPECT_EQ(opened.texts("warnings"), std::vector<std::string>{});
  }
}

TEST(Groups, AreRefusedAtTheKeyThatIsWrong) {
  for (const auto& [path, value] :
       std::vector<std::pair<std::string, std::string>>{{"groups", "[]"},
                                                        {"groups.0", "7"},
                                                        {"groups.0.layers", "0"},
                                                        {"groups.0.attention.kind", R"("hyena")"},
                                                        {"groups.0.attention.window", "128"},
                                                        {"groups.1.attention.window", "128"},
                                                        {"groups.1.attention.kv_heads", "9"},
                                                        {"groups.1.attention.output_gate", "1"},
                                                        {"groups.1.attention.head_dim", "1.5"},
                                                        {"groups.1.mlp.top_k", "17"},
                                                        {"groups.1.mlp.expert_ffn", "0"},
                                                        {"weights.experts", R"("fp3")"},
                                                        {"layers", "9"},
                                                        {"context_limit", "-1"},
                                                        {"prefill_layers", "9"}}) {
    const Doc errors = ask_text("model", hybrid_model().with(path, Doc::parse(value)).dump())["errors"];
    EXPECT_EQ(errors.text("0.path"), "model." + path) << errors.dump();
  }
}

TEST(ContextLimit, WarnsOnlyWhenPassed) {
  const auto warnings = [](const Doc& work) {
    return evaluate(bare(work.with("model", hybrid_model()), {rented("a", R"("nodes": 8)")})).texts("warnings");
  };
  EXPECT_TRUE(warnings(inference(R"("requests_per_second": 1, "input_len": 7192)")).empty());
  EXPECT_TRUE(
      mentions(warnings(inference(R"("requests_per_second": 1, "input_len": 7193)")).at(0), "beyond the 8,192"));
  EXPECT_TRUE(mentions(warnings(training(R"("seq_len": 16384)")).at(0), "beyond the 8,192"));
}

}  // namespace
}  // namespace flopcost::test
