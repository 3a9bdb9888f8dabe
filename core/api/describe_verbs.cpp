#include "api/model_json.hpp"
#include "api/verbs.hpp"
#include "api/write_parts.hpp"
#include "base/text.hpp"
#include "explore/simulate.hpp"
#include "explore/sweep.hpp"

namespace flopcost {
namespace {

constexpr std::array kScopeNames{"workload", "model", "option", "finance", "constraints"};
constexpr std::array kTypeNames{"number", "whole", "share", "flag", "choice", "name"};

Json names_in(std::span<const std::string_view> names) {
  Json list = Json::array();
  for (const std::string_view name : names) list.push_back(name);
  return list;
}

Json describe_field(const Field& field) {
  Json described = field.numeric() ? numbers({{"min", field.min}, {"max", field.max}}) : Json();
  described["scope"] = kScopeNames.at(static_cast<std::size_t>(field.place.scope));
  described["type"] = kTypeNames.at(static_cast<std::size_t>(field.type));
  described["key"] = field.key;
  described["label"] = field.label;
  described["help"] = field.help;
  described["unit"] = field.unit;
  described["dimension"] = name_of(field.place.dimension);
  described["group"] = field.group;
  described["workloads"] = names_in(field.workloads);
  if (known(field.usual_min)) described["usual"] = number_list(std::array{field.usual_min, field.usual_max});
  if (!field.choices.empty()) described["choices"] = names_in(field.choices);
  if (!field.when_empty.empty()) described["when_empty"] = field.when_empty;
  if (field.place.scope == Scope::option) described["options"] = names_in(field.options);
  if (field.whole_work_only) described["whole_work_only"] = true;
  if (field.moves_layout) described["moves_layout"] = true;
  return described;
}

Json field_schema(const Field& field) {
  constexpr std::array kJsonTypes{"number", "integer", "number", "boolean", "string", "string"};
  Json schema = field.numeric() ? numbers({{"minimum", field.min}, {"maximum", field.max}}) : Json();
  schema["type"] = kJsonTypes.at(static_cast<std::size_t>(field.type));
  schema["title"] = join({field.label, field.unit.empty() ? "" : ", ", field.unit});
  schema["description"] = field.help;
  if (!field.choices.empty()) schema["enum"] = names_in(field.choices);
  return schema;
}

/// Adds the fields of a scope to an object's schema: for a workload or an option, those of this kind.
void add_properties(Json& object, Scope scope, std::string_view kind = "") {
  object["type"] = "object";
  object["additionalProperties"] = false;
  for (const Field& field : fields()) {
    if (field.place.scope != scope || !field.accepted_by(kind)) continue;
    if (!object["properties"].contains(field.key)) object["properties"][field.key] = field_schema(field);
  }
}

/// All that the field table does not declare.
constexpr std::string_view kSchemaFrame = R"({
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "flopcost scenario",
  "type": "object",
  "additionalProperties": false,
  "required": ["version", "workload"],
  "properties": {
    "$schema": {"type": "string"},
    "version": {"const": 1},
    "title": {"type": "string"},
    "assume": {"enum": ["typical", "nothing"]},
    "seed": {"type": "integer", "minimum": 0},
    "workload": {"oneOf": [{"$ref": "#/$defs/run"}, {"$ref": "#/$defs/training"}, {"$ref": "#/$defs/capacity"}, {"$ref": "#/$defs/inference"}, {"$ref": "#/$defs/portfolio"}]},
    "options": {"type": "array", "items": {"type": "object", "required": ["id"],
      "oneOf": [{"$ref": "#/$defs/cloud"}, {"$ref": "#/$defs/owned"}, {"$ref": "#/$defs/hybrid"}, {"$ref": "#/$defs/api"}, {"$ref": "#/$defs/plan"}]}},
    "finance": {"properties": {
      "credits": {"type": "array", "items": {"$ref": "#/$defs/allowance"}, "description": "They pay a provider's charges as these fall due, but never a sum paid up front."},
      "spend_commitments": {"type": "array", "items": {"$ref": "#/$defs/allowance"}, "description": "Money that is owed to a provider in any case."}}},
    "currency": {"type": "object", "required": ["code", "per_usd"], "additionalProperties": false,
      "description": "How money is shown. Keys and values stay US dollars.",
      "properties": {"code": {"type": "string", "pattern": "^[A-Z]{3}$"}, "per_usd": {"type": "number", "exclusiveMinimum": 0}, "as_of": {"type": "string"}}},
    "ranges": {"type": "object", "additionalProperties": {"type": "object", "required": ["low", "high"], "additionalProperties": false,
      "properties": {"low": {"type": "number"}, "high": {"type": "number"}, "shape": {"enum": ["uniform", "lognormal"]}}}},
    "catalog": {"type": "object", "description": "Your own prices, chips and servers, in the format of the catalogue."},
    "pinned": {"type": "object", "description": "The prices and assumptions that a link was made with."}
  },
  "$defs": {
    "share": {"type": "number", "minimum": 0, "maximum": 1},
    "allowance": {"type": "object", "required": ["provider", "usd", "months"], "additionalProperties": false,
      "properties": {"provider": {"type": "string"}, "usd": {"type": "number", "minimum": 0}, "months": {"type": "integer", "minimum": 1}}},
    "model": {"oneOf": [{"type": "string"}, {"$ref": "#/$defs/architecture"}]},
    "training": {"required": ["model"], "if": {"anyOf": [{"required": ["images"]}, {"required": ["image_steps"]}]}, "else": {"required": ["tokens"]},
      "properties": {"model": {"$ref": "#/$defs/model"}}},
    "inference": {"required": ["model", "input_len", "output_len", "months"], "properties": {"model": {"$ref": "#/$defs/model"}}},
    "capacity": {"required": ["accelerator", "months"], "properties": {
      "demand": {"type": "array", "items": {"type": "object", "required": ["accelerators", "share"], "additionalProperties": false,
        "properties": {"accelerators": {"type": "number", "minimum": 0}, "share": {"$ref": "#/$defs/share"}}}},
      "demand_series": {"type": "array", "items": {"type": "number", "minimum": 0}}}},
    "owned": {"properties": {"resale_curve": {"type": "array", "items": {"type": "object", "required": ["month", "share"], "additionalProperties": false,
      "properties": {"month": {"type": "number", "minimum": 0}, "share": {"$ref": "#/$defs/share"}}}}}},
    "portfolio": {"required": ["months", "parts"], "properties": {"parts": {"type": "array", "minItems": 1, "items": {
      "oneOf": [{"$ref": "#/$defs/capacity_part"}, {"$ref": "#/$defs/inference_part"}, {"$ref": "#/$defs/training_part"}]}}}},
    "plan": {"properties": {
      "sources": {"type": "array", "description": "Left out: the scenario's other options, or else the shortlist.",
        "items": {"type": "object", "required": ["id"], "oneOf": [{"$ref": "#/$defs/cloud"}, {"$ref": "#/$defs/owned"}]}},
      "orders": {"type": "array", "description": "Orders that are fixed. The rest is planned around them.",
        "items": {"type": "object", "required": ["source", "month", "nodes"], "additionalProperties": false,
          "properties": {"source": {"type": "string"}, "month": {"type": "integer", "minimum": 0}, "nodes": {"type": "integer", "minimum": 0}}}}}},
    "hybrid": {"required": ["base", "burst"], "properties": {
      "base": {"oneOf": [{"$ref": "#/$defs/cloud"}, {"$ref": "#/$defs/owned"}]}, "burst": {"$ref": "#/$defs/cloud"}}}
  }
})";

/// A kind of workload, as a part of a portfolio.
Json as_part(Json work) {
  Json& required = work["required"];
  required.erase(std::remove(required.begin(), required.end(), "months"), required.end());
  required.push_back("id");
  Json& properties = work["properties"];
  for (const Field& field : fields()) {
    if (field.whole_work_only) properties.erase(std::string(field.key));
  }
  properties["id"] = {{"type", "string"}, {"pattern", "^[^.,]+$"}};
  properties["speeds"] = {{"type", "object"}, {"additionalProperties", {{"type", "number"}, {"minimum", 0}}}};
  properties["speeds"]["description"] =
      "By chip: the work of one chip for a capacity part, or else its tokens a second. 0 keeps the part off it.";
  return work;
}

}  // namespace

Json describe_verb(const Request& /*request*/) {
  Json described;
  described["engine_version"] = kEngineVersion;
  for (const Field& field : fields()) described["fields"].push_back(describe_field(field));
  described["limits"] = numbers({{"document_bytes", kMostDocumentBytes},
                                 {"nesting", kMostNesting},
                                 {"options", kMostOptions},
                                 {"parts", kMostParts},
                                 {"plan_sources", kMostSources},
                                 {"plan_months", kMostPlanMonths},
                                 {"demand_levels", kMostDemandLevels},
                                 {"series_length", kMostSeriesLength},
                                 {"draws", kMostDraws},
                                 {"draws_times_options", kMostDrawnCosts},
                                 {"sweep_steps", kMostSteps},
                                 {"map_cells", kMostMapCells}});
  return described;
}

Json schema_verb(const Request& /*request*/) {
  Json schema = parse_own_json(kSchemaFrame);
  const auto define = [&](std::string_view kind, Scope scope) {
    Json& object = schema["$defs"][kind];
    object["required"].push_back("kind");
    object["properties"]["kind"]["const"] = kind;
    if (scope == Scope::option) object["properties"]["id"] = {{"type", "string"}, {"pattern", "^[^.,]+$"}};
    add_properties(object, scope, kind);
  };
  for (const Work& work : every_kind_of_work()) define(name_of(work), Scope::workload);
  for (const std::string_view kind : {Capacity::kName, Inference::kName, Training::kName})
    schema["$defs"][join({kind, "_part"})] = as_part(schema["$defs"][kind]);
  for (const std::string_view kind : kOptionKindNames) define(kind, Scope::option);
  add_properties(schema["$defs"]["architecture"], Scope::model);
  define_model_details(schema["$defs"]);
  Json& shared = schema["properties"]["every_option"];
  shared["type"] = "object";
  shared["additionalProperties"] = false;
  shared["description"] = "Inputs that hold for every option and offer that has them and does not state its own.";
  for (const Field& field : fields()) {
    if (field.can_be_shared()) shared["properties"][field.key] = field_schema(field);
  }
  add_properties(schema["properties"]["finance"], Scope::finance);
  add_properties(schema["properties"]["constraints"], Scope::constraints);
  return schema;
}

}  // namespace flopcost
