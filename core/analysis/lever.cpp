#include "analysis/lever.hpp"

#include <algorithm>

namespace flopcost {

bool Lever::holds(const Address& address) const {
  return address == input || std::find(with.begin(), with.end(), address) != with.end();
}

bool Lever::moves(std::size_t option) const {
  const auto reaches = [&](const Address& address) {
    return address.option < 0 || address.option == static_cast<int>(option);
  };
  return reaches(input) || std::any_of(with.begin(), with.end(), reaches);
}

bool are_copies(const Scenario& scenario, const Address& a, const Address& b) {
  if (a.field != b.field || a.option == b.option || (a.part < 0) == (b.part < 0) || a.field->key == "nodes")
    return false;
  const Option& one = *a.option_in(scenario);
  const Option& other = *b.option_in(scenario);
  const bool same_machine = one.kind == other.kind && one.machine.chip == other.machine.chip &&
                            one.machine.offer == other.machine.offer && one.purchase.get() == other.purchase.get();
  const Input& mine = a.input(scenario);
  const Input& theirs = b.input(scenario);
  return same_machine && mine.applies && theirs.applies &&
         (mine.value == theirs.value || (!known(mine) && !known(theirs)));
}

Lever with_copies(const Scenario& scenario, const Address& input) {
  Lever lever{input, {}};
  if (input.option < 0) return lever;
  for (int option = 0; option < std::ssize(scenario.options); ++option) {
    for (int part = 0; part < std::ssize(scenario.options[static_cast<std::size_t>(option)].parts); ++part) {
      const Address copy{input.field, option, part};
      if (are_copies(scenario, input, copy)) lever.with.push_back(copy);
    }
  }
  return lever;
}

}  // namespace flopcost
