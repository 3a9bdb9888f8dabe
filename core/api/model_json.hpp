#pragma once

#include <array>
#include <string>
#include <string_view>

#include "api/json.hpp"
#include "catalog/architecture.hpp"

// All of a model beyond its flat sizes and flags, which is written alike in a scenario, a catalogue and an answer.

namespace flopcost {

inline constexpr std::array<std::string_view, 6> kModelDetailKeys{"groups",     "weights",        "context_limit",
                                                                  "mtp_layers", "prefill_layers", "table_parameters"};

void read_model_details(const Json& json, Architecture& model, const std::string& path, Faults& faults);
void write_model_details(const Architecture& model, Json& into);
/// Adds them to the scenario schema's `architecture`.
void define_model_details(Json& definitions);

}  // namespace flopcost
