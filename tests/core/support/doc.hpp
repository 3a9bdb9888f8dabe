#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace flopcost::test {

/// An immutable JSON value. A path is dotted, and picks a list's item by its `id` or its index.
class Doc {
 public:
  Doc();
  static Doc parse(std::string_view text);
  /// From the text between an object's braces.
  static Doc object(std::string_view members);
  static Doc list(const std::vector<Doc>& items);
  static Doc list_of(const std::vector<double>& numbers);
  static Doc string(std::string_view text);

  /// With these members merged in; a null removes one.
  [[nodiscard]] Doc with(std::string_view members) const;
  [[nodiscard]] Doc with(std::string_view path, double value) const;
  [[nodiscard]] Doc with(std::string_view path, const Doc& value) const;

  /// Null if there is nothing there.
  Doc operator[](std::string_view path) const;
  [[nodiscard]] bool has(std::string_view path) const;
  /// NaN unless it is a number, so that no comparison passes by accident.
  [[nodiscard]] double number(std::string_view path = "") const;
  [[nodiscard]] std::string text(std::string_view path = "") const;
  [[nodiscard]] bool flag(std::string_view path = "") const;
  [[nodiscard]] std::vector<Doc> items(std::string_view path = "") const;
  [[nodiscard]] std::vector<double> numbers(std::string_view path = "") const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view path = "") const;
  [[nodiscard]] std::vector<std::string> keys(std::string_view path = "") const;
  [[nodiscard]] std::string dump() const;

 private:
  explicit Doc(std::shared_ptr<const nlohmann::json> value);
  static Doc own(nlohmann::json value);

  std::shared_ptr<const nlohmann::json> value_;
};

}  // namespace flopcost::test
