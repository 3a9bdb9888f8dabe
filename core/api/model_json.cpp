#include "api/model_json.hpp"

#include <algorithm>
#include <vector>

#include "api/read_scenario.hpp"
#include "base/text.hpp"
#include "catalog/layer_keys.hpp"
#include "catalog/limits.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostGroups = 200;
constexpr double kMostOtherParameters = 2e9;
constexpr double kMostTableParameters = 1e14;

struct ModelCount {
  const char* key;
  int Architecture::*member;
  double most;
  const char* help;
};

constexpr std::array kModelCounts{
    ModelCount{"context_limit", &Architecture::context_limit, 1e9, "The most tokens that the model was made for."},
    ModelCount{"mtp_layers", &Architecture::mtp_layers, 100, "Heads that draft the next tokens."},
    ModelCount{"prefill_layers", &Architecture::prefill_layers, kMostModelSize,
               "The layers that a prompt passes through, if not all."},
};

/// One object of a model, with where to report its faults.
struct ModelObject {
  const Json& json;
  std::string path;
  Faults& faults;

  [[nodiscard]] ModelObject inner(std::string_view key) const {
    return {member(json, key), child_path(path, key), faults};
  }

  /// False if it is left out, too.
  [[nodiscard]] bool is_object() const {
    if (!json.is_null() && !json.is_object())
      faults.add(path, join({"This must be an object, not ", describe_value(json), "."}));
    return json.is_object();
  }

  /// Zero if it is left out or at fault.
  [[nodiscard]] double count(std::string_view key, double most, bool required = false) const {
    const Json& value = member(json, key);
    if (value.is_null() && !required) return 0;
    return known_or(read_whole(value, required ? 1 : 0, most, child_path(path, key), faults), 0);
  }

  void require(bool holds, std::string_view key, const char* message) const {
    if (!holds) faults.add(child_path(path, key), message);
  }

  void allow(const std::vector<std::string_view>& keys) const {
    for (const auto& item : json.items()) {
      if (std::find(keys.begin(), keys.end(), item.key()) != keys.end()) continue;
      faults.add(child_path(path, item.key()),
                 join({"There is no key ", in_quotes(item.key()), " here.", suggestion(item.key(), keys)}));
    }
  }
};

template <class Part>
void read_part_sizes(const ModelObject& object, Part& part, std::vector<std::string_view> keys) {
  for (const LayerKey<Part>& key : kLayerKeys<Part>) {
    keys.emplace_back(key.name);
    if (key.size != nullptr) {
      part.*key.size = static_cast<int>(object.count(key.name, kMostModelSize, key.required));
    } else if (const Json& value = member(object.json, key.name); !value.is_null()) {
      object.require(value.is_boolean(), key.name, "This must be true or false.");
      part.*key.flag = value == true;
    }
  }
  object.allow(keys);
}

void check_indexer(const ModelObject& object, int heads, int width, bool picks) {
  object.require((heads > 0) == (width > 0), heads > 0 ? "index_dim" : "index_heads",
                 "An indexer needs both its heads and their width.");
  object.require(heads == 0 || picks, "index_heads", "Only a layer that picks what it reads has an indexer.");
}

void settle_layer(const ModelObject& object, Softmax& layer, std::string_view kind) {
  if (layer.kv_heads == 0) layer.kv_heads = layer.heads;
  if (layer.v_head_dim == 0) layer.v_head_dim = std::max(1, layer.head_dim - layer.rope_dim);
  const bool reads_all = layer.reach == Reach::full;
  object.require(layer.kv_heads <= layer.heads, "kv_heads", "There cannot be more key-value heads than heads.");
  object.require(reads_all == (layer.window == 0), "window",
                 reads_all ? "This kind of attention reads every token, so it has no window."
                           : "This kind of attention needs the most tokens that it reads.");
  object.require(kind != "latent" || layer.kv_lora_rank > 0, "kv_lora_rank", "Latent attention needs its rank.");
  object.require(layer.rope_dim <= (layer.kv_lora_rank > 0 ? layer.head_dim : 0), "rope_dim",
                 "This is a part of the head's width, and only for latent attention.");
  check_indexer(object, layer.index_heads, layer.index_dim, layer.reach == Reach::sparse);
}

Attention read_attention(const ModelObject& object) {
  if (!object.is_object()) return {};
  const double index = read_choice(member(object.json, "kind"), kAttentionKinds, object.path + ".kind", object.faults);
  if (!known(index)) return {};
  const std::string_view kind = kAttentionKinds.at(static_cast<std::size_t>(index));
  Attention attention = attention_of_kind(kind);
  std::visit([&](auto& layer) { read_part_sizes(object, layer, {"kind"}); }, attention);
  if (auto* layer = std::get_if<Softmax>(&attention)) settle_layer(object, *layer, kind);
  if (const auto* layer = std::get_if<Compressed>(&attention))
    check_indexer(object, layer->index_heads, layer->index_dim, layer->ratio > 0 && layer->top_k > 0);
  if (auto* layer = std::get_if<Linear>(&attention)) {
    if (layer->key_heads == 0) layer->key_heads = layer->heads;
    if (layer->v_head_dim == 0) layer->v_head_dim = layer->head_dim;
  }
  return attention;
}

Mlp read_mlp(const ModelObject& object) {
  Mlp mlp;
  if (!object.is_object()) return mlp;
  read_part_sizes(object, mlp, {});
  if (mlp.experts == 0) {
    object.require(mlp.top_k + mlp.expert_ffn + mlp.expert_latent == 0, "experts", "Give the number of experts.");
    return mlp;
  }
  object.require(mlp.top_k > 0, "top_k", "A mixture of experts needs the experts used for each token.");
  object.require(mlp.top_k <= mlp.experts, "top_k", "A token cannot use more experts than there are.");
  object.require(mlp.expert_ffn > 0, "expert_ffn", "A mixture of experts needs the width of one expert.");
  return mlp;
}

LayerGroups read_groups(const ModelObject& list) {
  if (list.json.is_null()) return {};
  if (!list.json.is_array() || list.json.empty() || list.json.size() > kMostGroups) {
    list.faults.add(list.path, join({"This must be a list of 1 to ", format_number(kMostGroups), " groups."}));
    return {};
  }
  std::vector<LayerGroup> groups;
  for (const Json& json : list.json) {
    const ModelObject object{json, child_path(list.path, std::to_string(groups.size())), list.faults};
    LayerGroup& group = groups.emplace_back();
    if (!object.is_object() && !json.is_null()) continue;
    object.allow({"layers", "attention", "mlp", "other_parameters"});
    group = {.layers = static_cast<int>(object.count("layers", kMostModelSize, true)),
             .attention = read_attention(object.inner("attention")),
             .mlp = read_mlp(object.inner("mlp")),
             .other_parameters = static_cast<int>(object.count("other_parameters", kMostOtherParameters))};
    object.require(json.contains("attention") || json.contains("mlp"), "attention",
                   "A group needs attention, an MLP or both.");
  }
  return LayerGroups(std::move(groups));
}

WeightFormats read_weights(const ModelObject& object) {
  WeightFormats weights;
  if (!object.is_object()) return weights;
  std::vector<std::string_view> keys;
  for (const auto& [key, part] : kWeightParts) {
    keys.emplace_back(key);
    const ModelObject format = object.inner(key);
    if (format.json.is_null()) continue;
    const double index = known_or(read_choice(format.json, kWeightFormatNames, format.path, format.faults), 0);
    weights.*part = static_cast<WeightFormat>(static_cast<int>(index));
  }
  object.allow(keys);
  return weights;
}

template <class Part>
Json write_part_sizes(const Part& part) {
  Json sizes = Json::object();
  static constexpr Part kUnset{};
  for (const LayerKey<Part>& key : kLayerKeys<Part>) {
    if (key.size != nullptr && part.*key.size != 0) sizes[key.name] = part.*key.size;
    if (key.flag != nullptr && part.*key.flag != kUnset.*key.flag) sizes[key.name] = part.*key.flag;
  }
  return sizes;
}

Json write_group(const LayerGroup& group) {
  Json written{{"layers", group.layers}};
  if (const std::string_view kind = kind_of(group.attention); !kind.empty()) {
    written["attention"] = std::visit([](const auto& layer) { return write_part_sizes(layer); }, group.attention);
    written["attention"]["kind"] = kind;
  }
  if (group.mlp != Mlp{} || written.size() == 1) written["mlp"] = write_part_sizes(group.mlp);
  if (group.other_parameters > 0) written["other_parameters"] = group.other_parameters;
  return written;
}

template <class Part>
void define_part_sizes(Json& properties) {
  for (const LayerKey<Part>& key : kLayerKeys<Part>)
    properties[key.name]["type"] = key.size != nullptr ? "integer" : "boolean";
}

constexpr std::string_view kLayerGroupSchema = R"({
  "type": "object", "required": ["layers"], "additionalProperties": false,
  "description": "Layers that are alike. docs/models.md says which sizes each kind of attention takes.",
  "properties": {
    "layers": {"type": "integer", "minimum": 1},
    "attention": {"type": "object", "required": ["kind"], "additionalProperties": false},
    "mlp": {"type": "object", "additionalProperties": false},
    "other_parameters": {"type": "integer", "minimum": 0}}
})";

}  // namespace

void read_model_details(const Json& json, Architecture& model, const std::string& path, Faults& faults) {
  const ModelObject object{json, path, faults};
  model.groups = read_groups(object.inner("groups"));
  model.weights = read_weights(object.inner("weights"));
  for (const ModelCount& count : kModelCounts)
    model.*count.member = static_cast<int>(object.count(count.key, count.most));
  model.table_parameters = static_cast<std::int64_t>(object.count("table_parameters", kMostTableParameters));
}

void write_model_details(const Architecture& model, Json& into) {
  for (const LayerGroup& group : model.groups.all()) into["groups"].push_back(write_group(group));
  for (const auto& [key, part] : kWeightParts) {
    if (model.weights.*part != WeightFormat::bf16)
      into["weights"][key] = kWeightFormatNames.at(static_cast<std::size_t>(model.weights.*part));
  }
  for (const ModelCount& count : kModelCounts) {
    if (model.*count.member > 0) into[count.key] = model.*count.member;
  }
  if (model.table_parameters > 0) into["table_parameters"] = model.table_parameters;
}

void define_model_details(Json& definitions) {
  Json& group = (definitions["group"] = parse_own_json(kLayerGroupSchema))["properties"];
  Json& attention = group["attention"]["properties"];
  for (const std::string_view kind : kAttentionKinds) attention["kind"]["enum"].push_back(kind);
  define_part_sizes<Softmax>(attention);
  define_part_sizes<Compressed>(attention);
  define_part_sizes<Linear>(attention);
  define_part_sizes<StateSpace>(attention);
  define_part_sizes<Mlp>(group["mlp"]["properties"]);

  for (const std::string_view name : kWeightFormatNames) definitions["format"]["enum"].push_back(name);
  Json& weights = definitions["weights"];
  weights["type"] = "object";
  weights["additionalProperties"] = false;
  weights["description"] = "How the checkpoint stores each kind of tensor. One that is left out is bf16.";
  for (const auto& part : kWeightParts) weights["properties"][part.first]["$ref"] = "#/$defs/format";

  Json& model = definitions["architecture"]["properties"];
  model["groups"]["type"] = "array";
  model["groups"]["items"]["$ref"] = "#/$defs/group";
  model["weights"]["$ref"] = "#/$defs/weights";
  const auto define = [&](const char* key, double most, const char* help) {
    model[key] = {{"type", "integer"}, {"minimum", 0}, {"maximum", number(most)}, {"description", help}};
  };
  for (const ModelCount& count : kModelCounts) define(count.key, count.most, count.help);
  define("table_parameters", kMostTableParameters, "N-gram tables, which are looked up and never multiplied.");
}

}  // namespace flopcost
