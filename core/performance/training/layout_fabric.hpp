#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "performance/model/collectives.hpp"
#include "performance/model/hardware.hpp"

namespace flopcost {

/// The time of one collective among a fixed group of ranks.
struct Transfer {
  double seconds_per_byte = 0;
  double latency = 0;
};

/// A fleet's links: scale-up links inside each domain, and each chip's share of its node's network between them.
class Fabric {
 public:
  Fabric(const NodeShape& node, double torus_dimensions)
      : domain_(std::max({node.scaleup_domain, node.chips, 1})), torus_dimensions_(torus_dimensions) {
    const Chip& chip = *node.chip;
    // Without links of their own, a node's chips share the host's PCIe bridges.
    const double sharing = node.scaleup_domain < node.chips ? kSharedBusEfficiency : 1;
    const double usual_gbps = known_or(chip.network_gbps / chip.per_node, kPlainNetworkGbps / std::max(node.chips, 1));
    const double gbps = known_or(node.network_gbps / std::max(node.chips, 1), usual_gbps);
    scaleup_.bytes_per_s = 1e9 * kEfficiency * sharing * known_or(node.scaleup_gb_per_s, chip.scaleup_gb_per_s);
    network_.bytes_per_s = 1e9 * kEfficiency * gbps / 8;
    // Links of no speed then lose every comparison, and no zero is divided by zero.
    scaleup_.bytes_per_s = std::max(scaleup_.bytes_per_s, 1.0);
    network_.bytes_per_s = std::max(network_.bytes_per_s, 1.0);
  }

  /// How many of `ranks`, placed `stride` chips apart, share a domain.
  [[nodiscard]] int inside(int ranks, int stride) const { return std::clamp(domain_ / stride, 1, ranks); }

  /// An all-gather or reduce-scatter, for each byte of the whole array. Latency grows as in a tree.
  [[nodiscard]] Transfer gather(int ranks, int stride) const {
    if (ranks <= 1) return {};
    const int near = inside(ranks, stride);
    const double domains = static_cast<double>(ranks) / near;
    return {all_gather_seconds(1, near, scaleup_, domains, network_), latency(ranks, near)};
  }

  /// An all-to-all that takes each byte to `copies` of the ranks. It crosses the network once for each domain that
  /// it reaches, while other bytes move within the domains.
  [[nodiscard]] Transfer scatter(int ranks, int stride, double copies) const {
    if (ranks <= 1) return {};
    const int near = inside(ranks, stride);
    const double domains = static_cast<double>(ranks) / near;
    const double reached = ranks == near ? 1 : domains * (1 - std::pow(1 - 1 / domains, copies));
    return {std::max(all_gather_seconds(copies * hops(near), near, scaleup_),
                     all_gather_seconds(reached, domains, network_)),
            latency(ranks, near)};
  }

  /// From one rank to another, in a job that spans this many chips.
  [[nodiscard]] Transfer send(int chips) const {
    if (chips <= domain_) return {send_seconds(1, scaleup_), kScaleupHopSeconds};
    return {send_seconds(1, network_), kNetworkHopSeconds};
  }

 private:
  static constexpr double kEfficiency = 0.8;
  static constexpr double kSharedBusEfficiency = 0.5;
  static constexpr double kPlainNetworkGbps = 100;
  static constexpr double kScaleupHopSeconds = 5e-6;
  static constexpr double kNetworkHopSeconds = 20e-6;

  /// The links that a byte takes to a random rank: a quarter of the way round each ring of a torus.
  [[nodiscard]] double hops(int ranks) const {
    return torus_dimensions_ > 0 ? std::max(1.0, torus_dimensions_ * std::pow(ranks, 1 / torus_dimensions_) / 4) : 1;
  }
  static double doublings(int ranks) { return static_cast<double>(std::bit_width(static_cast<unsigned>(ranks - 1))); }
  static double latency(int ranks, int near) {
    return kScaleupHopSeconds * doublings(near) + kNetworkHopSeconds * (doublings(ranks) - doublings(near));
  }

  int domain_;
  double torus_dimensions_;
  Link scaleup_;
  Link network_;
};

}  // namespace flopcost
