#include "scenario/context.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "catalog/stand_ins.hpp"

namespace flopcost {
namespace {

/// A figure's id, put together without allocating: ranking looks up tens of thousands.
class FigureId {
 public:
  FigureId(std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) length_ += part.copy(text_.data() + length_, text_.size() - length_);
  }
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for its text.
  operator std::string_view() const { return {text_.data(), length_}; }

 private:
  /// Longer than three of the longest names that a scenario may hold.
  std::array<char, 768> text_;
  std::size_t length_ = 0;
};

bool same_price(const Figure& a, const Figure& b) {
  return known_or(a.value, -1) == known_or(b.value, -1) && a.steps == b.steps;
}

const Figure* find_service(const Context& context, std::string_view name, bool borrow) {
  const std::string provider = lower_case(context.get<Rental>().provider.value);
  const FigureId id{provider, "/", lower_case(context.get<Rental>().region.value), "/", name};
  const FigureId stand_in{kStandInPrefix, name};
  // Links of release 1 carry a stand-in as the provider's own. Later ones must tell the two apart.
  const bool pinned_as_own = borrow && context.catalog.release < 2;
  const Figures all = context.figures.unlisted();
  const Figure* exact = all.find(id);
  const Figure* found = exact;
  if (exact == nullptr || exact->provenance.basis == Basis::pinned) {
    found = all.find(FigureId{provider, "/any/", name});
    if (found == nullptr || found == exact) found = all.find(FigureId{provider, "/default/", name});
    if (found == nullptr && pinned_as_own) found = all.find(stand_in);
    if (exact != nullptr && (found == nullptr || !same_price(*exact, *found))) found = exact;
  }
  // Under the most specific id, so that no figure added later can come before a link's.
  context.figures.note(id, found);
  if ((found == nullptr || found->empty()) && borrow && !pinned_as_own) found = context.figures.find(stand_in);
  return found != nullptr && found->empty() ? nullptr : found;
}

/// Sources for values that no catalogue entry stands behind.
const Provenance& assumed_source() {
  static const Provenance source{.basis = Basis::assumed};
  return source;
}

}  // namespace

const Provenance& derived_source() {
  static const Provenance source{.basis = Basis::derived};
  return source;
}

const Provenance& user_source() {
  static const Provenance source{.basis = Basis::yours};
  return source;
}

Number sourced(double value, const Provenance* source) { return {{.value = value, .source = source}}; }
Number derived(double value) { return sourced(value, &derived_source()); }
Number constant(double value) { return sourced(value, &assumed_source()); }

Number with_range(Number input, double low, double high) {
  input.low = input.value * low;
  input.high = input.value * high;
  return input;
}

Number input_from(const Figure* figure, double scale) {
  if (figure == nullptr) return {};
  return {{.value = figure->value * scale,
           .low = known_or(figure->low, figure->value) * scale,
           .high = known_or(figure->high, figure->value) * scale,
           .source = &figure->provenance}};
}

Number Context::assumed(std::string_view name, std::span<const std::string_view> choices,
                        std::string_view choice) const {
  const FigureId id{"assumed/", name};
  const auto index_of = [&](std::string_view wanted) {
    return static_cast<double>(std::find(choices.begin(), choices.end(), wanted) - choices.begin());
  };
  const Figure* kept = figures.find(id);
  if (kept != nullptr && kept->choice != choice) return sourced(index_of(kept->choice), &kept->provenance);
  Figure own;
  own.choice = choice;
  figures.note(id, &own);
  return constant(index_of(choice));
}

Number Context::assumed(std::string_view name, double value) const {
  const FigureId id{"assumed/", name};
  const double kept = figures.value_or(id, value);
  return kept == value ? constant(value) : listed(id);
}

Number Context::listed(std::string_view id, double scale) const {
  const Figure* figure = figures.find(id);
  figures.note(id, figure);
  return input_from(figure, scale);
}

Number Context::server(std::string_view figure, double scale) const {
  return listed(FigureId{"server/", source().chip().id, "/", figure}, scale);
}

const Figure* Context::service(std::string_view name) const { return find_service(*this, name, true); }
const Figure* Context::own_service(std::string_view name) const { return find_service(*this, name, false); }

}  // namespace flopcost
