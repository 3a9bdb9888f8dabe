#pragma once

#include <span>

#include "analysis/statement.hpp"
#include "api/json.hpp"

namespace flopcost {

/// An object of numbers.
Json numbers(std::initializer_list<std::pair<const char*, double>> members);
Json number_list(std::span<const double> values);
Json id_or_null(const Scenario& scenario, int option);

/// Adds `origin`, and the source, date and note where there are any.
void write_source(const Provenance* source, Json& into);
Json write_architecture(const Architecture& model);
Json write_model(const Architecture& model);
Json write_token_prices(const std::optional<TokenPrices>& prices);
/// Adds the layout, the memory and the step time.
void write_estimate(const TrainingEstimate& estimate, const Chip& chip, Json& into);
Json write_replica(const Replica& replica, const Chip& chip);
Json write_nearest_runs(const Catalog& catalog, std::span<const PublishedRun> runs, const PublishedRun& like);

}  // namespace flopcost
