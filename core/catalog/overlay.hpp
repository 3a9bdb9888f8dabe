#pragma once

#include <string>

#include "catalog/catalog.hpp"

namespace flopcost {

/// Lays a user's or a link's entries over a catalogue. Names match in any letter case.
///
/// An offer, a figure or a model replaces the old one whole. What a user's chip or instance leaves out stays as it
/// was, while a pinned one is a full record. Prices for another shape of node end the instance's old prices. A pinned
/// entry that the catalogue still agrees with is passed over, so that it keeps its source.
void overlay(Catalog& catalog, const Catalog& patch, Basis basis);

/// Gives chips and instances the defaults for what no entry has stated.
void complete_entries(Catalog& catalog);

/// Equal for two entries that are the same instance.
std::string instance_key(const Instance& instance);

}  // namespace flopcost
