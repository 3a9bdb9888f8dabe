#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catalog/architecture.hpp"
#include "catalog/chip.hpp"
#include "catalog/figures.hpp"
#include "catalog/release.hpp"

namespace flopcost {

enum class Purchase : std::uint8_t { on_demand, spot, commitment, capacity_block };
inline constexpr std::array<std::string_view, 4> kPurchaseNames{"on_demand", "spot", "commitment", "capacity_block"};

/// One way to rent an instance in one region.
struct Offer {
  std::string region;
  Purchase purchase = Purchase::on_demand;
  /// Zero unless this is a commitment.
  double term_months = 0;
  bool flexible = false;
  double usd_per_node_hour = kUnknown;
  double upfront_usd_per_node = 0;
  /// Lower rates for larger fleets, by the number of nodes.
  std::vector<Step> volume_rates;
  double min_nodes = 1;
  /// A spot price at the provider's lower bound, which is no sign of capacity.
  bool floor = false;
  bool marketplace = false;
  Provenance provenance;
};

struct Instance {
  std::string provider;
  std::string name;
  std::string accelerator;
  /// A CPU instance counts as one.
  double accelerators = 1;
  double network_gbps = kUnknown;
  /// Known only where they differ from the chip's.
  double scaleup_gb_per_s = kUnknown;
  double scaleup_domain = kUnknown;
  /// Rented one at a time with no fabric between them, so one job cannot span several.
  bool standalone = false;
  /// Fleets come in slices: powers of two up to this many nodes, then multiples of it.
  double slice_nodes = 1;
  std::vector<Offer> offers;
  /// For a patch, in which a flag that is left out stays as it was.
  bool states_standalone = false;
};

inline constexpr std::array kInstanceNumbers{
    std::pair{"accelerators", &Instance::accelerators},         std::pair{"network_gbps", &Instance::network_gbps},
    std::pair{"scaleup_gb_per_s", &Instance::scaleup_gb_per_s}, std::pair{"scaleup_domain", &Instance::scaleup_domain},
    std::pair{"slice_nodes", &Instance::slice_nodes},
};

struct Model {
  std::string id;
  std::string name;
  Architecture architecture;
  Provenance provenance;
};

/// One that sells tokens. Its prices are figures.
struct ApiProvider {
  std::string id;
  std::string name;
  std::string billed_by;
};

/// A measurement to show beside an estimate.
struct PublishedRun {
  std::string id;
  std::string model;
  std::string accelerator;
  std::string precision;
  std::string software;
  std::string source;
  std::string flag;
  double accelerators = 0;
  double active_parameters = 0;
  /// The sequence length in training; the prompt and reply together in serving.
  double length = 0;
  double tokens_per_s_per_accelerator = 0;
  /// Of a training run. The method is empty for pre-training.
  bool experts = false;
  std::string method;
};

struct Catalog {
  std::string as_of;
  std::vector<Chip> chips;
  std::vector<Instance> instances;
  std::vector<Model> models;
  std::vector<ApiProvider> api_providers;
  FigureMap figures;
  FigureIndex figure_index;
  /// Region name to area, such as "eu".
  std::map<std::string, std::string, std::less<>> areas;
  std::vector<PublishedRun> training_runs;
  std::vector<PublishedRun> serving_runs;
  /// For a scenario with pinned prices, the release that pinned them.
  int release = kRelease;
  SpeedReleases speed_releases;
  /// What was passed over or assumed in a scenario's own entries.
  std::vector<std::string> warnings;

  /// For a catalogue that is complete. `used`, if given, collects the figures that are read.
  [[nodiscard]] Figures look_up(FigureMap* used = nullptr) const { return Figures(figures, used, &figure_index); }
  /// These ignore letter case, and return null for an unknown name.
  [[nodiscard]] const Chip* find_chip(std::string_view id) const;
  [[nodiscard]] const Model* find_model(std::string_view id) const;
};

}  // namespace flopcost
