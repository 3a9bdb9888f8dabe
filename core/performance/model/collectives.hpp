#pragma once

namespace flopcost {

/// What one rank achieves in one direction.
struct Link {
  double bytes_per_s = 0;
  double hop_seconds = 0;
};

// In all of these `bytes` is the whole array, and the ranks form a ring.

/// Also a reduce-scatter, or an all-to-all of one rank's buffer.
inline double all_gather_seconds(double bytes, double ranks, const Link& link) {
  if (ranks <= 1) return 0;
  return (ranks - 1) * (bytes / (ranks * link.bytes_per_s) + link.hop_seconds);
}

/// Over `domains` scale-up domains of `inside` ranks each. Every rank sends its own share over the network.
inline double all_gather_seconds(double bytes, double inside, const Link& scaleup, double domains,
                                 const Link& network) {
  return all_gather_seconds(bytes, inside, scaleup) + all_gather_seconds(bytes / inside, domains, network);
}

inline double all_reduce_seconds(double bytes, double inside, const Link& scaleup, double domains,
                                 const Link& network) {
  return 2 * all_gather_seconds(bytes, inside, scaleup, domains, network);
}

inline double send_seconds(double bytes, const Link& link) { return bytes / link.bytes_per_s + link.hop_seconds; }

}  // namespace flopcost
