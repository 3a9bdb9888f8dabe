// Fuzzes Engine::call. An input is a verb on one line, its arguments on the next, and then the document.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "api/engine.hpp"
#include "bundled_catalog.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using nlohmann::json;

void require(bool holds, std::string_view rule, const json& where) {
  if (holds) return;
  std::cerr << "Broken rule: " << rule << "\n" << where.dump().substr(0, 2000) << "\n";
  std::abort();
}

bool is_number(const json& object, const char* key) { return object.contains(key) && object[key].is_number(); }

// JSON writes NaN and infinity as null, so a null where a number is promised is how either shows.
void check_priced(const json& option) {
  for (const char* key : {"total_usd", "present_usd", "low_usd", "high_usd", "nodes"}) {
    require(is_number(option, key), "an ok option has finite totals", option);
  }
  double sum = 0;
  double scale = 1;
  for (const json& line : option.at("lines")) {
    for (const char* key : {"quantity", "rate_usd", "amount_usd"}) {
      require(is_number(line, key), "a line has finite figures", line);
    }
    sum += line["amount_usd"].get<double>();
    scale += std::abs(line["amount_usd"].get<double>());
  }
  const bool adds_up = std::abs(sum - option["total_usd"].get<double>()) <= 1e-9 * scale;
  require(adds_up || option["lines"].empty(), "the lines sum to the total", option);
  for (const json& month : option.value("cash_flow_usd", json::array())) {
    require(month.is_number(), "the cash flow is finite", option);
  }
}

void check_result(const json& result) {
  for (const json& option : result.at("options")) {
    if (option.at("status") == "ok") {
      check_priced(option);
    } else {
      require(!option.value("reason", "").empty(), "an option that is not ok says why", option);
    }
  }
}

void check_answer(std::string_view verb, const json& answer) {
  if (answer.contains("errors")) {
    require(!answer["errors"].empty(), "a refusal names a fault", answer);
  } else if (verb == "evaluate" || verb == "rank" || verb == "recommend") {
    check_result(answer);
  } else if (verb == "simulate") {
    for (const json& option : answer.at("options")) {
      require(is_number(option, "chance_cheapest"), "a chance is finite", option);
    }
  } else if (verb == "model") {
    require(is_number(answer, "parameters"), "a model's size is finite", answer);
  } else if (verb == "throughput") {
    for (const json& speed : answer) {
      const bool finite = is_number(speed, "low") && is_number(speed, "high");
      require(finite || speed.at("status") != "ok", "a speed is finite", speed);
    }
  }
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

/// Ranking every offer takes seconds under instrumentation, so a few unlike instances and regions stand for all.
std::string small_catalog() {
  const std::set<std::string> kept{"p5.48xlarge",   "trn2.48xlarge", "p4d.24xlarge",
                                   "trn1.32xlarge", "tpu-v6e-8",     "Trn3 Gen1 UltraServer"};
  const std::set<std::string> regions{"us-east-1", "us-east-2", "us-central1", "any"};
  json files = json::parse(flopcost::bundled_catalog_json());
  for (json& file : files) {
    if (!file.contains("instances")) continue;
    auto& instances = file["instances"].get_ref<json::array_t&>();
    std::erase_if(instances, [&](const json& instance) { return !kept.contains(instance.at("name")); });
    for (json& instance : instances) {
      std::erase_if(instance["offers"].get_ref<json::array_t&>(),
                    [&](const json& offer) { return !regions.contains(offer.at("region")); });
    }
  }
  return files.dump();
}

flopcost::Engine& engine() {
  static flopcost::Engine shared(flopcost::parse_catalog(small_catalog()));
  return shared;
}

template <class Items>
const auto& pick(const Items& items, std::minstd_rand& random) {
  return items[random() % items.size()];
}

json value_for(const json& field, std::minstd_rand& random) {
  if (field.contains("choices")) return pick(field["choices"], random);
  if (!field.contains("min")) return random() % 2 == 0;
  const double low = field["min"];
  const double high = field["max"];
  const double between = low + (high - low) * std::pow(10.0, -static_cast<double>(random() % 1200) / 100);
  const double value = pick(std::array{low, high, between, between}, random);
  return field["type"] == "whole" ? std::round(value) : value;
}

/// Sets one input of a scenario to a value that its limits allow. Byte mutations seldom get past validation.
void set_field(json& scenario, std::minstd_rand& random) {
  static const json fields = json::parse(engine().call("describe", "{}")).at("fields");
  const json& field = pick(fields, random);
  const std::string scope = field["scope"];
  json* owner = &scenario;
  if (scope == "option") {
    json& options = scenario.at("options");
    owner = &options.at(random() % std::max<std::size_t>(options.size(), 1));
    if (owner->contains("base") && random() % 4 != 0) owner = &(*owner)[random() % 2 == 0 ? "base" : "burst"];
  } else {
    owner = scope == "model" ? &scenario.at("workload").at("model") : &scenario[scope];
  }
  (*owner)[field["key"].get<std::string>()] = value_for(field, random);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned int seed) {
  std::minstd_rand random(seed);
  if (random() % 3 == 0) return LLVMFuzzerMutate(data, size, max_size);

  const std::string input(data, data + size);
  std::string_view document = input;
  take_line(document);
  take_line(document);
  try {
    json scenario = json::parse(document);
    set_field(scenario, random);
    const std::string mutant = input.substr(0, size - document.size()) + scenario.dump();
    if (mutant.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
    std::copy(mutant.begin(), mutant.end(), data);
    return mutant.size();
  } catch (const json::exception&) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view document(reinterpret_cast<const char*>(data), size);
  const std::string_view verb = take_line(document);
  const std::string_view arguments = take_line(document);
  check_answer(verb, json::parse(engine().call(verb, document, arguments)));
  return 0;
}
