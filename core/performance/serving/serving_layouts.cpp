#include "performance/serving/serving_layouts.hpp"

#include <algorithm>
#include <bit>

#include "performance/model/model.hpp"

namespace flopcost {
namespace {

/// Sizes beyond this are tried only for a job that needs nearly as many chips to fit at all.
constexpr int kLargestUsualWorker = 256;

std::vector<int> divisors(int number) {
  std::vector<int> found;
  for (int small = 1; small * small <= number; ++small) {
    if (number % small != 0) continue;
    found.push_back(small);
    if (small * small != number) found.push_back(number / small);
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

std::vector<Worker> ServingLayouts::workers_of(int chips) const {
  std::vector<Worker> workers;
  const bool may_fit = chips * work_.usable_bytes_per_chip >= work_.weight_bytes() + work_.sequence(1).bytes;
  const bool connected = chips == 1 || (work_.scaleup.bytes_per_s > 0 && link_within(chips).bytes_per_s > 0);
  if (!may_fit || !connected) return workers;
  // Groups must tile the worker without any being cut by the network part of the way through.
  const auto aligned = [&](int group) {
    return chips <= work_.island || work_.island % group == 0 || group % work_.island == 0;
  };
  const Architecture& model = work_.job.model;
  const int most_groups = expert_layers(model) > 0 ? model.experts : 1;
  const std::vector<int> degrees = divisors(chips);
  for (const int pipeline : degrees) {
    const int stage = chips / pipeline;
    if (pipeline > model.layers) break;
    if (!aligned(stage)) continue;
    for (const int tensor : degrees) {
      if (tensor > std::min(stage, model.heads)) break;
      if (stage % tensor != 0 || tensor == work_.job.skipped_tensor || stage / tensor > most_groups) continue;
      // Engines want the heads to divide evenly, but pad them rather than leave part of a node idle.
      if ((model.heads % tensor != 0 && tensor != node_chips_) || !aligned(tensor)) continue;
      const Worker worker(work_, {.tensor = tensor, .pipeline = pipeline, .expert = stage / tensor});
      if (worker.largest_batch() > 0) workers.push_back(worker);
    }
  }
  return workers;
}

int ServingLayouts::fewest_chips(int most) const {
  for (int chips = 1; chips <= most; chips = chips < node_chips_ ? next_size(chips) : chips + node_chips_) {
    if (!workers_of(chips).empty()) return chips;
  }
  return 0;
}

std::vector<int> ServingLayouts::sizes(int most) const {
  const int fewest = fewest_chips(most);
  const int largest = fewest > 0 ? std::min(most, std::max(kLargestUsualWorker, 2 * fewest)) : -1;
  std::vector<int> found;
  for (int chips = fewest; chips <= largest; chips = next_size(chips)) found.push_back(chips);
  return found;
}

int ServingLayouts::next_size(int chips) const {
  if (chips >= node_chips_) {
    const int nodes = chips / node_chips_;
    const int stride = std::max(1, static_cast<int>(std::bit_floor(static_cast<unsigned>(nodes))) / 4);
    return (nodes / stride + 1) * stride * node_chips_;
  }
  int size = chips + 1;
  while (node_chips_ % size != 0 && !std::has_single_bit(static_cast<unsigned>(size))) ++size;
  return size;
}

int ServingLayouts::copies_in(int chips, int size) const {
  if (size >= node_chips_) return chips / size;
  return chips / node_chips_ * (node_chips_ / size) + chips % node_chips_ / size;
}

}  // namespace flopcost
