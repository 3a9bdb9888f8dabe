#include <emscripten/bind.h>

#include <optional>
#include <string>

#include "api/engine.hpp"
#include "api/read_catalog.hpp"

namespace {

// One engine for each wasm instance, so JavaScript holds no C++ object and has nothing to free.
std::optional<flopcost::Engine> engine;

/// Returns what is wrong with the catalogue, or nothing.
std::string load(const std::string& catalog) {
  std::string fault;
  engine.emplace(flopcost::read_bundled_catalog(catalog, fault));
  return fault;
}

std::string call(const std::string& verb, const std::string& document, const std::string& arguments) {
  return engine.value().call(verb, document, arguments);
}

}  // namespace

EMSCRIPTEN_BINDINGS(flopcost) {
  emscripten::function("load", &load);
  emscripten::function("call", &call);
}
