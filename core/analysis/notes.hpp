#pragma once

#include <string>
#include <vector>

#include "analysis/statement.hpp"

namespace flopcost {

/// The user's label, or one such as "Trainium2 on AWS, capacity block".
std::string label_of(const Option& option);
/// The same for every option, with more said where two would be alike.
std::vector<std::string> labels_of(const Scenario& scenario);
/// What a conditional option's price rests on.
std::string condition_of(const Option& option, const Outcome& outcome, const Statement& statement);
/// What a buyer should know of rounding, supply and risk.
std::vector<std::string> notes_on(const Workload& workload, const Option& option, const Outcome& outcome,
                                  const Statement& statement);
/// A sentence on what the range of an option's speed rests on.
std::string evidence_for(const Chip& chip, const Evidence& evidence, Precision precision);
/// Inputs that have no effect, and comparisons that may mislead.
std::vector<std::string> warnings_for(const Scenario& scenario);

}  // namespace flopcost
