#pragma once

#include <span>

#include "api/json.hpp"
#include "decide/statement.hpp"
#include "scenario/address.hpp"

namespace flopcost {

/// A plain number or a quantity, whose key names its unit.
struct AnyNumber {
  // NOLINTBEGIN(google-explicit-constructor)
  template <class Plain>
  AnyNumber(const Plain& plain) : value(static_cast<double>(plain)) {}
  template <Unit U>
  AnyNumber(Quantity<U> quantity) : value(quantity.value()) {}
  // NOLINTEND(google-explicit-constructor)
  double value;
};

/// An object of numbers.
Json numbers(std::initializer_list<std::pair<const char*, AnyNumber>> members);
Json number_list(std::span<const double> values);
Json id_or_null(const Scenario& scenario, int option);
Json ids_of(const Scenario& scenario, const std::vector<int>& options);
Json paths_of(const Scenario& scenario, std::span<const Address> inputs);
const char* name_of(Category category);
const char* name_of(Dimension dimension);

/// `{options: [{id, ...}]}`, with what `write(index)` gives for each.
template <class Write>
Json by_option(const Scenario& scenario, Write write) {
  Json answer{{"options", Json::array()}};
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    answer["options"].push_back(write(i));
    answer["options"].back()["id"] = scenario.options[i].id;
  }
  return answer;
}

/// An input's value as a scenario has it: a number, a flag or the name of a choice.
Json write_value(const Field& field, double value);
/// `{input, value}`: something to type in.
Json write_edit(const Scenario& scenario, const Address& input, double value);
/// The stated inputs that make a plain option, for this kind of work.
Json write_spec(const Scenario& scenario, const Option& option, const Workload& work);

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
