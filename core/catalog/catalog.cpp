#include "catalog/catalog.hpp"

#include "base/text.hpp"

namespace flopcost {
namespace {

template <class Entry>
const Entry* find_by_id(const std::vector<Entry>& entries, std::string_view id) {
  for (const Entry& entry : entries) {
    if (same_name(entry.id, id)) return &entry;
  }
  return nullptr;
}

}  // namespace

const Chip* Catalog::find_chip(std::string_view id) const { return find_by_id(chips, id); }
const Model* Catalog::find_model(std::string_view id) const { return find_by_id(models, id); }

}  // namespace flopcost
