#pragma once

#include <string>

#include "api/json.hpp"
#include "catalog/catalog.hpp"

namespace flopcost {

/// A user's entries, with their sources and dates, as a scenario's `catalog`.
Json write_own_catalog(const Catalog& patch);

/// Gathers the entries that one scenario uses, each once: the user's own with their sources, and the rest bare.
class CatalogSlice {
 public:
  void add(const Chip& chip);
  void add(const Model& model);
  void add(const std::string& id, const Figure& figure);
  /// `offer` may be null.
  void add(const Instance& instance, const Offer* offer, const Chip& chip);

  /// Replaces a scenario's `pinned` and `catalog`. `catalog` is the one that the scenario was resolved against.
  void write_into(Json& scenario, const Catalog& catalog) const;

 private:
  Json& part_for(const Provenance& provenance) { return provenance.basis == Basis::yours ? own_ : pinned_; }

  Json pinned_ = Json::object();
  Json own_ = Json::object();
};

}  // namespace flopcost
