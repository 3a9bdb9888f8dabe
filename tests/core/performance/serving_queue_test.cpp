// The formulas for waits, against a discrete-event simulation that shares only a worker's step costs with them.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>
#include <vector>

#include "performance/serving/queues.hpp"
#include "performance/serving/serving_load.hpp"
#include "serving_support.hpp"

namespace flopcost {
namespace {

/// Made from the generator's bits, since the standard leaves its distributions to each library.
std::vector<double> random_arrivals(double rate, std::size_t count) {
  std::mt19937 generator(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  std::vector<double> times;
  for (double now = 0; times.size() < count; times.push_back(now))
    now -= std::log((static_cast<double>(generator()) + 0.5) / 0x1p32) / rate;
  return times;
}

double percentile_of(std::vector<double> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

TEST(Queues, FixedServiceWaitMatchesLindleysRecursion) {
  for (const double load : {0.2, 0.5, 0.8}) {
    std::vector<double> waits;
    double free_at = 0;
    double sum = 0;
    for (const double arrival : random_arrivals(load, 400'000)) {
      waits.push_back(std::max(0.0, free_at - arrival));
      sum += waits.back();
      free_at = arrival + waits.back() + 1;
    }
    EXPECT_NEAR(fixed_service_wait(load, 0) / (sum / 400'000), 1, 0.05) << load;
    for (const double share : {0.5, 0.9, 0.95, 0.99}) {
      const double simulated = percentile_of(waits, share);
      EXPECT_NEAR(fixed_service_wait(load, share), simulated, 0.05 * (1 + simulated)) << load << ' ' << share;
    }
  }
}

TEST(Queues, ChanceAllBusyMatchesErlangsFormula) {
  // Erlang's recursion for 400 servers with 380 busy on average, which leaves one standard deviation spare.
  double blocked = 1;
  for (int servers = 1; servers <= 400; ++servers) blocked = 380 * blocked / (servers + 380 * blocked);
  EXPECT_NEAR(chance_all_busy(1), blocked / (1 - 0.95 * (1 - blocked)), 0.01);
}

struct Waits {
  std::vector<double> ttft_ms;
  std::vector<double> tpot_ms;
};

/// An engine with continuous batching. Each turn reads the waiting prompts that have a place, as many as one pass
/// takes, and moves every reply on by one step.
Waits simulate_engine(const Worker& worker, const std::vector<double>& arrivals, bool reads_prompts = true) {
  const ServingWork& work = worker.work();
  const auto steps = static_cast<long>(std::round(work.reply_steps));
  struct Reply {
    double began;
    long last_turn;
  };
  std::deque<Reply> replies;
  Waits waits;
  std::size_t next = 0;
  double now = 0;
  for (long turn = 0; next < arrivals.size(); ++turn) {
    if (replies.empty()) now = std::max(now, arrivals[next]);
    const auto batch = static_cast<double>(replies.size());
    const double room = std::min(worker.largest_batch() - batch, reads_prompts ? worker.most_prompts() : kUnlimited);
    const std::size_t first = next;
    while (next < arrivals.size() && arrivals[next] <= now && static_cast<double>(next - first) + 1 <= room) ++next;
    const double prompts = reads_prompts ? static_cast<double>(next - first) : 0;
    const double step = batch > 0 ? worker.step_seconds(batch) : 0;
    const double pass = prompts > 0 ? prompts * worker.busy_seconds_per_prompt(prompts) : 0;
    now += step + pass - work.constants.mixed_step_share * std::min(step, pass / 2);
    for (; !replies.empty() && replies.front().last_turn == turn; replies.pop_front())
      waits.tpot_ms.push_back(1000 * (now - replies.front().began) / work.job.output_len);
    for (std::size_t request = first; request < next; ++request) {
      waits.ttft_ms.push_back(1000 * (now - arrivals[request]) + work.constants.request_ms);
      replies.push_back({now, turn + steps});
    }
  }
  return waits;
}

struct Traffic {
  const char* model;
  const char* chip;
  double input_len, output_len, prefix_hit_share, ttft_ms, tpot_ms, percentile;
};

ServingJob job_for(const Traffic& traffic) {
  ServingJob job = serving_job(traffic.model, Precision::fp8, traffic.input_len, traffic.output_len);
  job.prefix_hit_share = traffic.prefix_hit_share;
  job.ttft_ms = traffic.ttft_ms;
  job.tpot_ms = traffic.tpot_ms;
  job.percentile = traffic.percentile;
  return job;
}

/// The larger of the two latencies at the job's percentile, each as a multiple of its target.
double worst_of_targets(const Worker& worker, double rate) {
  const ServingJob& job = worker.work().job;
  const Waits waits = simulate_engine(worker, random_arrivals(rate, 20'000));
  return std::max(percentile_of(waits.ttft_ms, job.percentile) / job.ttft_ms,
                  percentile_of(waits.tpot_ms, job.percentile) / job.tpot_ms);
}

// The promise is about traffic, which is what a fleet is sized by: a replica keeps its targets at 95% of the traffic
// that it is given, and breaks one at 125%.
TEST(ServingPercentile, AReplicaTakesAsMuchTrafficAsItsSimulationDoes) {
  for (const Traffic& traffic : {
           Traffic{"llama3-70b", "h100", 2000, 300, 0, 1500, kUnlimited, 0.95},
           Traffic{"llama3-70b", "h100", 1000, 500, 0, 2000, 40, 0.9},
           Traffic{"llama3-70b", "h100", 30'000, 800, 0.85, 2000, kUnlimited, 0.95},
           Traffic{"llama3-70b", "h100", 16'000, 50, 0, 4000, kUnlimited, 0.99},
           Traffic{"llama3-8b", "h100", 500, 200, 0, 300, 20, 0.99},
           Traffic{"llama3-8b", "h100", 4000, 100, 0, 500, 50, 0.5},
           Traffic{"llama3-8b", "a100-80", 100'000, 500, 0.95, 10'000, kUnlimited, 0.9},
           Traffic{"gpt-oss-120b", "h100", 2000, 400, 0, 1000, 25, 0.95},
           Traffic{"deepseek-v3", "b200", 4000, 500, 0.5, 2000, 50, 0.95},
       }) {
    SCOPED_TRACE(testing::Message() << traffic.model << ' ' << traffic.input_len << ' ' << traffic.percentile);
    const ServingJob job = job_for(traffic);
    const NodeShape node = node_of(traffic.chip);
    const ServingWork work(job, node, {});
    int tried = 0;
    for (const Replica& replica : replica_choices(job, node, 1, {})) {
      if (replica.prefill.count > 0 || replica.decode.layout.pipeline > 1) continue;
      ++tried;
      const Worker worker(work, replica.decode.layout);
      const double rate = replica.output_tokens_per_s / job.output_len;
      EXPECT_LE(worst_of_targets(worker, 0.95 * rate), 1) << replica.chips << " chips";
      EXPECT_GT(worst_of_targets(worker, 1.25 * rate), 1) << replica.chips << " chips";
    }
    EXPECT_GT(tried, 0);
  }
}

/// The times at which a worker that only reads prompts has each one ready.
std::vector<double> simulate_prefill(const Worker& worker, const std::vector<double>& arrivals) {
  std::vector<double> ready;
  while (ready.size() < arrivals.size()) {
    const double start = std::max(ready.empty() ? 0 : ready.back(), arrivals[ready.size()]);
    const auto waiting =
        std::upper_bound(arrivals.begin(), arrivals.end(), start) - arrivals.begin() - std::ssize(ready);
    const double prompts = std::min(static_cast<double>(waiting), std::floor(worker.most_prompts()));
    ready.insert(ready.end(), static_cast<std::size_t>(prompts),
                 start + prompts * worker.busy_seconds_per_prompt(prompts));
  }
  return ready;
}

TEST(ServingPercentile, APrefillWorkerWaitsAsItsSimulationDoes) {
  constexpr ServingConstants kNoExtras{.request_ms = 0, .handoff_ms = 0};
  for (const double input_len : {512, 2048, 16'000}) {
    const ServingWork work(serving_job("deepseek-v3", Precision::fp8, input_len, 500), node_of("b200"), kNoExtras);
    for (const ServingLayout layout : {ServingLayout{.tensor = 8}, {.expert = 8}}) {
      const Worker worker(work, layout);
      const PromptQueue queue(worker, Link{.bytes_per_s = kUnlimited});
      for (const double load : {0.3, 0.6, 0.85}) {
        const std::vector<double> arrivals = random_arrivals(load * queue.capacity(), 40'000);
        std::vector<double> waits = simulate_prefill(worker, arrivals);
        for (std::size_t i = 0; i < waits.size(); ++i) waits[i] -= arrivals[i];
        EXPECT_NEAR(queue.seconds(load, 0.95) / percentile_of(waits, 0.95), 1, 0.25)
            << input_len << " tokens, tensor " << layout.tensor << ", load " << load;
      }
    }
  }
}

TEST(ServingPercentile, PrefillWorkersThatShareAQueueWaitAsTheirSimulationDoes) {
  const ServingWork work(serving_job("llama3-8b", Precision::fp8, 16'000, 500), node_of("h100"),
                         {.request_ms = 0, .handoff_ms = 0});
  const PromptQueue queue(Worker(work, {}), Link{.bytes_per_s = kUnlimited});
  for (const double load : {0.5, 0.9}) {
    std::vector<double> free_at(6);
    std::vector<double> waits;
    for (const double arrival : random_arrivals(6 * load * queue.capacity(), 100'000)) {
      double& first_free = *std::ranges::min_element(free_at);
      first_free = std::max(first_free, arrival) + 1 / queue.capacity();
      waits.push_back(first_free - arrival);
    }
    EXPECT_NEAR(queue.seconds(load, 0.95, 6) / percentile_of(waits, 0.95), 1, 0.15) << load;
  }
}

TEST(ServingPercentile, ADecodeWorkerRunsAsItsSimulationDoes) {
  ServingJob job = serving_job("llama3-70b", Precision::fp8, 4000, 300);
  job.percentile = 0.95;
  const ServingWork work(job, node_of("h100"), {});
  const Worker worker(work, {.tensor = 4});
  for (const double mean_batch : {2, 20, 80}) {
    const Replica said = Decoder(worker, Decoder::Prompts::elsewhere).at_random(mean_batch);
    const Waits waits = simulate_engine(worker, random_arrivals(said.output_tokens_per_s / 300, 20'000), false);
    EXPECT_NEAR(said.tpot_ms / percentile_of(waits.tpot_ms, 0.95), 1, 0.05) << mean_batch;
  }
}

TEST(ServingPercentile, AStricterOneNeverServesMore) {
  double previous = kUnlimited;
  for (const double percentile : {0.5, 0.9, 0.95, 0.99, 0.999}) {
    const ServingJob job = job_for({"llama3-70b", "h100", 2000, 300, 0, 1500, 50, percentile});
    const Replica best = replica_choices(job, node_of("h100"), 1, {}).back();
    EXPECT_LT(best.output_tokens_per_s / best.chips, previous) << percentile;
    previous = best.output_tokens_per_s / best.chips;
  }
}

}  // namespace
}  // namespace flopcost
