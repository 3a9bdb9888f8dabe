#include "api/read_catalog.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "api/engine.hpp"
#include "base/text.hpp"
#include "catalog/limits.hpp"
#include "catalog/stand_ins.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostEntries = 50'000;
constexpr std::size_t kMostSteps = 100;

/// One object of a catalogue. A member of the wrong type is a fault at its own path.
class Entry {
 public:
  Entry(const Json& json, std::string path, Faults& faults) : json_(&json), path_(std::move(path)), faults_(&faults) {
    if (!json.is_object()) faults.add(path_, join({"This must be an object, not ", describe_value(json), "."}));
  }

  void fault(std::string_view key, std::string message) const {
    faults_->add(child_path(path_, key), std::move(message));
  }

  [[nodiscard]] double number(std::string_view key, double min, double max, double absent = kUnknown) const {
    const Json& value = member(*json_, key);
    if (value.is_null()) return absent;
    if (value.is_number() && value.get<double>() >= min && value.get<double>() <= max) return value.get<double>();
    read_number(value, min, max, child_path(path_, key), *faults_);
    return absent;
  }

  [[nodiscard]] double whole(std::string_view key, double min, double max, double absent = kUnknown) const {
    const double value = number(key, min, max, absent);
    if (known(value) && value != std::floor(value)) fault(key, "This must be a whole number.");
    return value;
  }

  [[nodiscard]] bool flag(std::string_view key, bool absent = false) const {
    const Json& value = member(*json_, key);
    if (!value.is_null() && !value.is_boolean()) fault(key, "This must be true or false.");
    return value.is_boolean() ? value.get<bool>() : absent;
  }

  [[nodiscard]] std::string text(std::string_view key, std::string_view absent = "") const {
    const Json& value = member(*json_, key);
    if (!value.is_null() && !value.is_string()) fault(key, "This must be text.");
    return value.is_string() ? value.get<std::string>() : std::string(absent);
  }

  [[nodiscard]] std::string name(std::string_view key) const {
    std::string value = text(key);
    if (value.empty()) fault(key, "This needs a name.");
    return value;
  }

  [[nodiscard]] std::vector<Step> steps(std::string_view key) const {
    std::vector<Step> steps;
    const Json& list = member(*json_, key);
    for (const Json& pair : list) {
      const bool numbers = pair.is_array() && pair.size() == 2 && pair[0].is_number() && pair[1].is_number();
      const Step step = numbers ? Step{pair[0].get<double>(), pair[1].get<double>()} : Step{-1, -1};
      const bool rising = steps.empty() ? step.from >= 0 : step.from > steps.back().from;
      if (!rising || step.value < 0 || step.value > 1e9 || list.size() > kMostSteps) {
        fault(key, "This must be a short list of [from, value] pairs, none negative, in rising order.");
        return {};
      }
      steps.push_back(step);
    }
    return steps;
  }

  template <class Visit>
  void each(std::string_view key, Visit visit) const {
    const Json& list = member(*json_, key);
    if (list.is_null()) return;
    if (!list.is_array() || list.size() > kMostEntries) {
      return fault(key, join({"This must be a list of at most ", spell(kMostEntries), " entries."}));
    }
    for (std::size_t i = 0; i < list.size(); ++i) {
      visit(Entry(list[i], child_path(child_path(path_, key), std::to_string(i)), *faults_));
    }
  }

 private:
  const Json* json_;
  std::string path_;
  Faults* faults_;
};

/// What a catalogue's entries inherit.
struct Origin {
  const Json* sources;
  std::optional<Basis> basis;
  std::string as_of;

  [[nodiscard]] std::string source_of(const Entry& entry) const {
    const std::string key = entry.text("source");
    const Json& cited = member(*sources, key);
    return cited.is_string() ? cited.get<std::string>() : key;
  }

  [[nodiscard]] Provenance of(const Entry& entry) const {
    const std::string name = entry.text("basis");
    const Basis own = name == "listed" ? Basis::listed : name == "derived" ? Basis::derived : Basis::assumed;
    Provenance provenance{basis.value_or(own), source_of(entry), entry.text("as_of", as_of), entry.text("note")};
    if (basis == Basis::pinned) provenance.source = "Carried by the link or file; today's catalogue differs";
    return provenance;
  }
};

Chip read_chip(const Entry& entry, const Origin& origin) {
  Chip chip;
  chip.id = lower_case(entry.name("id"));
  chip.name = entry.text("name", chip.id);
  chip.family = entry.text("family");
  chip.software = entry.text("software", "cuda");
  for (const auto& [key, number] : kChipNumbers) chip.*number = entry.number(key, 0.01, 1e7);
  chip.per_node = entry.whole("per_node", 1, kMostChipsInNode);
  chip.scaleup_domain = entry.whole("scaleup_domain", 1, kMostNodes);
  chip.provenance = origin.of(entry);
  return chip;
}

Offer read_offer(const Entry& entry, const Origin& origin) {
  const std::string purchase = entry.text("purchase", "on_demand");
  const auto index = std::find(kPurchaseNames.begin(), kPurchaseNames.end(), purchase) - kPurchaseNames.begin();
  if (index == std::ssize(kPurchaseNames))
    entry.fault("purchase", "This must be on_demand, spot, commitment or capacity_block.");
  return {.region = entry.text("region", "any"),
          .purchase = static_cast<Purchase>(index % std::ssize(kPurchaseNames)),
          .term_months = purchase == "commitment" ? entry.whole("term_months", 1, kMostMonths, 12) : 0,
          .flexible = entry.flag("flexible"),
          .usd_per_node_hour = entry.number("usd_per_node_hour", 0, kMostUsdPerNodeHour),
          .upfront_usd_per_node = entry.number("upfront_usd_per_node", 0, kMostUsdPerNode, 0),
          .volume_rates = entry.steps("volume_rates"),
          .min_nodes = entry.whole("min_nodes", 1, kMostNodes, 1),
          .floor = entry.flag("floor"),
          .marketplace = entry.flag("marketplace"),
          .provenance = origin.of(entry)};
}

Instance read_instance(const Entry& entry, const Origin& origin) {
  Instance instance{.provider = entry.name("provider"),
                    .name = entry.name("name"),
                    .accelerator = lower_case(entry.name("accelerator")),
                    .accelerators = entry.whole("accelerators", 1, kMostChipsInNode, 1),
                    .network_gbps = entry.number("network_gbps", 0.01, 1e7),
                    .scaleup_gb_per_s = entry.number("scaleup_gb_per_s", 0.01, 1e7),
                    .scaleup_domain = entry.whole("scaleup_domain", 1, kMostNodes),
                    .standalone = entry.flag("standalone"),
                    .slice_nodes = entry.whole("slice_nodes", 1, kMostChipsInNode, 1),
                    .offers = {}};
  entry.each("offers", [&](const Entry& offer) { instance.offers.push_back(read_offer(offer, origin)); });
  return instance;
}

Model read_model(const Entry& entry, const Origin& origin) {
  Model model;
  model.id = lower_case(entry.name("id"));
  model.name = entry.text("name", model.id);
  Architecture& shape = model.architecture;
  for (const auto& [key, size] : kArchitectureSizes)
    shape.*size = static_cast<int>(entry.whole(key, 0, kMostModelSize, 0));
  for (const auto& [key, flag] : kArchitectureFlags) shape.*flag = entry.flag(key, shape.*flag);
  complete_architecture(shape);
  for (const Fault& fault : architecture_faults(shape)) entry.fault(fault.path, fault.message);
  model.provenance = origin.of(entry);
  return model;
}

PublishedRun read_run(const Entry& entry, const Origin& origin) {
  const auto size = [&](std::string_view key) { return entry.number(key, 0, 1e18, 0); };
  return {.id = entry.text("id"),
          .model = entry.text("model"),
          .accelerator = entry.text("accelerator"),
          .precision = entry.text("precision"),
          .software = entry.text("software"),
          .source = origin.source_of(entry),
          .flag = entry.text("flag"),
          .accelerators = size("accelerators"),
          .active_parameters = size("active_parameters"),
          .length = size("seq_len") + size("input_len") + size("output_len"),
          .tokens_per_s_per_accelerator = size("tokens_per_s_per_accelerator")};
}

void read_entries(const Entry& root, const Origin& origin, Catalog& catalog) {
  root.each("accelerators", [&](const Entry& entry) { catalog.chips.push_back(read_chip(entry, origin)); });
  root.each("instances", [&](const Entry& entry) { catalog.instances.push_back(read_instance(entry, origin)); });
  root.each("models", [&](const Entry& entry) { catalog.models.push_back(read_model(entry, origin)); });
  root.each("figures", [&](const Entry& entry) {
    const auto amount = [&](std::string_view key) { return entry.number(key, -1e12, 1e12); };
    const Figure figure{amount("value"), amount("low"), amount("high"), entry.steps("steps"), origin.of(entry)};
    if (origin.basis == Basis::yours && figure.empty()) {
      entry.fault("value", "A figure needs a value or steps.");
    }
    catalog.figures[lower_case(entry.name("id"))] = figure;
  });
}

void check_chips_exist(const Catalog& catalog, const Catalog& base, const Entry& root) {
  for (std::size_t i = 0; i < catalog.instances.size(); ++i) {
    const std::string_view chip = catalog.instances[i].accelerator;
    if (catalog.find_chip(chip) != nullptr || base.find_chip(chip) != nullptr) continue;
    root.fault(join({"instances.", std::to_string(i), ".accelerator"}),
               join({"No accelerator is named ", in_quotes(chip), "."}));
  }
}

}  // namespace

Catalog read_catalog_patch(const Json& json, std::string_view path, Basis basis, const Catalog& base, Faults& faults) {
  Catalog patch;
  if (json.is_null()) return patch;
  allow_keys(json, {"as_of", "sources", "accelerators", "instances", "models", "figures"}, path, faults);
  const Entry root(json, std::string(path), faults);
  patch.as_of = root.text("as_of");
  read_entries(root, {&member(json, "sources"), basis, patch.as_of}, patch);
  check_chips_exist(patch, base, root);
  return patch;
}

Catalog parse_catalog(std::string_view json) {
  Json files = parse_own_json(json);
  if (!files.is_array()) files = Json::array({std::move(files)});
  Faults faults;
  Catalog catalog;
  Json sources = Json::object();
  for (const Json& file : files) {
    if (member(file, "sources").is_object()) sources.update(member(file, "sources"));
  }
  const Origin origin{&sources, std::nullopt, ""};
  for (const Json& file : files) {
    const Entry root(file, "", faults);
    catalog.as_of = root.text("as_of", catalog.as_of);
    read_entries(root, origin, catalog);
    root.each("training_runs", [&](const Entry& run) { catalog.training_runs.push_back(read_run(run, origin)); });
    root.each("serving_runs", [&](const Entry& run) { catalog.serving_runs.push_back(read_run(run, origin)); });
    for (const auto& area : member(file, "areas").items()) {
      if (area.value().is_string()) catalog.areas[area.key()] = area.value().get<std::string>();
    }
  }
  add_stand_ins(catalog.figures);
  check_chips_exist(catalog, catalog, Entry(sources, "", faults));
  if (faults.any())
    throw std::invalid_argument(join({"Catalogue, ", faults.list()[0].path, ": ", faults.list()[0].message}));
  return catalog;
}

}  // namespace flopcost
