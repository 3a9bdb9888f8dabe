#pragma once

#include <type_traits>
#include <variant>

namespace flopcost {

/// What a variant holds, if that is a `Part` or derives from it; otherwise null.
template <class Part, class... Kinds>
const Part* part_in(const std::variant<Kinds...>& variant) {
  const Part* found = nullptr;
  const auto take = [&]<class Kind>(const Kind* held) {
    if constexpr (std::is_base_of_v<Part, Kind>) found = held != nullptr ? held : found;
  };
  (take(std::get_if<Kinds>(&variant)), ...);
  return found;
}

/// One function for each kind, for `std::visit`: a kind that is left out does not compile.
template <class... Functions>
struct Cases : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Cases(Functions...) -> Cases<Functions...>;

}  // namespace flopcost
