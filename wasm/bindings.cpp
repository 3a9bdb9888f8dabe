#include <emscripten/bind.h>

#include <optional>
#include <string>
#include <utility>

#include "api/engine.hpp"
#include "api/read_catalog.hpp"

namespace {

// One engine for each wasm instance, so JavaScript holds no C++ object and has nothing to free.
std::optional<flopcost::Engine> engine;

flopcost::Json parsed_catalog;

/// The catalogue is taken in two steps, so that a page can answer its reader between them.
void parse(const std::string& catalog) { parsed_catalog = flopcost::parse_own_json(catalog); }

/// Returns what is wrong with the catalogue, or nothing.
std::string load() {
  std::string fault;
  engine.emplace(flopcost::read_bundled_catalog(std::move(parsed_catalog), fault));
  return fault;
}

std::string call(const std::string& verb, const std::string& document, const std::string& arguments) {
  return engine.value().call(verb, document, arguments);
}

}  // namespace

EMSCRIPTEN_BINDINGS(flopcost) {
  emscripten::function("parse", &parse);
  emscripten::function("load", &load);
  emscripten::function("call", &call);
}
