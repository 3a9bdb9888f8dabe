#include "scenario/linked.hpp"

namespace flopcost {
namespace {

bool same_machine(const Source& a, const Source& b) {
  if (a.node.chip != b.node.chip || a.terms.index() != b.terms.index()) return false;
  if (a.quoted_on.value != b.quoted_on.value) return false;
  const auto* one = a.as<Rental>();
  const auto* other = b.as<Rental>();
  if (one == nullptr) return true;
  const bool same_term =
      !a.is<Commitment>() || !b.is<Commitment>() || a.as<Commitment>()->term_months == b.as<Commitment>()->term_months;
  return one->listing == other->listing && one->offer == other->offer && one->region.value == other->region.value &&
         one->purchase.get() == other->purchase.get() && same_term;
}

bool same_value(const Field& field, const Owner& a, const Owner& b) {
  if (!field.belongs_to(a) || !field.belongs_to(b)) return false;
  // A label names one option.
  if (field.type == FieldType::name)
    return field.name(a) != &a.source->label && field.name(a)->value == field.name(b)->value;
  const Input& mine = *field.input(a);
  const Input& theirs = *field.input(b);
  return mine.applies && theirs.applies && (mine.value == theirs.value || (!known(mine) && !known(theirs)));
}

std::vector<Address> fleets_of_same_size(const Scenario& scenario, const Address& first) {
  std::vector<Address> linked;
  for (int option = 1; option < std::ssize(scenario.options); ++option) {
    const Address other{first.field, option};
    if (other.has_effect(scenario) && other.input(scenario).value == first.input(scenario).value)
      linked.push_back(other);
  }
  return linked;
}

}  // namespace

bool are_copies(const Scenario& scenario, const Address& a, const Address& b) {
  if (a.field != b.field || (a.part < 0) == (b.part < 0) || a.field->chosen == Chosen::nodes) return false;
  const Owner one = a.owner(scenario);
  const Owner other = b.owner(scenario);
  return one.source != nullptr && other.source != nullptr && same_machine(*one.source, *other.source) &&
         same_value(*a.field, one, other);
}

std::vector<Address> linked_to(const Scenario& scenario, const Address& input) {
  if (input.option < 0 || input.part >= 0) return {};
  if (input.field->chosen == Chosen::nodes && input.option == 0 && scenario.workload.is<Run>())
    return fleets_of_same_size(scenario, input);
  std::vector<Address> linked;
  for (int option = 0; option < std::ssize(scenario.options); ++option) {
    const Option& whole = scenario.options[static_cast<std::size_t>(option)];
    if (whole.is<Source>() || whole.borrows()) continue;
    for (int part = 0; part < std::ssize(whole.sources()); ++part) {
      const Address copy{input.field, option, part};
      if (are_copies(scenario, input, copy)) linked.push_back(copy);
    }
  }
  return linked;
}

}  // namespace flopcost
