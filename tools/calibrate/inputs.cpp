#include "inputs.hpp"

#include <nlohmann/json.hpp>

#include "files.hpp"

namespace flopcost::calibrate {

std::map<std::string, Chip> read_chips(const std::filesystem::path& root) {
  const auto document = nlohmann::json::parse(read_text(root / "pricing/accelerators.json"));
  std::map<std::string, Chip> chips;
  for (const auto& row : document.at("accelerators")) {
    chips[row.at("id")] = {.id = row.at("id"),
                           .name = row.at("name"),
                           .family = row.at("family"),
                           .software = row.at("software"),
                           .bf16_tflops = row.value("bf16_tflops", kUnknown),
                           .fp8_tflops = row.value("fp8_tflops", kUnknown),
                           .memory_gb = row.value("memory_gb", kUnknown),
                           .memory_gb_per_s = row.value("memory_gb_per_s", kUnknown),
                           .scaleup_gb_per_s = row.value("scaleup_gb_per_s", kUnknown),
                           .scaleup_domain = row.value("scaleup_domain", kUnknown),
                           .per_node = row.value("per_node", kUnknown),
                           .network_gbps = row.value("network_gbps", kUnknown)};
  }
  return chips;
}

Architecture read_architecture(const nlohmann::json& columns) {
  const auto size = [&](const char* key) { return columns.value(key, 0); };
  return {.layers = size("layers"),
          .hidden = size("hidden"),
          .heads = size("heads"),
          .kv_heads = size("kv_heads"),
          .head_dim = size("head_dim"),
          .v_head_dim = size("v_head_dim"),
          .ffn = size("ffn"),
          .vocab = size("vocab"),
          .experts = size("experts"),
          .top_k = size("top_k"),
          .shared_experts = size("shared_experts"),
          .dense_layers = size("dense_layers"),
          .dense_ffn = size("dense_ffn"),
          .q_lora_rank = size("q_lora_rank"),
          .kv_lora_rank = size("kv_lora_rank"),
          .sliding_window = size("sliding_window"),
          .sliding_layers = size("sliding_layers"),
          .gated_mlp = columns.at("gated_mlp"),
          .tied_embeddings = columns.at("tied_embeddings"),
          .causal = columns.at("causal")};
}

}  // namespace flopcost::calibrate
