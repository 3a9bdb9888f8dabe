#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace flopcost {

/// A table whose rows lie end to end.
template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(std::size_t rows, std::size_t columns, const T& value = {}) : columns_(columns), cells_(rows * columns, value) {}

  std::span<T> operator[](std::size_t row) { return {cells_.data() + row * columns_, columns_}; }
  std::span<const T> operator[](std::size_t row) const { return {cells_.data() + row * columns_, columns_}; }
  std::span<T> cells() { return cells_; }
  [[nodiscard]] std::span<const T> cells() const { return cells_; }
  bool operator==(const Grid&) const = default;

 private:
  std::size_t columns_ = 0;
  std::vector<T> cells_;
};

}  // namespace flopcost
