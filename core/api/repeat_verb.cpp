#include "api/read_arguments.hpp"
#include "api/write_parts.hpp"
#include "decide/rank.hpp"
#include "decide/repeat.hpp"

namespace flopcost {

Json repeat_verb(const Request& request) {
  allow_keys(request.arguments, {"option", "runs_per_year"}, "", request.faults);
  if (!expect_workload(request, Training::kName)) return nullptr;
  const Scenario& scenario = request.scenario;
  const Option& option = scenario.options[read_option_id(request, member(request.arguments, "option"), "option")];
  const double runs =
      read_number(member(request.arguments, "runs_per_year"), 1e-3, 1e4, "runs_per_year", request.faults);
  if (request.faults.any()) return nullptr;
  const Outcome outcome = evaluate_option(scenario, option, request.workspace);
  if (!outcome.ok()) {
    request.faults.add("option", "This option cannot do the job, so there is nothing to repeat.");
    return nullptr;
  }
  const RepeatedJob job = repeat_job(scenario, option, outcome, runs, request.workspace.catalog);
  const std::string& chip = option.base().chip().id;
  Json repeated{{"version", kScenarioVersion}};
  Json& workload = repeated["workload"] =
      numbers({{"accelerators", job.accelerators}, {"utilization", job.utilization}, {"months", job.horizon}});
  workload["kind"] = Capacity::kName;
  workload["accelerator"] = chip;
  Json& options = repeated["options"];
  for (const auto& [id, listing] : {std::pair{"rent", job.hourly}, std::pair{"commit", job.committed}}) {
    if (listing.first == nullptr) continue;
    options.push_back(write_spec(scenario, option_for(*listing.first, *listing.second)));
    options.back()["id"] = id;
  }
  options.push_back({{"id", "own"}, {"kind", "owned"}, {"accelerator", chip}});
  if (known(job.server_price)) options.back()["usd_per_node"] = number(job.server_price.value());
  if (const Json& own = member(request.document, "catalog"); !own.is_null()) repeated["catalog"] = own;
  return repeated;
}

}  // namespace flopcost
