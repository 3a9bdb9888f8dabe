#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "catalog/catalog.hpp"

namespace flopcost {

/// Reads the bundled catalogue's JSON. Throws `std::invalid_argument`, naming the entry, if it is malformed.
Catalog parse_catalog(std::string_view json);

/// The whole calculator behind one JSON call. It keeps caches, so share it between calls but not between threads.
class Engine {
 public:
  explicit Engine(Catalog catalog);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// Answers a verb such as "evaluate". `document` is what the user wrote: a scenario, a model or a list of queries.
  /// `arguments` is a JSON object of the verb's own settings. Bad input returns `{"errors": [{path, message}]}`.
  std::string call(std::string_view verb, std::string_view document, std::string_view arguments = "{}");

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flopcost
