#include "api/engine.hpp"

#include <algorithm>
#include <list>
#include <stdexcept>

#include "api/read_catalog.hpp"
#include "api/read_scenario.hpp"
#include "api/verbs.hpp"
#include "api/write_plan.hpp"
#include "base/text.hpp"
#include "explore/uncertainty.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// A link's catalogue, the same re-priced, and one to spare.
constexpr std::size_t kCatalogsKept = 3;

struct Verb {
  std::string_view name;
  Json (*answer)(const Request&);
  bool takes_scenario;
};

constexpr std::array kVerbs{
    Verb{"describe", describe_verb, false},
    Verb{"schema", schema_verb, false},
    Verb{"model", model_verb, false},
    Verb{"throughput", throughput_verb, false},
    Verb{"merge-catalogs", merge_catalogs_verb, false},
    Verb{"crossings", crossings_verb, false},
    Verb{"evaluate", evaluate_verb, true},
    Verb{"rank", rank_verb, true},
    Verb{"recommend", recommend_verb, true},
    Verb{"pin", pin_verb, true},
    Verb{"repeat", repeat_verb, true},
    Verb{"review-plan", review_plan_verb, true},
    Verb{"sweep", sweep_verb, true},
    Verb{"break-even", break_even_verb, true},
    Verb{"simulate", simulate_verb, true},
    Verb{"sensitivity", sensitivity_verb, true},
    Verb{"insights", insights_verb, true},
    Verb{"map", map_verb, true},
    Verb{"fleets", fleets_verb, true},
    Verb{"serving-curves", serving_curves_verb, true},
};

const Verb* find_verb(std::string_view name, Faults& faults) {
  std::vector<std::string_view> names;
  for (const Verb& verb : kVerbs) {
    if (verb.name == name) return &verb;
    names.push_back(verb.name);
  }
  faults.add("verb", join({"There is no verb ", in_quotes(name), ".", suggestion(name, names)}));
  return nullptr;
}

/// A catalogue as one scenario sees it, with the searches that were made on it.
struct CachedCatalog {
  Json pinned;
  Json own;
  Catalog catalog;
  SpeedCache speeds;
};

}  // namespace

Catalog parse_catalog(std::string_view json) {
  std::string fault;
  Catalog catalog = read_bundled_catalog(parse_own_json(json), fault);
  if (!fault.empty()) throw std::invalid_argument(fault);
  return catalog;
}

struct Engine::State {
  CachedCatalog bundled;
  std::list<CachedCatalog> patched;

  CachedCatalog& catalog_for(const Json& document, Faults& faults) {
    const Json& pinned = member(document, "pinned");
    const Json& own = member(document, "catalog");
    if (pinned.is_null() && own.is_null()) return bundled;
    const auto kept = std::find_if(patched.begin(), patched.end(),
                                   [&](const CachedCatalog& e) { return e.pinned == pinned && e.own == own; });
    if (kept != patched.end()) {
      patched.splice(patched.begin(), patched, kept);
      return patched.front();
    }
    Faults found;
    Catalog catalog = scenario_catalog(document, bundled.catalog, found);
    for (const Fault& fault : found.list()) faults.add(fault.path, fault.message);
    if (found.any()) return bundled;
    if (patched.size() == kCatalogsKept) patched.pop_back();
    CachedCatalog& cached = patched.emplace_front();
    cached.pinned = pinned;
    cached.own = own;
    cached.catalog = std::move(catalog);
    return cached;
  }

  Json answer(const Verb& verb, const Json& document, const Json& arguments, Faults& faults) {
    if (!verb.takes_scenario) return verb.answer({document, arguments, {}, {bundled.catalog, bundled.speeds}, faults});
    Scenario scenario = read_scenario(document, faults);
    const bool newer = member(document, "version").is_number() && faults.has("version") && faults.list().size() == 1;
    if (faults.has("") || newer || faults.has("workload") || faults.has("workload.kind")) return nullptr;
    CachedCatalog& cached = catalog_for(document, faults);
    if (faults.has("pinned.release")) return nullptr;
    resolve(scenario, cached.catalog, faults);
    if (scenario.options.empty() && verb.name != "rank" && verb.name != "recommend" && !faults.any())
      faults.add("options", "A scenario needs at least one option.");
    if (!faults.any()) check_ranges(scenario, cached.catalog, faults);
    if (faults.any()) return nullptr;
    const Request request{document, arguments, scenario, {cached.catalog, cached.speeds}, faults};
    // A shortlist that is asked for becomes the other options, which a plan mixes in any case.
    const Json completed = verb.name == "recommend" ? Json() : with_plan_sources(request);
    return completed.is_null() ? verb.answer(request) : answer(verb, completed, arguments, faults);
  }
};

Engine::Engine(Catalog catalog) : state_(std::make_unique<State>()) { state_->bundled.catalog = std::move(catalog); }
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

std::string Engine::call(std::string_view verb, std::string_view document, std::string_view arguments) {
  Faults faults;
  const Verb* found = find_verb(verb, faults);
  const Json parsed = parse_json(document, faults);
  const Json settings = parse_json(arguments, faults);
  const Json answer = faults.any() ? Json() : state_->answer(*found, parsed, settings, faults);
  if (!faults.any()) return dump_json(answer);
  Json errors = Json::array();
  for (const Fault& fault : faults.list()) errors.push_back({{"path", fault.path}, {"message", fault.message}});
  return dump_json({{"errors", std::move(errors)}});
}

}  // namespace flopcost
