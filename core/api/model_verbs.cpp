#include <algorithm>
#include <cmath>

#include "api/read_scenario.hpp"
#include "api/text/text.hpp"
#include "api/verbs.hpp"
#include "api/write_parts.hpp"
#include "api/write_training.hpp"
#include "base/text.hpp"
#include "performance/model/model.hpp"
#include "plan/capability.hpp"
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
  double prefill_chips = 0;

  [[nodiscard]] const Source& source() const { return scenario.options[0].base(); }
};

void read_serving(const Json& json, Inference& traffic, Query& query, Faults& faults) {
  // A benchmark may state what its steps yield and not how many drafts they took.
  if (traffic.acceptance_length.stated && !traffic.speculative_tokens.stated && traffic.acceptance_length > 1)
    traffic.speculative_tokens.state(std::min(32.0, std::ceil(traffic.acceptance_length)));
  const Json& prefill = member(json, "prefill_accelerators");
  if (prefill.is_null() || !known(query.chips)) return;
  query.prefill_chips =
      read_whole(prefill, 0, query.chips - 1, query.scenario.workload.path + ".prefill_accelerators", faults);
}

Query read_query(const Json& json, const Catalog& catalog, const std::string& path, Faults& faults) {
  Query query;
  Scenario& scenario = query.scenario;
  Workload& workload = scenario.workload;
  constexpr std::array<std::string_view, 2> kKinds{"training", "inference"};
  const double kind = read_choice(member(json, "kind"), kKinds, path + ".kind", faults);
  if (!known(kind)) return query;
  workload.path = path;
  // A rate does not depend on how much work there is.
  if (kind == 0) {
    workload.kind.emplace<Training>().tokens.state(1e12);
    allow_keys(json,
               {"id", "kind", "model", "accelerator", "accelerators", "precision", "seq_len", "global_batch_seqs",
                "stack", "method", "lora_rank", "samples", "resolution", "patch_size", "latent_scale", "extra_tokens",
                "packed", "example_len", "routing"},
               path, faults);
  } else {
    Inference& traffic = workload.kind.emplace<Inference>();
    traffic.requests_per_second.state(1);
    traffic.months.state(1);
    allow_keys(
        json,
        {"id", "kind", "model", "accelerator", "accelerators", "precision", "input_len", "output_len", "concurrency",
         "kv_bits", "stack", "prefix_hit_share", "speculative_tokens", "acceptance_length", "prefill_accelerators"},
        path, faults);
  }
  read_model(member(json, "model"), scenario, path + ".model", faults);
  for (const char* key : {"precision",
                          "seq_len",
                          "global_batch_seqs",
                          "stack",
                          "method",
                          "lora_rank",
                          "samples",
                          "resolution",
                          "patch_size",
                          "latent_scale",
                          "extra_tokens",
                          "packed",
                          "example_len",
                          "routing",
                          "input_len",
                          "output_len",
                          "kv_bits",
                          "prefix_hit_share",
                          "speculative_tokens",
                          "acceptance_length"}) {
    read_field(*find_field(Scope::workload, key), member(json, key), scenario, child_path(path, key), faults);
  }
  query.chips = read_whole(member(json, "accelerators"), 1, kMostAccelerators, path + ".accelerators", faults);
  if (!member(json, "concurrency").is_null())
    query.concurrency = read_whole(member(json, "concurrency"), 1, 1e7, path + ".concurrency", faults);
  if (auto* traffic = std::get_if<Inference>(&workload.kind)) read_serving(json, *traffic, query, faults);

  Option& option = scenario.options.emplace_back();
  auto& source = std::get<Source>(option.kind);
  source.path = path;
  source.terms = Owned{};
  read_field(*find_field(Scope::option, "accelerator"), member(json, "accelerator"), {scenario, option},
             path + ".accelerator", faults);
  if (const Chip* chip = catalog.find_chip(source.node.accelerator.value))
    source.node.accelerators_per_node.state(known_or(chip->per_node, 1));
  resolve(scenario, catalog, faults);
  return query;
}

Json answer_training(const Query& query, const Catalog& catalog) {
  const Workload& workload = query.scenario.workload;
  const Source& source = query.source();
  if (source.speed.precision.is(Precision::fp8) && !known(source.chip().fp8_tflops))
    return cannot_run(source.chip().name + " has no FP8 arithmetic.");
  const TrainingJob job = training_job(workload, source);
  const std::optional<TrainingEstimate> estimate =
      best_layout(job, source.node.shape, static_cast<int>(query.chips), source.speed.training);
  if (!estimate)
    return cannot_run(join({"The model does not fit in the memory of ", count_of(query.chips, "chip"), "."}));
  const double rate = estimate->tokens_per_s_per_chip;
  const JobTime time = job_time(workload, source, query.chips / source.node.accelerators_per_node, 0,
                                {.estimate = rate, .checkpoint = Bytes(checkpoint_bytes(job))});
  Json answer = numbers({{"tokens_per_s_per_accelerator", rate},
                         {"low", rate * source.speed.evidence.low},
                         {"high", rate * source.speed.evidence.high},
                         {"mfu", estimate->mfu}});
  write_training_evidence(workload, source, catalog, rate, time.useful / time.running, answer);
  write_estimate(*estimate, source.chip(), answer);
  return answer;
}

Json answer_serving(const Query& query) {
  const Source& source = query.source();
  const LoadTest test{static_cast<int>(query.chips), query.concurrency, static_cast<int>(query.prefill_chips)};
  const std::optional<Replica> served =
      serve_on(serving_job(query.scenario.workload, source), source.node.shape, test, source.speed.serving);
  if (!served) {
    const int fewer =
        test.prefill_chips > 0 ? std::min(test.prefill_chips, test.chips - test.prefill_chips) : test.chips;
    return cannot_run(
        join({"The model and one request's context do not fit in the memory of ", count_of(fewer, "chip"), "."}));
  }
  const double rate = served->output_tokens_per_s;
  Json answer = numbers({{"output_tokens_per_s", rate},
                         {"low", rate * source.speed.evidence.low},
                         {"high", rate * source.speed.evidence.high},
                         {"ttft_ms", served->ttft_ms},
                         {"tpot_ms", served->tpot_ms},
                         {"replicas", served->decode.count}});
  answer["layout"] = write_replica(*served, source.chip());
  return answer;
}

Json answer_query(const Query& query, const Catalog& catalog) {
  const Source& source = query.source();
  if (!can_estimate(source.chip()))
    return cannot_run(join({"Speed cannot be estimated for ", source.chip().name, ": it needs a measured rate."}));
  Json answer = query.scenario.workload.is<Training>() ? answer_training(query, catalog) : answer_serving(query);
  if (answer.contains("status")) return answer;
  answer["status"] = "ok";
  answer["evidence"] = evidence_for(source);
  return answer;
}

}  // namespace

Json model_verb(const Request& request) {
  Scenario scenario;
  scenario.workload.kind = Training{};
  read_model(request.document, scenario, "model", request.faults);
  resolve_model(scenario.workload, request.workspace.catalog, "model", request.faults);
  allow_keys(request.arguments, {"context"}, "", request.faults);
  const Architecture& model = scenario.workload.architecture;
  Json facts = write_model(model);
  if (const Json& tokens = member(request.arguments, "context"); !tokens.is_null()) {
    const double context = read_whole(tokens, 1, 1e9, "context", request.faults);
    facts["cache_bytes"] = number(sequence_bytes(model, context).total());
    if (std::string warning = context_warning(model, context); !warning.empty())
      facts["warnings"].push_back(std::move(warning));
  }
  return facts;
}

Json throughput_verb(const Request& request) {
  const Json& queries = request.document;
  if (!queries.is_array() || queries.size() > kMostQueries) {
    request.faults.add("", join({"This must be a list of at most ", format_number(kMostQueries), " queries."}));
    return nullptr;
  }
  Json answers = Json::array();
  for (std::size_t i = 0; i < queries.size(); ++i) {
    const Query query = read_query(queries[i], request.workspace.catalog, std::to_string(i), request.faults);
    if (request.faults.any()) continue;
    answers.push_back(answer_query(query, request.workspace.catalog));
    if (!member(queries[i], "id").is_null()) answers.back()["id"] = member(queries[i], "id");
  }
  return answers;
}

}  // namespace flopcost
