#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <type_traits>

namespace flopcost {

/// Up to `Most` plain values, held in place and left untouched until used: plans are made in inner loops.
template <class T, std::size_t Most>
class SmallVector {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): a defaulted one would construct every item.
  SmallVector() {}

  template <class... Arguments>
  T& emplace_back(const Arguments&... arguments) {
    if (size_ == Most) std::abort();
    return *new (&items_[size_++]) T(arguments...);
  }

  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }
  [[nodiscard]] const T& front() const { return items_[0]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 private:
  union {
    T items_[Most];
  };
  std::size_t size_ = 0;
};

}  // namespace flopcost
