#pragma once

#include <string_view>

#include "performance/serving/serving.hpp"
#include "support/catalog.hpp"

namespace flopcost {

// The frozen catalogue has nominal memory sizes, of which this share is about nine tenths of the true ones.
inline ServingJob serving_job(std::string_view model, Precision precision, double input_len, double output_len) {
  return {.model = preset(model),
          .precision = precision,
          .tuned = true,
          .input_len = input_len,
          .output_len = output_len,
          .usable_memory_share = 0.96};
}

inline ServingConstants committed_constants(const NodeShape& node) {
  return serving_constants(Figures(test_catalog().figures), *node.chip);
}

inline std::optional<Replica> serve(const ServingJob& job, std::string_view chip, int chips, double concurrency = 0) {
  const NodeShape node = node_of(chip);
  return serve_on(job, node, {chips, concurrency}, committed_constants(node));
}

}  // namespace flopcost
