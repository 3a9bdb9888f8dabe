#include <algorithm>

#include "api/read_arguments.hpp"
#include "api/text/text.hpp"
#include "api/write_parts.hpp"
#include "decide/plan_review.hpp"

namespace flopcost {

Json review_plan_verb(const Request& request) {
  constexpr std::array kPolicyNames{"on_demand", "committed", "owned"};
  allow_keys(request.arguments, {"option"}, "", request.faults);
  const Scenario& scenario = request.scenario;
  const std::size_t index = read_option_id(request, member(request.arguments, "option"), "option");
  if (request.faults.any()) return nullptr;
  const Option& option = scenario.options[index];
  if (!option.is<Planned>()) return request.faults.add("option", "This option is not a plan."), nullptr;
  const Outcome outcome = evaluate_option(scenario, option, request.workspace);
  if (!outcome.ok()) return request.faults.add("option", sentence_for(*outcome.failure, scenario)), nullptr;

  const PlanReview review = review_plan(scenario, option, outcome.fleet);
  Json answer = numbers({{"present_usd", outcome.cost.present}});
  for (std::size_t policy = 0; policy < review.policies.size(); ++policy) {
    const Money present = review.policies.at(policy).cost.present;
    answer["policies"].push_back(numbers({{"present_usd", present}, {"saving_usd", present - outcome.cost.present}}));
    answer["policies"].back()["policy"] = kPolicyNames.at(policy);
  }
  for (const Stress& stress : review.stresses) {
    answer["shocks"].push_back(numbers({{"factor", stress.shock.demand * stress.shock.rent},
                                        {"unchanged_usd", stress.unchanged},
                                        {"replanned_usd", stress.replanned},
                                        {"foreseen_usd", stress.foreseen},
                                        {"regret_usd", stress.regret()},
                                        {"flexibility_usd", stress.worth_of_flexibility()}}));
    answer["shocks"].back()["shock"] = stress.name;
  }
  return answer;
}

}  // namespace flopcost
