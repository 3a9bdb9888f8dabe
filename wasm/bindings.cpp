#include <emscripten/bind.h>

#include <exception>
#include <optional>
#include <string>

#include "api/engine.hpp"

namespace {

// One engine for each wasm instance, so JavaScript holds no C++ object and has nothing to free.
std::optional<flopcost::Engine> engine;

/// Returns what is wrong with the catalogue, or nothing.
std::string load(const std::string& catalog) {
  try {
    engine.emplace(flopcost::parse_catalog(catalog));
    return {};
  } catch (const std::exception& fault) {
    return fault.what();
  }
}

std::string call(const std::string& verb, const std::string& document, const std::string& arguments) {
  return engine.value().call(verb, document, arguments);
}

}  // namespace

EMSCRIPTEN_BINDINGS(flopcost) {
  emscripten::function("load", &load);
  emscripten::function("call", &call);
}
