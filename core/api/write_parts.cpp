#include "api/write_parts.hpp"

#include <algorithm>

#include "api/model_json.hpp"
#include "catalog/nearest_runs.hpp"
#include "performance/model/model.hpp"

namespace flopcost {

Json numbers(std::initializer_list<std::pair<const char*, AnyNumber>> members) {
  Json object = Json::object();
  for (const auto& [key, value] : members) object[key] = number(value.value);
  return object;
}

Json number_list(std::span<const double> values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(number(value));
  return list;
}

Json id_or_null(const Scenario& scenario, int option) {
  return option < 0 ? Json() : Json(scenario.options[static_cast<std::size_t>(option)].id);
}

Json ids_of(const Scenario& scenario, const std::vector<int>& options) {
  Json ids = Json::array();
  for (const int option : options) ids.push_back(id_or_null(scenario, option));
  return ids;
}

Json paths_of(const Scenario& scenario, std::span<const Address> inputs) {
  Json paths = Json::array();
  for (const Address& input : inputs) paths.push_back(input.path(scenario));
  return paths;
}

const char* name_of(Category category) {
  constexpr std::array kNames{"compute", "hardware", "facility", "storage", "network",
                              "people",  "services", "other",    "relief"};
  return kNames.at(static_cast<std::size_t>(category));
}

const char* name_of(Dimension dimension) {
  constexpr std::array kNames{"money", "time", "power", "energy", "data", "number"};
  return kNames.at(static_cast<std::size_t>(dimension));
}

Json write_value(const Field& field, double value) {
  if (!known(value)) return nullptr;
  if (field.type == FieldType::flag) return value == 1;
  return field.type == FieldType::choice ? Json(field.choices[static_cast<std::size_t>(value)]) : number(value);
}

Json write_edit(const Scenario& scenario, const Address& input, double value) {
  return {{"input", input.path(scenario)}, {"value", write_value(*input.field, value)}};
}

Json write_spec(const Scenario& scenario, const Option& option, const Workload& work) {
  Json spec;
  spec["kind"] = option.kind_name();
  const Owner owner(scenario, option);
  const auto& shared = scenario.every_option;
  for (const Field& field : fields()) {
    if (const Input* input = field.input(owner)) {
      if (!input->stated || !field.suits(work) ||
          std::find(shared.begin(), shared.end(), std::pair(&field, input->given)) != shared.end())
        continue;
      if (input->applies && (field.type != FieldType::flag || input->value == 1))
        spec[field.key] = write_value(field, input->value);
    } else if (const Name* name = field.name(owner); name != nullptr && name->stated) {
      spec[field.key] = name->value;
    }
  }
  return spec;
}

void write_source(const Provenance* source, Json& into) {
  constexpr std::array kOrigins{"listed", "derived", "assumed", "yours", "pinned"};
  into["origin"] = kOrigins.at(static_cast<std::size_t>(source != nullptr ? source->basis : Basis::assumed));
  if (source == nullptr) return;
  if (!source->source.empty()) into["source"] = source->source;
  if (!source->as_of.empty()) into["as_of"] = source->as_of;
  if (!source->note.empty()) into["note"] = source->note;
}

Json write_architecture(const Architecture& model) {
  Json shape;
  for (const auto& [key, size] : kArchitectureSizes) {
    if (model.*size != 0) shape[key] = model.*size;
  }
  for (const auto& [key, flag] : kArchitectureFlags) shape[key] = model.*flag;
  write_model_details(model, shape);
  return shape;
}

Json write_model(const Architecture& model) {
  Json facts = numbers({{"parameters", parameters(model)},
                        {"active_parameters", active_parameters(model)},
                        {"kv_bytes_per_token", kv_bytes_per_token(model)},
                        {"weight_bytes", native_weight_bytes(model)}});
  facts["architecture"] = write_architecture(model);
  return facts;
}

Json write_token_prices(const std::optional<TokenPrices>& prices) {
  if (!prices) return nullptr;
  return numbers({{"usd_per_million_input_tokens", prices->per_million_input},
                  {"usd_per_million_output_tokens", prices->per_million_output}});
}

void write_estimate(const TrainingEstimate& estimate, const Chip& chip, Json& into) {
  const Layout& layout = estimate.layout;
  Json& laid = into["layout"] = numbers({{"data", layout.data},
                                         {"tensor", layout.tensor},
                                         {"pipeline", layout.pipeline},
                                         {"context", layout.context},
                                         {"expert", layout.expert},
                                         {"micro_batch", layout.micro_batch},
                                         {"interleave", layout.interleave},
                                         {"shard_group", layout.shard_group},
                                         {"idle_chips", estimate.idle_chips}});
  laid["sharding"] = kShardingNames.at(static_cast<std::size_t>(layout.sharding));
  laid["recompute"] = kRecomputeNames.at(static_cast<std::size_t>(layout.recompute));
  laid["offloaded_optimizer"] = estimate.offloaded_optimizer;
  laid["compact_optimizer"] = estimate.compact_optimizer;
  into["global_batch_seqs"] = number(estimate.global_batch_seqs);
  const ChipMemory& memory = estimate.memory;
  into["memory_gb"] = numbers({{"weights", memory.weights / 1e9},
                               {"gradients", memory.gradients / 1e9},
                               {"optimizer", memory.optimizer / 1e9},
                               {"activations", memory.activations / 1e9},
                               {"capacity", chip.memory_gb}});
  const StepTime& step = estimate.step;
  into["step_seconds"] = numbers({{"compute", step.compute},
                                  {"recompute", step.recompute},
                                  {"tensor", step.tensor},
                                  {"context", step.context},
                                  {"expert", step.expert},
                                  {"pipeline", step.pipeline},
                                  {"data", step.data},
                                  {"optimizer", step.optimizer}});
}

Json write_replica(const Replica& replica, const Chip& chip) {
  Json written = numbers({{"chips", replica.chips},
                          {"tensor", replica.decode.layout.tensor},
                          {"pipeline", replica.decode.layout.pipeline},
                          {"expert", replica.decode.layout.expert},
                          {"batch", replica.batch},
                          {"ttft_ms", replica.ttft_ms},
                          {"tpot_ms", replica.tpot_ms}});
  written["memory_gb"] = numbers({{"weights", replica.weight_bytes_per_chip / 1e9},
                                  {"cache", replica.cache_bytes_per_chip / 1e9},
                                  {"capacity", chip.memory_gb}});
  if (replica.prefill.count == 0) return written;
  for (const auto& [task, workers] : {std::pair("prefill", replica.prefill), {"decode", replica.decode}}) {
    written[task] = numbers({{"chips", workers.chips()},
                             {"workers", workers.count},
                             {"tensor", workers.layout.tensor},
                             {"pipeline", workers.layout.pipeline},
                             {"expert", workers.layout.expert}});
  }
  return written;
}

Json write_nearest_runs(const Catalog& catalog, std::span<const PublishedRun> runs, const PublishedRun& like) {
  Json list = Json::array();
  for (const PublishedRun* run : nearest_runs(catalog, runs, like)) {
    Json written = numbers({{"accelerators", run->accelerators},
                            {"length", run->length},
                            {"tokens_per_s_per_accelerator", run->tokens_per_s_per_accelerator}});
    written["id"] = run->id;
    written["model"] = run->model;
    written["accelerator"] = run->accelerator;
    written["precision"] = run->precision;
    written["software"] = run->software;
    written["source"] = run->source;
    written["flag"] = run->flag;
    if (!run->method.empty()) written["method"] = run->method;
    list.push_back(std::move(written));
  }
  return list;
}

}  // namespace flopcost
