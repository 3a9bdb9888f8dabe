#pragma once

#include <array>
#include <string>
#include <string_view>

#include "performance/serving/serving.hpp"

namespace flopcost {

struct ServingConstantName {
  std::string_view name;
  double ServingConstants::*member;
};

/// Links depend on this order, until the speed model's release rises.
inline constexpr auto kServingConstantNames = std::to_array<ServingConstantName>({
    {"matmul_efficiency", &ServingConstants::matmul_efficiency},
    {"bandwidth_efficiency", &ServingConstants::bandwidth_efficiency},
    {"link_efficiency", &ServingConstants::link_efficiency},
    {"cache_read_efficiency", &ServingConstants::cache_read_efficiency},
    {"attention_efficiency", &ServingConstants::attention_efficiency},
    {"expert_efficiency", &ServingConstants::expert_efficiency},
    {"layer_us", &ServingConstants::layer_us},
    {"prompt_layer_us", &ServingConstants::prompt_layer_us},
    {"hop_us", &ServingConstants::hop_us},
    {"sequence_us", &ServingConstants::sequence_us},
    {"exchange_us", &ServingConstants::exchange_us},
    {"expert_width", &ServingConstants::expert_width},
    {"mixed_step_share", &ServingConstants::mixed_step_share},
    {"extra_kernels", &ServingConstants::extra_kernels},
    {"draft_layers", &ServingConstants::draft_layers},
    {"request_ms", &ServingConstants::request_ms},
    {"handoff_ms", &ServingConstants::handoff_ms},
    {"fp8_gain", &ServingConstants::fp8_gain},
    {"fp4_speedup", &ServingConstants::fp4_speedup},
    {"installed_overhead", &ServingConstants::installed_overhead},
    {"installed_experts", &ServingConstants::installed_experts},
    {"installed_kernels", &ServingConstants::installed_kernels},
    {"burst_prompts", &ServingConstants::burst_prompts},
    {"mesh_peers", &ServingConstants::mesh_peers},
});

/// Such as "serving/hopper/layer_us".
std::string serving_figure_id(std::string_view scope, std::string_view name);
/// The name of the figure that counts a chip's published runs at one precision, such as "runs_fp8".
std::string_view serving_runs_name(Precision precision);
/// The name of the figure that holds the range of the truth for one stack.
std::string_view serving_range_name(bool tuned);

}  // namespace flopcost
