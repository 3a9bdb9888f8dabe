#include "scenario/field.hpp"

namespace flopcost {
namespace {

bool speculates(const Context& context) { return context.get<Inference>().speculative_tokens > 0; }

Number typical_acceptance(const Context& context) {
  return derived(typical_acceptance_length(static_cast<int>(context.get<Inference>().speculative_tokens)));
}

}  // namespace

void add_latency_fields(FieldTable& t) {
  t.add(at<&Inference::ttft_ms>(), "ttft_ms", "Time to first token", "The longest wait before a reply begins.")
      .number("ms", 0.1, 1e8)
      .usual(200, 20'000)
      .empty_means("no limit")
      .changes_layout();
  t.add(at<&Inference::tpot_ms>(), "tpot_ms", "Time per output token",
        "The longest gap between tokens, averaged over one reply.")
      .number("ms", 0.1, 1e6)
      .usual(10, 200)
      .empty_means("no limit")
      .changes_layout();
  t.add(at<&Inference::latency_percentile>(), "latency_percentile", "Requests within the targets",
        "The share of requests that must meet each of the two targets, when they arrive at random.")
      .share(0.5, 0.999)
      .usual(0.5, 0.99)
      .empty_means("the average must")
      .changes_layout();
}

void add_serving_fields(FieldTable& t) {
  t.add(at<&Inference::prefix_hit_share>(), "prefix_hit_share", "Cached share of prompts",
        "The share of prompt tokens found in the cache. They are not computed again, but are still attended to.")
      .share(0, 1)
      .usual(0, 0.95)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&Inference::speculative_tokens>(), "speculative_tokens", "Drafted tokens",
        "Tokens guessed ahead in each step, by speculative decoding or the model's multi-token prediction.")
      .whole("tokens", 0, 32)
      .usual(0, 7)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&Inference::acceptance_length>(), "acceptance_length", "Tokens a step",
        "What a step yields on average: one token, and the drafts that prove right.")
      .number("tokens", 1, 33)
      .usual(1, 4)
      .when(speculates)
      .from(typical_acceptance)
      .follows({"speculative_tokens"})
      .changes_layout();
  t.add(at<&Inference::kv_bits>(), "kv_bits", "Cache precision",
        "Bits in each value of the key-value cache, which holds the context.")
      .whole("bits", 4, 16)
      .empty_means("as suits the precision")
      .changes_layout();
}

}  // namespace flopcost
