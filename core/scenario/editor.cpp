#include "scenario/editor.hpp"

#include <algorithm>

#include "scenario/resolve.hpp"

namespace flopcost {

bool Lever::holds(const Address& address) const {
  return address == input || std::find(with.begin(), with.end(), address) != with.end();
}

bool Lever::moves(const Scenario& scenario, std::size_t option) const {
  const auto reaches = [&](const Address& address) {
    return address.option < 0 || address.option == static_cast<int>(option);
  };
  bool moved = scenario.options[option].borrows() || reaches(input) || std::any_of(with.begin(), with.end(), reaches);
  each_owner(scenario, scenario.options[option], [&](const Owner& owner) {
    for (const Field& field : fields()) {
      const Input* follower = field.reads_other_options ? field.input(owner) : nullptr;
      moved = moved || (follower != nullptr && follower->applies && !follower->stated &&
                        (input.field->moves_layout || !input.field->followers.empty()));
    }
  });
  return moved;
}

void Editor::set(const Address& address, double value, As as) {
  const Field& field = *address.field;
  if (field.type == FieldType::name) {
    writable(*field.name(address.owner(scenario_))) = {};
    all_stale_ = true;
    return;
  }
  Input& input = writable(address.input(scenario_));
  const bool stated = known(value) && (input.stated || as == As::typed);
  // Which inputs apply can turn on whether one is given, but on no number's size.
  const bool only_resized = known(input.given) && known(value) && stated == input.stated && input.applies;
  all_stale_ = all_stale_ || !only_resized || !field.numeric() || field.moves_layout || field.moves_offer;
  input.value = input.given = snap(field, value);
  input.stated = stated;
  for (const Field* follower : field.followers) {
    const auto place = std::lower_bound(stale_.begin(), stale_.end(), follower);
    if (place == stale_.end() || *place != follower) stale_.insert(place, follower);
  }
}

void Editor::set(const Lever& lever, double value) {
  set(lever.input, value);
  for (const Address& other : lever.with) set(other, value);
}

const Scenario* Editor::scenario() {
  Faults faults;
  if (all_stale_ || !sound_) {
    resolve(scenario_, catalog_, faults);
  } else {
    refill(scenario_, catalog_, stale_, faults);
  }
  stale_.clear();
  all_stale_ = false;
  sound_ = !faults.any();
  return sound_ ? &scenario_ : nullptr;
}

}  // namespace flopcost
