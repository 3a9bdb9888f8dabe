#include "api/read_catalog.hpp"
#include "api/verbs.hpp"
#include "api/write_catalog.hpp"
#include "base/text.hpp"
#include "catalog/overlay.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostPatches = 100;

Json merge_catalogs(const Json& patches, const Catalog& bundled, Faults& faults) {
  if (!patches.is_array() || patches.size() > kMostPatches) {
    faults.add("", join({"This must be a list of at most ", format_number(kMostPatches), " catalogues."}));
    return nullptr;
  }
  Catalog merged;
  // What a later patch may refer to.
  Catalog known_so_far = bundled;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const Catalog patch = read_own_catalog(patches[i], std::to_string(i), known_so_far, faults);
    if (faults.any()) return nullptr;
    overlay(merged, patch, Basis::yours);
    overlay(known_so_far, patch, Basis::yours);
  }
  return write_own_catalog(merged);
}

}  // namespace

Json merge_catalogs_verb(const Request& request) {
  allow_keys(request.arguments, {}, "", request.faults);
  return merge_catalogs(request.document, request.workspace.catalog, request.faults);
}

}  // namespace flopcost
