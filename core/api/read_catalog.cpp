#include "api/read_catalog.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "api/catalog_entry.hpp"
#include "base/text.hpp"
#include "catalog/limits.hpp"
#include "catalog/overlay.hpp"
#include "catalog/stand_ins.hpp"

namespace flopcost {
namespace {

/// What a catalogue's entries inherit.
struct Origin {
  const Json* sources;
  std::optional<Basis> basis;
  std::string as_of;

  [[nodiscard]] std::string source_of(const CatalogEntry& entry) const {
    const std::string key = entry.text("source");
    const Json& cited = member(*sources, key);
    return cited.is_string() ? cited.get<std::string>() : key;
  }

  [[nodiscard]] Provenance of(const CatalogEntry& entry) const {
    const std::string name = entry.text("basis");
    const Basis own = name == "listed" ? Basis::listed : name == "derived" ? Basis::derived : Basis::assumed;
    Provenance provenance{basis.value_or(own), source_of(entry), entry.text("as_of", as_of), entry.text("note")};
    if (basis == Basis::pinned) provenance.source = "Carried by the link or file; today's catalogue differs";
    return provenance;
  }
};

Chip read_chip(const CatalogEntry& entry, const Origin& origin) {
  Chip chip;
  chip.id = lower_case(entry.name("id"));
  chip.name = entry.text("name");
  chip.family = lower_case(entry.text("family"));
  chip.software = lower_case(entry.text("software"));
  for (const auto& [key, number] : kChipNumbers) chip.*number = entry.number(key, 0.01, 1e7);
  chip.per_node = entry.whole("per_node", 1, kMostChipsInNode);
  chip.scaleup_domain = entry.whole("scaleup_domain", 1, kMostNodes);
  chip.provenance = origin.of(entry);
  entry.finish({"vendor", "kind", "scaleup_link", "assumed"});
  return chip;
}

Offer read_offer(const CatalogEntry& entry, const Origin& origin) {
  const std::string purchase = lower_case(entry.text("purchase", "on_demand"));
  const auto index = std::find(kPurchaseNames.begin(), kPurchaseNames.end(), purchase) - kPurchaseNames.begin();
  if (index == std::ssize(kPurchaseNames))
    entry.fault("purchase", "This must be on_demand, spot, commitment or capacity_block.");
  Offer offer{.region = entry.text("region", "any"),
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
  if (same_name(offer.region, "any")) offer.region = "any";
  entry.finish({"term_months", "plan"});
  return offer;
}

Instance read_instance(const CatalogEntry& entry, const Origin& origin) {
  Instance instance{.provider = entry.name("provider"),
                    .name = entry.name("name"),
                    .accelerator = lower_case(entry.text("accelerator")),
                    .accelerators = entry.whole("accelerators", 1, kMostChipsInNode),
                    .network_gbps = entry.number("network_gbps", 0.01, 1e7),
                    .scaleup_gb_per_s = entry.number("scaleup_gb_per_s", 0.01, 1e7),
                    .scaleup_domain = entry.whole("scaleup_domain", 1, kMostNodes),
                    .standalone = entry.flag("standalone"),
                    .slice_nodes = entry.whole("slice_nodes", 1, kMostChipsInNode),
                    .offers = {},
                    .states_standalone = entry.has("standalone")};
  entry.each("offers", [&](const CatalogEntry& offer) { instance.offers.push_back(read_offer(offer, origin)); });
  entry.finish({"vcpu", "ram_gib", "spec_source", "source", "as_of", "basis", "note"});
  return instance;
}

Model read_model(const CatalogEntry& entry, const Origin& origin) {
  Model model;
  model.id = lower_case(entry.name("id"));
  model.name = entry.text("name", model.id);
  model.architecture = entry.architecture();
  model.provenance = origin.of(entry);
  entry.finish(
      {"current", "published_parameters", "published_active_parameters", "published_is_exact", "count_source"});
  return model;
}

/// Release 1 gave a choice as its ordinal.
void name_choice(Figure& figure, std::span<const std::string_view> choices, const CatalogEntry& entry) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (figure.choice.empty() && figure.value == static_cast<double>(i)) figure.choice = choices[i];
  }
  if (!choices.empty() && figure.choice.empty() && !figure.empty())
    entry.fault("value", join({"This is a choice: give its name as \"choice\", such as ", in_quotes(choices[0]), "."}));
}

void read_figure(const CatalogEntry& entry, const Origin& origin, FigureMap& figures) {
  const std::string id = lower_case(entry.name("id"));
  const auto amount = [&](std::string_view key) { return entry.number(key, -1e12, 1e12); };
  Figure figure{.value = amount("value"),
                .low = amount("low"),
                .high = amount("high"),
                .steps = entry.steps("steps"),
                .provenance = origin.of(entry),
                .choice = lower_case(entry.text("choice"))};
  name_choice(figure, choices_in_release_1(id), entry);
  if (origin.basis == Basis::yours && figure.empty()) entry.fault("value", "A figure needs a value or steps.");
  entry.finish({"label", "unit"});
  figures[id] = std::move(figure);
}

PublishedRun read_run(const CatalogEntry& entry, const Origin& origin) {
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
          .tokens_per_s_per_accelerator = size("tokens_per_s_per_accelerator"),
          .experts = entry.flag("has_experts", false),
          .method = entry.text("method")};
}

void read_entries(const CatalogEntry& root, const Origin& origin, Catalog& catalog) {
  root.each("accelerators", [&](const CatalogEntry& entry) { catalog.chips.push_back(read_chip(entry, origin)); });
  root.each("instances", [&](const CatalogEntry& entry) { catalog.instances.push_back(read_instance(entry, origin)); });
  root.each("models", [&](const CatalogEntry& entry) { catalog.models.push_back(read_model(entry, origin)); });
  root.each("figures", [&](const CatalogEntry& entry) { read_figure(entry, origin, catalog.figures); });
}

/// An instance may leave out its chips only if `base`, or an entry before it, has the instance.
void check_instances(const Catalog& patch, const Catalog& base, const CatalogEntry& root) {
  if (patch.instances.empty()) return;
  std::set<std::string> chips;
  for (const Catalog* catalog : {&base, &patch}) {
    for (const Chip& chip : catalog->chips) chips.insert(chip.id);
  }
  std::set<std::string> described;
  for (const Instance& instance : base.instances) described.insert(instance_key(instance));
  for (std::size_t i = 0; i < patch.instances.size(); ++i) {
    const Instance& instance = patch.instances[i];
    const bool is_new = described.insert(instance_key(instance)).second;
    const std::string key = join({"instances.", std::to_string(i), ".accelerator"});
    if (instance.accelerator.empty()) {
      if (is_new) root.fault(key, "This needs a name.");
    } else if (!chips.contains(instance.accelerator)) {
      root.fault(key, join({"No accelerator is named ", in_quotes(instance.accelerator), "."}));
    }
    if (is_new && !known(instance.accelerators))
      root.warn(join({"Your instance ", in_quotes(instance.name), " gives no \"accelerators\", so it has one."}));
  }
}

int read_release(const Json& pinned, Faults& faults) {
  const Json& release = member(pinned, "release");
  if (release.is_null()) return 1;
  const double read = read_whole(release, 1, 1e6, "pinned.release", faults);
  if (read > kRelease) {
    faults.add("pinned.release",
               join({"These prices were pinned by release ", format_number(read), ", which is newer than this one, ",
                     format_number(kRelease), ". Use a newer flopcost, or remove \"pinned\" to use today's prices."}));
  }
  return read <= kRelease ? static_cast<int>(read) : kRelease;
}

SpeedReleases read_speed_releases(const Json& json, SpeedReleases releases, Faults& faults) {
  if (json.is_null()) return releases;
  const CatalogEntry entry(json, "speed_releases", faults);
  return {.training = static_cast<int>(entry.whole("training", 1, kRelease, releases.training)),
          .serving = static_cast<int>(entry.whole("serving", 1, kRelease, releases.serving))};
}

Catalog read_patch(const Json& json, std::string_view path, Basis basis, const Catalog& base, Faults& faults) {
  Catalog patch;
  if (json.is_null()) return patch;
  const CatalogEntry root(json, std::string(path), faults, &patch.warnings);
  patch.as_of = root.text("as_of");
  read_entries(root, {&member(json, "sources"), basis, patch.as_of}, patch);
  check_instances(patch, base, root);
  return patch;
}

Catalog read_pinned(const Json& json, const Catalog& base, Faults& faults) {
  allow_keys(json, {"as_of", "release", "sources", "accelerators", "instances", "models", "figures"}, "pinned", faults);
  Catalog pinned = read_patch(json, "pinned", Basis::pinned, base, faults);
  complete_entries(pinned);
  return pinned;
}

/// In release 1 a user's chip replaced the catalogue's whole, so today's figures must not fill its gaps.
void forget_chips_replaced_by(const Catalog& own, Catalog& catalog) {
  std::set<std::string> ids;
  for (const Chip& chip : own.chips) ids.insert(chip.id);
  std::erase_if(catalog.chips, [&](const Chip& chip) { return ids.contains(chip.id); });
}

}  // namespace

Catalog read_own_catalog(const Json& json, std::string_view path, const Catalog& base, Faults& faults) {
  allow_keys(json, {"as_of", "sources", "accelerators", "instances", "models", "figures"}, path, faults);
  return read_patch(json, path, Basis::yours, base, faults);
}

Catalog scenario_catalog(const Json& scenario, const Catalog& bundled, Faults& faults) {
  Catalog catalog = bundled;
  if (const Json& json = member(scenario, "pinned"); !json.is_null()) {
    catalog.release = read_release(json, faults);
    // A newer release's keys would only add faults that hide this one.
    if (faults.has("pinned.release")) return catalog;
    Catalog pinned = read_pinned(json, catalog, faults);
    drop_outdated_speed_constants(pinned.figures, catalog.release, catalog.speed_releases);
    if (!faults.any()) overlay(catalog, pinned, Basis::pinned);
  }
  Catalog own = read_own_catalog(member(scenario, "catalog"), "catalog", catalog, faults);
  if (faults.any()) return catalog;
  for (const std::string& id : drop_outdated_speed_constants(own.figures, catalog.release, catalog.speed_releases))
    own.warnings.push_back(join({"Your figure ", in_quotes(id), " is for an earlier speed model, so it is not used."}));
  if (catalog.release == 1) forget_chips_replaced_by(own, catalog);
  overlay(catalog, own, Basis::yours);
  complete_entries(catalog);
  return catalog;
}

Catalog read_bundled_catalog(Json files, std::string& fault) {
  if (!files.is_array()) files = Json::array({std::move(files)});
  Faults faults;
  Catalog catalog;
  Json sources = Json::object();
  for (const Json& file : files) {
    if (member(file, "sources").is_object()) sources.update(member(file, "sources"));
  }
  const Origin origin{&sources, std::nullopt, ""};
  for (const Json& file : files) {
    const CatalogEntry root(file, "", faults);
    catalog.as_of = root.text("as_of", catalog.as_of);
    catalog.speed_releases = read_speed_releases(member(file, "speed_releases"), catalog.speed_releases, faults);
    read_entries(root, origin, catalog);
    root.each("api_providers", [&](const CatalogEntry& seller) {
      catalog.api_providers.push_back({seller.name("id"), seller.name("name"), seller.text("billed_by")});
    });
    root.each("training_runs",
              [&](const CatalogEntry& run) { catalog.training_runs.push_back(read_run(run, origin)); });
    root.each("serving_runs", [&](const CatalogEntry& run) { catalog.serving_runs.push_back(read_run(run, origin)); });
    for (const auto& area : member(file, "areas").items()) {
      if (area.value().is_string()) catalog.areas[area.key()] = area.value().get<std::string>();
    }
  }
  add_stand_ins(catalog.figures);
  complete_entries(catalog);
  check_instances(catalog, {}, CatalogEntry(sources, "", faults));
  if (faults.any()) fault = join({"Catalogue, ", faults.list()[0].path, ": ", faults.list()[0].message});
  return catalog;
}

}  // namespace flopcost
