#include "api/read_arguments.hpp"
#include "api/write_parts.hpp"
#include "decide/repeat.hpp"

namespace flopcost {
namespace {

void carry(const Json& from, std::initializer_list<const char*> keys, Json& into) {
  for (const char* key : keys) {
    if (!member(from, key).is_null()) into[key] = member(from, key);
  }
}

Json write_demand(const Request& request, const RepeatedJob& job, const Source& source, const Fleet& fleet) {
  Json workload =
      numbers({{"accelerators", job.accelerators}, {"utilization", job.utilization}, {"months", job.horizon}});
  workload["kind"] = Capacity::kName;
  workload["accelerator"] = source.chip().id;
  if (fleet.nodes == 1) workload["needs_fabric"] = false;
  if (const Model* model = request.scenario.workload.preset) workload["reference_model"] = model->id;
  carry(member(request.document, "workload"), {"data_gb", "egress_gb", "current_software"}, workload);
  return workload;
}

/// With its prices and terms, but not the size or the speed that it had for the job.
Json write_carried(const Scenario& scenario, const Option& option, double work_ratio) {
  Json spec = write_spec(scenario, option, {.kind = Capacity{}});
  spec["id"] = option.id;
  spec.erase("suggested");
  spec.erase("speed_factor");
  if (!spec.contains("already_owned")) spec.erase("nodes");
  if (known(work_ratio)) spec["work_ratio"] = work_ratio;
  return spec;
}

}  // namespace

Json repeat_verb(const Request& request) {
  allow_keys(request.arguments, {"option", "runs_per_year"}, "", request.faults);
  if (!expect_workload(request, Training::kName)) return nullptr;
  const Scenario& scenario = request.scenario;
  const std::size_t index = read_option_id(request, member(request.arguments, "option"), "option");
  const double runs =
      read_number(member(request.arguments, "runs_per_year"), 1e-3, 1e4, "runs_per_year", request.faults);
  if (request.faults.any()) return nullptr;
  const std::vector<Outcome> outcomes = evaluate(scenario, request.workspace);
  if (!outcomes[index].ok()) {
    request.faults.add("option", "This option cannot do the job, so there is nothing to repeat.");
    return nullptr;
  }
  const RepeatedJob job = repeat_job(scenario, outcomes, index, runs, request.workspace.catalog);
  Json repeated{{"version", kScenarioVersion}};
  carry(request.document, {"assume", "seed", "every_option", "finance", "constraints", "catalog", "pinned"}, repeated);
  repeated["workload"] = write_demand(request, job, scenario.options[index].base(), outcomes[index].fleet);
  Json& options = repeated["options"] = Json::array();
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    // A job's mix is all of one part, so it says nothing of a mix for ongoing work.
    if (!scenario.options[i].is<Source>()) continue;
    options.insert(i == index ? options.begin() : options.end(),
                   write_carried(scenario, scenario.options[i], job.work_ratios[i]));
  }
  for (const Option& added : job.added) options.push_back(write_carried(scenario, added, kUnknown));
  return repeated;
}

}  // namespace flopcost
