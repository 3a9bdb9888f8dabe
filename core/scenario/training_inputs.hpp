#pragma once

#include <array>
#include <string_view>

#include "base/faults.hpp"
#include "scenario/workload.hpp"

// What a training run is made of, whether it is stated in tokens or in images.

namespace flopcost {

class FieldTable;

inline constexpr std::array<std::string_view, 3> kRoutingNames{"automatic", "real", "balanced"};
inline constexpr std::array<std::string_view, 3> kSampleNames{"text", "images", "diffusion"};

inline bool on_text(const Training& work) { return work.samples.is(Samples::text); }
/// For images, the tokens of one image.
double sequence_length(const Training& work);
/// All that the run passes through the model, without padding.
double training_tokens(const Training& work);
/// The job as the workload states it, before an option lays it out.
TrainingJob stated_job(const Workload& workload, Precision precision, Stack stack);

void add_image_fields(FieldTable& table);
void add_packing_and_routing_fields(FieldTable& table);
/// Finds inputs that contradict each other.
void check_training(const Workload& workload, Faults& faults);

}  // namespace flopcost
