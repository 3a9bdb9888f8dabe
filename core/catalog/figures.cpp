#include "catalog/figures.hpp"

namespace flopcost {

const Figure* FigureIndex::find(const FigureMap& all, std::string_view id) const {
  if (by_id_.empty()) {
    by_id_.reserve(2 * all.size());
    for (const auto& [key, figure] : all) by_id_.emplace(key, &figure);
  }
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second : nullptr;
}

const Figure* Figures::find(std::string_view id) const {
  const Figure* figure = nullptr;
  if (index_ != nullptr) {
    figure = index_->find(*all_, id);
  } else if (const auto found = all_->find(id); found != all_->end()) {
    figure = &found->second;
  }
  if (figure != nullptr && used_ != nullptr) used_->emplace(id, *figure);
  return figure;
}

}  // namespace flopcost
