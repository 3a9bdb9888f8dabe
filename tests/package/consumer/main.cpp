// Evaluates the scenario on standard input.
#include <iostream>
#include <sstream>

#include "api/engine.hpp"
#include "bundled_catalog.hpp"

int main() {
  std::ostringstream scenario;
  scenario << std::cin.rdbuf();
  flopcost::Engine engine(flopcost::parse_catalog(flopcost::bundled_catalog_json()));
  std::cout << engine.call("evaluate", scenario.str()) << '\n';
}
