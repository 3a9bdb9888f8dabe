#include <algorithm>
#include <cmath>

#include "performance/serving/serving.hpp"
#include "performance/serving/serving_layouts.hpp"
#include "performance/serving/serving_load.hpp"

namespace flopcost {
namespace {

/// Of a chip's memory, in a benchmark that fits in no other way.
constexpr double kSqueezedMemoryShare = 0.98;
/// So that, on a node or two, one more chip never loses a layout.
constexpr int kEverySizeUpTo = 16;

/// Equal copies of one worker.
struct Copies {
  Worker worker;
  int count = 0;
};

/// Every way to fill these chips, or some of them, with copies. No copy is left without a client.
std::vector<Copies> ways_to_fill(const ServingLayouts& layouts, int chips, double clients) {
  std::vector<Copies> ways;
  const auto try_size = [&](int size) {
    const int packed = layouts.copies_in(chips, size);
    const int count = clients > 0 && clients < packed ? static_cast<int>(clients) : packed;
    for (const Worker& worker : layouts.workers_of(size)) ways.push_back({worker, count});
  };
  const auto next = [&](int size) { return size < kEverySizeUpTo ? size + 1 : layouts.next_size(size); };
  for (int size = 1; size < std::min(chips, kLargestWorker); size = next(size)) try_size(size);
  if (chips > 0 && chips <= kLargestWorker) try_size(chips);
  return ways;
}

void keep_faster(std::optional<Replica>& best, const Replica& other) {
  if (other.output_tokens_per_s > (best ? best->output_tokens_per_s : 0)) best = other;
}

std::optional<Replica> test_together(const ServingLayouts& layouts, int chips, double clients) {
  std::optional<Replica> best;
  for (const auto& [worker, count] : ways_to_fill(layouts, chips, clients))
    keep_faster(best, together_with_clients(worker, count, clients));
  return best;
}

/// Takes the prefill layout with the most capacity, finds the decode layout for it, and then looks at prefill again.
std::optional<Replica> test_split(const ServingLayouts& layouts, const LoadTest& test, double clients) {
  const Link& link = layouts.link_within(test.chips);
  const std::vector<Copies> readers = ways_to_fill(layouts, test.prefill_chips, clients);
  if (readers.empty() || !(link.bytes_per_s > 0)) return std::nullopt;
  const auto tried = [&](const Copies& reader, const Worker& writer, int writers) {
    return split_with_clients(PromptQueue(reader.worker, link), reader.count, writer, writers, clients);
  };
  const Copies& roomiest = *std::ranges::max_element(
      readers, {}, [&](const Copies& reader) { return reader.count * PromptQueue(reader.worker, link).capacity(); });
  std::optional<Replica> best;
  for (const auto& [writer, count] : ways_to_fill(layouts, test.chips - test.prefill_chips, clients))
    keep_faster(best, tried(roomiest, writer, count));
  if (!best) return best;
  const Workers decode = best->decode;
  const Worker writer(layouts.work(), decode.layout);
  for (const Copies& reader : readers) keep_faster(best, tried(reader, writer, decode.count));
  return best;
}

}  // namespace

std::optional<Replica> serve_on(const ServingJob& job, const NodeShape& node, const LoadTest& test,
                                const ServingConstants& constants) {
  if (!can_model(job, node) || !std::isfinite(test.concurrency)) return std::nullopt;
  const ServingLayouts layouts(job, node, constants);
  const double clients = test.concurrency > 0 ? std::max(1.0, test.concurrency) : 0;
  std::optional<Replica> best =
      test.prefill_chips > 0 ? test_split(layouts, test, clients) : test_together(layouts, test.chips, clients);
  if (best) best->chips = test.chips;
  if (best || job.usable_memory_share >= kSqueezedMemoryShare) return best;
  ServingJob squeezed = job;
  squeezed.usable_memory_share = kSqueezedMemoryShare;
  if (job.kv_bits == 0 && job.precision != Precision::bf16) squeezed.kv_bits = 8;
  return serve_on(squeezed, node, test, constants);
}

}  // namespace flopcost
