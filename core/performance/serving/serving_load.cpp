#include "performance/serving/serving_load.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "performance/serving/queues.hpp"

namespace flopcost {
namespace {

constexpr double kBurstReplyTokens = 512;
/// Of the requests that may be late, so many may be late for want of a place, since others are late for their prompts.
constexpr double kLateForAPlace = 0.6;
constexpr double kLateForAPlaceInAPool = 0.25;
constexpr double kNearlyOne = 1 - 1e-9;

/// The mean of a Poisson count, given that it is not zero.
double mean_if_any(double mean) { return mean > 0 ? mean / -std::expm1(-mean) : 1; }

}  // namespace

Decoder::Life Decoder::life(double batch, double in_step) const {
  const ServingWork& work = worker_->work();
  Life life{.step = worker_->step_seconds(batch)};
  if (own_prompts_) {
    // The prompts that arrive during one step are read together, and ride along with the next.
    const double arrivals = (batch - 1) / work.reply_steps;
    const double together = std::min(mean_if_any(arrivals) + in_step, worker_->most_prompts());
    const double alone = worker_->busy_seconds_per_prompt(together);
    life.hidden = work.constants.mixed_step_share * std::min(life.step, alone * together / 2);
    life.prompt_busy = alone - life.hidden / std::max(together, arrivals);
    life.prefilling = worker_->lone_prompt_seconds() + (batch - 1) * life.prompt_busy;
  }
  life.seconds = work.reply_steps * life.step + life.prefilling;
  return life;
}

Replica Decoder::steady_state(double batch, double burst_prompts) const {
  const ServingWork& work = worker_->work();
  const double others = batch - 1;
  // In a wave of clients that are wholly in step, half of the others come first.
  const double in_step = burst_prompts > 0 ? others * burst_prompts / std::hypot(others, 2 * burst_prompts) : 0;
  const Life one = life(batch, in_step);
  // Each other request's prompt comes either before this one's first token or during its reply. While prompts are
  // short, the number before is the mean wait of an M/D/1 queue.
  const double queued = others * one.prompt_busy / (one.prompt_busy + 2 * work.reply_steps * one.step);
  const double ahead = std::max(queued, in_step);
  const double front_end = own_prompts_ ? work.constants.request_ms / kMsPerSecond : 0;
  const double first =
      own_prompts_ ? front_end + worker_->lone_prompt_seconds() + ahead * one.prompt_busy + one.step : 0;
  const double stalls = (others - ahead) * one.prompt_busy / std::max(1.0, work.job.output_len - 1);
  return {.chips = worker_->layout().chips(),
          .decode = {1, worker_->layout()},
          .batch = batch,
          .output_tokens_per_s = batch * work.job.output_len / (one.seconds + front_end),
          .ttft_ms = kMsPerSecond * first,
          .tpot_ms = kMsPerSecond * (one.step / work.job.acceptance_length + stalls),
          .prefill_share = one.prefilling / one.seconds,
          .weight_bytes_per_chip = worker_->weight_bytes_per_chip(),
          .cache_bytes_per_chip = worker_->cache_bytes_per_chip(batch)};
}

Replica Decoder::with_clients(double clients) const {
  const ServingWork& work = worker_->work();
  // The longer the replies, the further clients drift out of step.
  const double burst = work.constants.burst_prompts * kBurstReplyTokens / work.job.output_len;
  Replica replica = steady_state(std::min(clients, worker_->largest_batch()), burst);
  replica.ttft_ms += kMsPerSecond * (clients - replica.batch) * work.job.output_len / replica.output_tokens_per_s;
  return replica;
}

Replica Decoder::at_random(double mean_batch) const {
  const ServingWork& work = worker_->work();
  const double percentile = work.job.percentile;
  const double places = worker_->largest_batch();
  // A request finds the mean batch in flight beside itself, as far as there is room.
  const double seen = 1 + mean_batch * (1 - 1 / places);
  const Life usual = life(seen, 0);
  const double rate = mean_batch / usual.seconds;

  // A larger batch is slower and so grows further, which spreads it more widely than a Poisson count. A reply averages
  // over part of that spread.
  const double more = 1 + std::sqrt(mean_batch);
  const double feedback = std::clamp(rate * (life(seen + more, 0).seconds - usual.seconds) / more, 0.0, 0.999);
  const double spread = 1 / (1 - feedback);
  const double z = normal_quantile(percentile);
  const double excess =
      z * std::sqrt(mean_batch * spread) + (z * z - 1) * (2 * spread - 1) / 6 * std::min(1.0, mean_batch);
  const double crowded = std::clamp(seen + excess * std::sqrt((2 + feedback) / 3), 1.0, places);

  // With every place taken, requests queue as if for one server that works at a full worker's rate.
  const double full_rate = places / life(places, 0).seconds;
  const double load = std::min(rate / full_rate, kNearlyOne);
  const double waits = chance_all_busy((places - mean_batch) / std::sqrt(places * spread));
  // With one place, no prompt is ever ahead of another.
  const double allowed = own_prompts_ ? std::lerp(kLateForAPlace, 1.0, 1 / places) : kLateForAPlaceInAPool;
  double first = shared_service_wait(load, waits, 1 - (1 - percentile) * allowed) / full_rate;
  if (own_prompts_) {
    // Whoever waits for a place finds few prompts ahead.
    const PromptQueue queue(*worker_, usual.step - usual.hidden);
    const double for_prompts = queue.seconds(std::min(rate / queue.capacity(), kNearlyOne), percentile);
    first = std::max(first + queue.seconds(0, percentile), for_prompts) + usual.step;
  }

  Replica replica = at(crowded);
  replica.batch = mean_batch;
  replica.output_tokens_per_s = rate * work.job.output_len;
  replica.ttft_ms = kMsPerSecond * first;
  replica.prefill_share = usual.prefilling / usual.seconds;
  return replica;
}

PromptQueue::PromptQueue(const Worker& worker, double decoding_seconds)
    : layout_(worker.layout()),
      most_(worker.most_prompts()),
      lone_(worker.lone_prompt_seconds() + decoding_seconds),
      busy_(worker.busy_seconds_per_prompt(most_) + decoding_seconds / most_),
      full_pass_(std::max(lone_, busy_ * most_)),
      added_(worker.work().constants.request_ms / kMsPerSecond) {}

PromptQueue::PromptQueue(const Worker& worker, const Link& link) : PromptQueue(worker, 0) {
  const double sending = worker.send_cache_seconds(link);
  busy_ = std::max(busy_, sending / layout_.expert);
  added_ += sending + worker.work().constants.handoff_ms / kMsPerSecond;
}

double PromptQueue::pass_seconds(double rate) const {
  if (!(most_ > 1 && full_pass_ > lone_)) return lone_;
  // A pass of m prompts takes about sqrt(lone^2 + growth (m^2 - 1)), and holds those that arrived during the last one.
  // A request finds itself in a larger pass than the mean, which matters as far as a pass's time is fixed.
  const double growth = (full_pass_ * full_pass_ - lone_ * lone_) / (most_ * most_ - 1);
  const double spare = 1 - growth * rate * rate;
  const double bias = growth * rate * std::max(0.0, 1 - busy_ / lone_);
  return spare > 0 ? std::min(full_pass_, (bias + std::sqrt(bias * bias + spare * lone_ * lone_)) / spare) : full_pass_;
}

double PromptQueue::seconds(double load, double percentile, int workers) const {
  const double pass = pass_seconds(load / busy_);
  // A pass that is under way must end first, and the M/D/1 wait counts only one prompt's part of it.
  const double under_way = std::min(1.0, load * pass / busy_);
  const double left = percentile == 0              ? under_way / 2
                      : under_way > 1 - percentile ? 1 - (1 - percentile) / under_way
                                                   : 0;
  const double waits = workers > 1 ? chance_all_busy((1 - load) * std::sqrt(workers)) : load;
  const double queued = busy_ / workers * shared_service_wait(load, waits, percentile);
  return added_ + pass + queued + std::max(0.0, pass - busy_) * left;
}

Replica together_with_clients(const Worker& worker, int workers, double clients) {
  Replica all =
      Decoder(worker, Decoder::Prompts::own).with_clients(clients > 0 ? clients / workers : worker.largest_batch());
  all.decode.count = workers;
  all.chips *= workers;
  all.batch *= workers;
  all.output_tokens_per_s *= workers;
  return all;
}

Replica split_with_clients(const PromptQueue& queue, int readers, const Worker& writer, int writers, double clients) {
  constexpr int kHalvings = 24;
  /// With as many clients as fit, none stands in line for the prefill workers beyond this load's usual queue.
  constexpr double kFullLoad = 0.9;
  const ServingWork& work = writer.work();
  const double capacity = readers * queue.capacity();
  const auto reply_seconds = [&](double batch) {
    return work.reply_steps * writer.step_seconds(std::max(1.0, batch / writers));
  };
  // A client never waits for its own prompt, nor for any while each could have a worker to itself.
  const double contention = clients > 0 ? std::max(0.0, 1 - readers / clients) : kFullLoad;
  const auto holds = [&](double batch) {
    const double rate = batch / reply_seconds(batch);
    return rate < capacity &&
           (clients == 0 || batch + rate * queue.seconds(contention * rate / capacity, 0) <= clients);
  };
  double batch = writers * writer.largest_batch();
  if (!holds(batch)) {
    double too_many = batch;
    batch *= 1e-12;
    for (int halving = 0; halving < kHalvings; ++halving) {
      const double middle = std::sqrt(batch * too_many);
      (holds(middle) ? batch : too_many) = middle;
    }
  }
  const double reply = reply_seconds(batch);
  const double step = reply / work.reply_steps;
  const double rate = batch / reply;
  const double first =
      clients > 0 ? clients / rate - reply : queue.seconds(std::min(1.0, rate / capacity) * contention, 0);
  const Workers prefill{readers, queue.layout()};
  const Workers decode{writers, writer.layout()};
  return {.chips = prefill.chips() + decode.chips(),
          .decode = decode,
          .prefill = prefill,
          .batch = batch,
          .output_tokens_per_s = rate * work.job.output_len,
          .ttft_ms = kMsPerSecond * (first + step),
          .tpot_ms = kMsPerSecond * step / work.job.acceptance_length,
          .prefill_share = 1.0 * prefill.chips() / (prefill.chips() + decode.chips()),
          .weight_bytes_per_chip = writer.weight_bytes_per_chip(),
          .cache_bytes_per_chip = writer.cache_bytes_per_chip(batch / writers)};
}

}  // namespace flopcost
