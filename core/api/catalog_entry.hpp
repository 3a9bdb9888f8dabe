#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "api/json.hpp"
#include "catalog/architecture.hpp"
#include "catalog/figures.hpp"

namespace flopcost {

/// One object of a catalogue. A member of the wrong type is a fault at its own path.
class CatalogEntry {
 public:
  /// Without `warnings`, unknown keys are passed over.
  CatalogEntry(const Json& json, std::string path, Faults& faults, std::vector<std::string>* warnings = nullptr);

  [[nodiscard]] bool has(std::string_view key) const { return !get(key).is_null(); }
  [[nodiscard]] double number(std::string_view key, double min, double max, double absent = kUnknown) const;
  [[nodiscard]] double whole(std::string_view key, double min, double max, double absent = kUnknown) const;
  [[nodiscard]] bool flag(std::string_view key, bool absent = false) const;
  [[nodiscard]] std::string text(std::string_view key, std::string_view absent = "") const;
  /// Text that must be there.
  [[nodiscard]] std::string name(std::string_view key) const;
  [[nodiscard]] std::vector<Step> steps(std::string_view key) const;
  /// A model's sizes, flags and layers, completed and checked.
  [[nodiscard]] Architecture architecture() const;
  void each(std::string_view key, const std::function<void(const CatalogEntry&)>& visit) const;

  /// Warns of each key that was not asked for, unless it is one of these, which are only for people to read.
  void finish(std::initializer_list<std::string_view> descriptive) const;
  void fault(std::string_view key, std::string message) const;
  void warn(std::string warning) const;

 private:
  [[nodiscard]] const Json& get(std::string_view key) const;
  [[nodiscard]] bool may_warn() const;

  const Json* json_;
  std::string path_;
  Faults* faults_;
  std::vector<std::string>* warnings_;
  mutable std::vector<std::string_view> asked_;
};

}  // namespace flopcost
