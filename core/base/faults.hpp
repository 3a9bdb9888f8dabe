#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace flopcost {

struct Fault {
  std::string path;
  std::string message;
};

/// Collects what is wrong with an input, so that all of it can be reported at once.
class Faults {
 public:
  /// Only the first fault at a path is kept: later ones follow from it.
  void add(std::string path, std::string message) {
    if (list_.size() < kMost && !has(path)) list_.push_back({std::move(path), std::move(message)});
  }

  [[nodiscard]] bool has(const std::string& path) const {
    for (const Fault& fault : list_) {
      if (fault.path == path) return true;
    }
    return false;
  }

  [[nodiscard]] bool any() const { return !list_.empty(); }
  [[nodiscard]] const std::vector<Fault>& list() const { return list_; }

 private:
  static constexpr std::size_t kMost = 200;
  std::vector<Fault> list_;
};

}  // namespace flopcost
