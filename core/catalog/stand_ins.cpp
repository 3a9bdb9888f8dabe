#include "catalog/stand_ins.hpp"

#include "base/text.hpp"

namespace flopcost {

void add_stand_ins(FigureMap& figures) {
  for (const std::string_view prefix : {"aws/default/", "aws/any/"}) {
    for (auto entry = figures.lower_bound(prefix); entry != figures.end() && entry->first.starts_with(prefix);
         ++entry) {
      Figure borrowed = entry->second;
      borrowed.provenance.basis = Basis::assumed;
      borrowed.provenance.note = "This provider's price is not listed, so AWS's stands in.";
      figures.try_emplace(join({kStandInPrefix, entry->first.substr(prefix.size())}), std::move(borrowed));
    }
  }
}

}  // namespace flopcost
