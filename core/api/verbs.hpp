#pragma once

#include "api/json.hpp"
#include "plan/evaluate.hpp"

namespace flopcost {

inline constexpr std::string_view kEngineVersion = "1.0.0";

/// One call. A verb that adds a fault may return anything.
struct Request {
  const Json& document;
  const Json& arguments;
  /// Resolved, for the verbs that take a scenario.
  const Scenario& scenario;
  Workspace workspace;
  Faults& faults;
};

Json describe_verb(const Request& request);
Json schema_verb(const Request& request);
Json model_verb(const Request& request);
Json throughput_verb(const Request& request);
Json merge_catalogs_verb(const Request& request);

Json evaluate_verb(const Request& request);
Json rank_verb(const Request& request);
Json recommend_verb(const Request& request);
Json pin_verb(const Request& request);
Json repeat_verb(const Request& request);
Json review_plan_verb(const Request& request);

Json sweep_verb(const Request& request);
Json break_even_verb(const Request& request);
Json crossings_verb(const Request& request);
Json simulate_verb(const Request& request);
Json sensitivity_verb(const Request& request);
Json insights_verb(const Request& request);
Json map_verb(const Request& request);
Json fleets_verb(const Request& request);
Json serving_curves_verb(const Request& request);

}  // namespace flopcost
