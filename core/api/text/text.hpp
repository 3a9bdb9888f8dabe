#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decide/comparison.hpp"

// The English that a result has always carried, for programs that read it. The page and the command word the codes.

namespace flopcost {

/// The user's label, or one such as "Trainium2 on AWS, capacity block".
std::string label_of(const Option& option);
/// The same for every option, with more said where two would be alike.
std::vector<std::string> labels_of(const Scenario& scenario);

std::string_view code_of(Why why);
std::string sentence_for(const Reason& reason, const Scenario& scenario);

/// What a buyer should know of a priced option's rounding, supply and risk.
std::vector<std::string> notes_on(const Scenario& scenario, const Comparison& comparison, std::size_t index);
/// A sentence on what the range of a source's speed rests on.
std::string evidence_for(const Source& source);
/// Empty if the model is made for a context of this many tokens.
std::string context_warning(const Architecture& model, double context);
/// Inputs that have no effect, and comparisons that may mislead.
std::vector<std::string> warnings_for(const Scenario& scenario);

}  // namespace flopcost
