#pragma once

#include "plan/evaluate.hpp"
#include "scenario/editor.hpp"

namespace flopcost {

/// An option of an edited scenario, with its fleet chosen afresh.
inline Outcome outcome_in(Editor& editor, std::size_t option, const Workspace& workspace) {
  const Scenario* scenario = editor.scenario();
  return scenario != nullptr ? evaluate_option(*scenario, scenario->options[option], workspace)
                             : failed({Why::contradiction});
}

}  // namespace flopcost
