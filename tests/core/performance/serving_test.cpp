#include "performance/serving/serving.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "performance/model/model.hpp"
#include "performance/serving/serving_load.hpp"
#include "serving_support.hpp"

namespace flopcost {
namespace {

std::vector<Replica> choices(const ServingJob& job, const NodeShape& node, int max_nodes = 1000) {
  return replica_choices(job, node, max_nodes, committed_constants(node));
}

int fewest(const ServingJob& job, const NodeShape& node, int max_nodes = 1000) {
  return fewest_chips(job, node, max_nodes, committed_constants(node));
}

/// Tries every batch of every layout of a power of two chips, assuming nothing about their order.
double exhaustive_throughput(const ServingJob& job, const NodeShape& node, int chips) {
  const ServingWork work(job, node, committed_constants(node));
  double best = 0;
  for (int tensor = 1; tensor <= chips; tensor *= 2) {
    for (int expert = 1; tensor * expert <= chips && expert <= std::max(1, job.model.experts); expert *= 2) {
      const Worker worker(work, {.tensor = tensor, .pipeline = chips / (tensor * expert), .expert = expert});
      for (int batch = 1; batch <= worker.largest_batch(); ++batch) {
        const Replica tried = Decoder(worker, Decoder::Prompts::own).at(batch);
        if (tried.ttft_ms <= job.ttft_ms && tried.tpot_ms <= job.tpot_ms)
          best = std::max(best, tried.output_tokens_per_s);
      }
    }
  }
  return best;
}

/// At each size, one pool is the best there is, or two pools or smaller replicas do better.
void expect_search_is_exhaustive(const ServingJob& job) {
  const NodeShape node = node_of("h100");
  const std::vector<Replica> found = choices(job, node, 2);
  double best_per_chip = 0;
  auto next = found.begin();
  for (const int chips : {1, 2, 4, 8, 16}) {
    const double best = exhaustive_throughput(job, node, chips);
    if (next == found.end() || next->chips != chips) {
      EXPECT_LE(best / chips, best_per_chip) << chips << " chips are left out";
      continue;
    }
    if (next->prefill.count == 0) {
      EXPECT_DOUBLE_EQ(next->output_tokens_per_s, best) << chips << " chips";
    } else {
      EXPECT_GT(next->output_tokens_per_s, best) << chips << " chips";
    }
    EXPECT_GT(next->output_tokens_per_s / chips, std::exchange(best_per_chip, next->output_tokens_per_s / chips));
    EXPECT_TRUE(next->ttft_ms <= job.ttft_ms && next->tpot_ms <= job.tpot_ms);
    ++next;
  }
  EXPECT_EQ(next, found.end());
}

TEST(ServingSearch, MatchesAnExhaustiveSearch) {
  for (const char* model : {"llama3-8b", "llama3-70b", "mixtral-8x7b", "gpt-oss-120b", "deepseek-v3"}) {
    for (const auto& [input_len, output_len] : {std::pair(1000, 1000), {30'000, 20}, {200, 8000}}) {
      for (const auto& [ttft_ms, tpot_ms] : {std::pair(kUnlimited, kUnlimited), {2000, 50}, {300, 100}, {1e5, 15}}) {
        SCOPED_TRACE(testing::Message() << model << ' ' << input_len << ' ' << ttft_ms << ' ' << tpot_ms);
        ServingJob job = serving_job(model, Precision::fp8, input_len, output_len);
        job.ttft_ms = ttft_ms;
        job.tpot_ms = tpot_ms;
        expect_search_is_exhaustive(job);
      }
    }
  }
}

TEST(ServingSearch, SizesAndLayoutsSuitAwkwardNodes) {
  for (const int node_chips : {1, 6, 12, 16, 36, 72, 144}) {
    NodeShape node = node_of("trainium2");
    node.chips = node.scaleup_domain = node_chips;
    for (const Model& model : test_catalog().models) {
      SCOPED_TRACE(testing::Message() << model.id << " on nodes of " << node_chips);
      const ServingJob job = serving_job(model.id, Precision::bf16, 32'000, 500);
      const std::vector<Replica> found = choices(job, node, 40);
      ASSERT_FALSE(found.empty());
      EXPECT_EQ(found.front().chips, fewest(job, node, 40));
      int previous = 0;
      for (const Replica& replica : found) {
        EXPECT_GT(replica.chips, std::exchange(previous, replica.chips));
        EXPECT_TRUE(replica.chips <= node_chips || replica.chips % node_chips == 0);
        EXPECT_LE(replica.chips, 40 * node_chips);
        EXPECT_LE(replica.prefill.chips() + replica.decode.chips(), replica.chips);
        for (const ServingLayout& layout : {replica.prefill.layout, replica.decode.layout}) {
          EXPECT_LE(layout.tensor, job.model.heads);
          EXPECT_LE(layout.pipeline, job.model.layers);
          EXPECT_LE(layout.expert, std::max(1, job.model.experts));
        }
        EXPECT_LT(replica.weight_bytes_per_chip + replica.cache_bytes_per_chip, node.chip->memory_gb * 1e9);
      }
    }
  }
}

TEST(ServingSearch, NeedsANetworkToLeaveTheNode) {
  const ServingJob job = serving_job("llama3-405b", Precision::bf16, 1000, 1000);
  NodeShape node = node_of("h100");
  EXPECT_EQ(fewest(job, node), 16);
  EXPECT_EQ(fewest(job, node, 1), 0);
  node.network_gbps = kUnknown;
  EXPECT_EQ(fewest(job, node), 0);
}

TEST(ServingSearch, SeventyBillionOnH100sServesFiftyRequestsASecondOnAFewNodes) {
  ServingJob job = serving_job("llama3-70b", Precision::fp8, 1000, 1000);
  job.ttft_ms = 2000;
  job.tpot_ms = 50;
  const double nodes = 50 * 1000 / serve(job, "h100", 8).value().output_tokens_per_s;
  EXPECT_GT(nodes, 2);
  EXPECT_LT(nodes, 7);
}

TEST(ServingSearch, NoFleetBeatsMemoryBandwidth) {
  // Even 128 tensor ranks each read 6.3 GB a token, which takes 1.9 ms.
  ServingJob job = serving_job("llama3-405b", Precision::bf16, 1000, 1000);
  job.tpot_ms = 1;
  EXPECT_TRUE(choices(job, node_of("h100")).empty());
}

TEST(ServingContext, AMillionTokensNeed328GbBesideTheWeights) {
  const ServingJob job = serving_job("llama3-70b", Precision::bf16, 1e6, 100);
  EXPECT_FALSE(serve(job, "h100", 4, 1));
  EXPECT_EQ(fewest(job, node_of("h100")), 8);
  // 1.45e18 FLOPs take 183 s at the peak of eight H100s.
  const double ttft_ms = serve(job, "h100", 8, 1).value().ttft_ms;
  EXPECT_GT(ttft_ms, 183'000);
  EXPECT_LT(ttft_ms, 3 * 183'000);
}

TEST(ServingContext, TenMillionTokensSpreadOverAPipeline) {
  // A layer and its cache take 42.7 GB, or 5.3 GB on each chip of a node, so a node holds 14 of the 80.
  EXPECT_EQ(fewest(serving_job("llama3-70b", Precision::bf16, 1e7, 100), node_of("h100")), 6 * 8);
}

TEST(ServeOn, FitsWhatRealDeploymentsSqueezeIn) {
  EXPECT_TRUE(serve(serving_job("llama3-70b", Precision::fp8, 20'000, 2000), "h100", 1));
  EXPECT_TRUE(serve(serving_job("llama3-70b", Precision::bf16, 20'000, 2000), "a100-80", 2));
  EXPECT_TRUE(serve(serving_job("gpt-oss-120b", Precision::fp4, 32'768, 1024), "h100", 1));
  EXPECT_FALSE(serve(serving_job("llama3-70b", Precision::bf16, 10, 10), "h200", 1));
}

TEST(ServeOn, SumsCopiesAndNeverLosesByAddingAChip) {
  const ServingJob small = serving_job("llama3-8b", Precision::fp8, 1000, 1000);
  const Replica node = serve(small, "h100", 8).value();
  EXPECT_EQ(node.decode.count, 8);
  EXPECT_DOUBLE_EQ(node.output_tokens_per_s, 8 * serve(small, "h100", 1).value().output_tokens_per_s);
  for (const char* chip : {"h100", "inferentia2", "gb200"}) {
    for (const double concurrency : {0, 1, 7, 100}) {
      double previous = 0;
      for (int chips = 6; chips <= 50; ++chips) {
        const auto served = serve(serving_job("llama3-70b", Precision::int8, 1000, 1000), chip, chips, concurrency);
        EXPECT_GE(served.value().output_tokens_per_s, std::exchange(previous, served->output_tokens_per_s))
            << chips << ' ' << chip << " for " << concurrency;
      }
    }
  }
}

TEST(ServeOn, ClientsThatDoNotFitQueue) {
  const ServingJob job = serving_job("llama3-8b", Precision::bf16, 2048, 2048);
  const Replica full = serve(job, "h100", 1).value();
  const Replica crowded = serve(job, "h100", 1, 1000).value();
  EXPECT_EQ(crowded.batch, full.batch);
  EXPECT_DOUBLE_EQ(crowded.output_tokens_per_s, full.output_tokens_per_s);
  const double latency_s = (crowded.ttft_ms + 2047 * crowded.tpot_ms) / 1000;
  EXPECT_NEAR(latency_s * crowded.output_tokens_per_s / 2048, 1000, 1e-6) << "Little's law";
}

TEST(ServeOn, TakesNearlyAllOfTheMemoryBeforeItRefuses) {
  // 72.7 GB of weights and 4.9 GB of cache at 8 bits are more than 96% of 80 GB; with 6.6 GB they are more than 98%.
  EXPECT_TRUE(serve(serving_job("llama3-70b", Precision::fp8, 29'000, 1000), "h100", 1));
  EXPECT_FALSE(serve(serving_job("llama3-70b", Precision::fp8, 39'000, 1000), "h100", 1));
}

TEST(SeparatePools, ALoadTestRunsAtThePaceOfTheSlowerPool) {
  const NodeShape node = node_of("h100");
  const auto split = [&](double input_len, double output_len, LoadTest test) {
    return serve_on(serving_job("llama3-8b", Precision::bf16, input_len, output_len), node, test, {}).value();
  };
  const Replica prompts = split(16'000, 50, {.chips = 8, .prefill_chips = 1});
  EXPECT_EQ(prompts.prefill.chips(), 1);
  EXPECT_NEAR(split(16'000, 50, {.chips = 9, .prefill_chips = 1}).output_tokens_per_s / prompts.output_tokens_per_s, 1,
              1e-4);
  EXPECT_NEAR(split(16'000, 50, {.chips = 8, .prefill_chips = 2}).output_tokens_per_s / prompts.output_tokens_per_s, 2,
              1e-4);
  const Replica replies = split(100, 4000, {.chips = 2, .prefill_chips = 1});
  EXPECT_DOUBLE_EQ(split(100, 4000, {.chips = 5, .prefill_chips = 4}).output_tokens_per_s, replies.output_tokens_per_s);
  for (const double clients : {1, 50, 5000}) {
    const Replica tested = split(2000, 500, {.chips = 8, .concurrency = clients, .prefill_chips = 2});
    const double latency_s = (tested.ttft_ms + 499 * tested.tpot_ms) / 1000;
    EXPECT_NEAR(latency_s * tested.output_tokens_per_s / 500 / clients, 1, 1e-9) << "Little's law";
  }
}

TEST(SeparatePools, NeedEachPoolToHoldTheModel) {
  const ServingJob job = serving_job("llama3-70b", Precision::bf16, 1000, 100);
  EXPECT_TRUE(serve_on(job, node_of("h100"), {.chips = 8, .prefill_chips = 2}, {}));
  EXPECT_FALSE(serve_on(job, node_of("h100"), {.chips = 8, .prefill_chips = 1}, {}));
  EXPECT_FALSE(serve_on(job, node_of("h100"), {.chips = 8, .prefill_chips = 7}, {}));
}

TEST(SeparatePools, WinForALargeMixtureUnderATargetAndNeedANetwork) {
  ServingJob job = serving_job("deepseek-v3", Precision::fp8, 4000, 1000);
  job.tpot_ms = 40;
  NodeShape node = node_of("b200");
  const std::vector<Replica> found = choices(job, node, 64);
  EXPECT_EQ(found.front().prefill.count, 0);
  EXPECT_GT(found.back().prefill.count, 0);
  EXPECT_GT(found.back().decode.layout.expert, 4);
  node.network_gbps = kUnknown;
  EXPECT_LE(choices(job, node, 64).back().chips, 8);
}

TEST(ServingLimits, OddJobsGiveFiniteAnswersOrNone) {
  constexpr int kHuge = std::numeric_limits<int>::max();
  const Architecture tiny{.layers = 1, .hidden = 1, .heads = 1, .head_dim = 1};
  Architecture all_experts = test_catalog().find_model("mixtral-8x7b")->architecture;
  all_experts.top_k = all_experts.experts;
  const Architecture huge{.layers = kHuge, .hidden = kHuge, .heads = kHuge, .head_dim = kHuge, .experts = kHuge};
  const NodeShape node = node_of("h100");
  int answers = 0;
  for (const Architecture& model : {Architecture{}, tiny, all_experts, huge, typical_architecture(1e13)}) {
    for (const double length : {0.0, 1.0, 1e7, 1e300, kUnknown}) {
      const ServingJob job{.model = model, .input_len = length, .output_len = length};
      std::vector<Replica> found = choices(job, node, kHuge);
      for (const int chips : {0, 3, kHuge}) {
        if (const auto served = serve(job, "h100", chips, 0.5)) found.push_back(*served);
      }
      for (const Replica& replica : found) {
        ++answers;
        EXPECT_GT(replica.output_tokens_per_s, 0);
        EXPECT_TRUE(std::isfinite(replica.output_tokens_per_s + replica.ttft_ms + replica.tpot_ms));
      }
    }
  }
  EXPECT_GT(answers, 10);
  EXPECT_FALSE(serve(serving_job("llama3-8b", Precision::bf16, 10, 10), "axion", 1));
}

}  // namespace
}  // namespace flopcost
