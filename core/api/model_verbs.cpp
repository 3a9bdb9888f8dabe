#include "analysis/notes.hpp"
#include "api/read_scenario.hpp"
#include "api/verbs.hpp"
#include "api/write_parts.hpp"
#include "base/text.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostQueries = 10'000;

Json cannot_run(std::string reason) { return {{"status", "infeasible"}, {"reason", std::move(reason)}}; }

/// A query is a scenario in brief: one option of the chip's usual node, with the same defaults and limits.
struct Query {
  Scenario scenario;
  double chips = 0;
  double concurrency = 0;

  [[nodiscard]] const Option& option() const { return scenario.options[0]; }
};

Query read_query(const Json& json, const Catalog& catalog, const std::string& path, Faults& faults) {
  Query query;
  Scenario& scenario = query.scenario;
  Workload& workload = scenario.workload;
  constexpr std::array<std::string_view, 2> kKinds{"training", "inference"};
  const double kind = read_choice(member(json, "kind"), kKinds, path + ".kind", faults);
  if (!known(kind)) return query;
  workload.kind = kind == 0 ? WorkloadKind::training : WorkloadKind::inference;
  if (kind == 0) {
    allow_keys(json,
               {"id", "kind", "model", "accelerator", "accelerators", "precision", "seq_len", "global_batch_seqs",
                "stack", "method", "lora_rank"},
               path, faults);
  } else {
    allow_keys(json,
               {"id", "kind", "model", "accelerator", "accelerators", "precision", "input_len", "output_len",
                "concurrency", "kv_bits", "stack"},
               path, faults);
  }
  read_model(member(json, "model"), scenario, path + ".model", faults);
  for (const char* key : {"precision", "seq_len", "global_batch_seqs", "stack", "method", "lora_rank", "input_len",
                          "output_len", "kv_bits"}) {
    read_field(*find_field(Scope::workload, key), member(json, key), scenario, nullptr, child_path(path, key), faults);
  }
  query.chips = read_whole(member(json, "accelerators"), 1, kMostAccelerators, path + ".accelerators", faults);
  if (!member(json, "concurrency").is_null())
    query.concurrency = read_whole(member(json, "concurrency"), 1, 1e7, path + ".concurrency", faults);
  // A rate does not depend on how much work there is.
  workload.tokens.state(1e12);
  workload.requests_per_second.state(1);
  workload.months.state(1);

  Option& option = scenario.options.emplace_back();
  option.id = option.path = "workload";
  option.kind = OptionKind::owned;
  read_field(*find_field(Scope::option, "accelerator"), member(json, "accelerator"), scenario, &option,
             path + ".accelerator", faults);
  if (const Chip* chip = catalog.find_chip(option.accelerator.value))
    option.accelerators_per_node.state(known_or(chip->per_node, 1));
  Faults found;
  resolve(scenario, catalog, found);
  for (const Fault& fault : found.list()) faults.add(path + fault.path.substr(option.path.size()), fault.message);
  return query;
}

Json answer_training(const Query& query) {
  const Workload& workload = query.scenario.workload;
  const Option& option = query.option();
  const Machine& machine = option.machine;
  if (option.precision.is(Precision::fp8) && !known(machine.chip->fp8_tflops))
    return cannot_run(machine.chip->name + " has no FP8 arithmetic.");
  const TrainingJob job = training_job(workload, option);
  const std::optional<TrainingEstimate> estimate =
      best_layout(job, machine.node, static_cast<int>(query.chips), machine.training);
  if (!estimate)
    return cannot_run(join({"The model does not fit in the memory of ", count_of(query.chips, "chip"), "."}));
  const double rate = estimate->tokens_per_s_per_chip;
  const JobPlan plan = plan_job(workload, option, query.chips / option.accelerators_per_node, 0,
                                {.estimate = rate, .checkpoint_bytes = checkpoint_bytes(job)});
  Json answer = numbers({{"tokens_per_s_per_accelerator", rate},
                         {"low", rate * machine.evidence.low},
                         {"high", rate * machine.evidence.high},
                         {"sustained_tokens_per_s_per_accelerator", rate * plan.useful_hours / plan.hours},
                         {"mfu", estimate->mfu}});
  write_estimate(*estimate, *machine.chip, answer);
  return answer;
}

Json answer_serving(const Query& query) {
  const Machine& machine = query.option().machine;
  const std::optional<Replica> served = serve_on(serving_job(query.scenario.workload, query.option()), machine.node,
                                                 static_cast<int>(query.chips), query.concurrency, machine.serving);
  if (!served)
    return cannot_run(
        join({"The model and one request's context do not fit in the memory of ", count_of(query.chips, "chip"), "."}));
  const double rate = served->output_tokens_per_s;
  Json answer = numbers({{"output_tokens_per_s", rate},
                         {"low", rate * machine.evidence.low},
                         {"high", rate * machine.evidence.high},
                         {"ttft_ms", served->ttft_ms},
                         {"tpot_ms", served->tpot_ms},
                         {"replicas", served->copies}});
  answer["layout"] = write_replica(*served, *machine.chip);
  return answer;
}

Json answer_query(const Query& query) {
  const Machine& machine = query.option().machine;
  if (!can_estimate(*machine.chip))
    return cannot_run(join({"Speed cannot be estimated for ", machine.chip->name, ": it needs a measured rate."}));
  Json answer = query.scenario.workload.job() ? answer_training(query) : answer_serving(query);
  if (answer.contains("status")) return answer;
  answer["status"] = "ok";
  answer["evidence"] = evidence_for(*machine.chip, machine.evidence, query.option().precision.get());
  return answer;
}

}  // namespace

Json model_verb(const Request& request) {
  Scenario scenario;
  read_model(request.document, scenario, "model", request.faults);
  resolve_model(scenario.workload, request.bench.catalog, "model", request.faults);
  return write_model(scenario.workload.architecture);
}

Json throughput_verb(const Request& request) {
  const Json& queries = request.document;
  if (!queries.is_array() || queries.size() > kMostQueries) {
    request.faults.add("", join({"This must be a list of at most ", spell(kMostQueries), " queries."}));
    return nullptr;
  }
  Json answers = Json::array();
  for (std::size_t i = 0; i < queries.size(); ++i) {
    const Query query = read_query(queries[i], request.bench.catalog, std::to_string(i), request.faults);
    if (request.faults.any()) continue;
    answers.push_back(answer_query(query));
    if (!member(queries[i], "id").is_null()) answers.back()["id"] = member(queries[i], "id");
  }
  return answers;
}

}  // namespace flopcost
