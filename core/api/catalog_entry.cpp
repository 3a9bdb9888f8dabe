#include "api/catalog_entry.hpp"

#include <algorithm>
#include <cmath>

#include "api/model_json.hpp"
#include "base/text.hpp"
#include "catalog/limits.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostEntries = 50'000;
constexpr std::size_t kMostTiers = 100;
constexpr std::size_t kMostWarnings = 20;

}  // namespace

CatalogEntry::CatalogEntry(const Json& json, std::string path, Faults& faults, std::vector<std::string>* warnings)
    : json_(&json), path_(std::move(path)), faults_(&faults), warnings_(warnings) {
  if (!json.is_object()) faults.add(path_, join({"This must be an object, not ", describe_value(json), "."}));
}

const Json& CatalogEntry::get(std::string_view key) const {
  if (may_warn()) asked_.push_back(key);
  return member(*json_, key);
}

double CatalogEntry::number(std::string_view key, double min, double max, double absent) const {
  const Json& value = get(key);
  if (value.is_null()) return absent;
  if (value.is_number() && value.get<double>() >= min && value.get<double>() <= max) return value.get<double>();
  read_number(value, min, max, child_path(path_, key), *faults_);
  return absent;
}

double CatalogEntry::whole(std::string_view key, double min, double max, double absent) const {
  const double value = number(key, min, max, absent);
  if (known(value) && value != std::floor(value)) fault(key, "This must be a whole number.");
  return value;
}

bool CatalogEntry::flag(std::string_view key, bool absent) const {
  const Json& value = get(key);
  if (!value.is_null() && !value.is_boolean()) fault(key, "This must be true or false.");
  return value.is_boolean() ? value.get<bool>() : absent;
}

std::string CatalogEntry::text(std::string_view key, std::string_view absent) const {
  const Json& value = get(key);
  if (!value.is_null() && !value.is_string()) fault(key, "This must be text.");
  return value.is_string() ? value.get<std::string>() : std::string(absent);
}

std::string CatalogEntry::name(std::string_view key) const {
  std::string value = text(key);
  if (value.empty()) fault(key, "This needs a name.");
  return value;
}

std::vector<Step> CatalogEntry::steps(std::string_view key) const {
  std::vector<Step> steps;
  const Json& list = get(key);
  for (const Json& pair : list) {
    const bool numbers = pair.is_array() && pair.size() == 2 && pair[0].is_number() && pair[1].is_number();
    const Step step = numbers ? Step{pair[0].get<double>(), pair[1].get<double>()} : Step{-1, -1};
    const bool rising = steps.empty() ? step.from >= 0 : step.from > steps.back().from;
    if (!rising || step.value < 0 || step.value > 1e9 || list.size() > kMostTiers) {
      fault(key, "This must be a short list of [from, value] pairs, none negative, in rising order.");
      return {};
    }
    steps.push_back(step);
  }
  return steps;
}

Architecture CatalogEntry::architecture() const {
  Architecture shape;
  for (const auto& [key, size] : kArchitectureSizes) shape.*size = static_cast<int>(whole(key, 0, kMostModelSize, 0));
  for (const auto& [key, member] : kArchitectureFlags) shape.*member = flag(key, shape.*member);
  if (may_warn()) asked_.insert(asked_.end(), kModelDetailKeys.begin(), kModelDetailKeys.end());
  read_model_details(*json_, shape, path_, *faults_);
  for (const Fault& wrong : complete_architecture(shape)) fault(wrong.path, wrong.message);
  return shape;
}

void CatalogEntry::each(std::string_view key, const std::function<void(const CatalogEntry&)>& visit) const {
  const Json& list = get(key);
  if (list.is_null()) return;
  if (!list.is_array() || list.size() > kMostEntries) {
    return fault(key, join({"This must be a list of at most ", format_number(kMostEntries), " entries."}));
  }
  const std::string path = child_path(path_, key);
  for (std::size_t i = 0; i < list.size(); ++i)
    visit(CatalogEntry(list[i], child_path(path, std::to_string(i)), *faults_, warnings_));
}

void CatalogEntry::finish(std::initializer_list<std::string_view> descriptive) const {
  if (!may_warn() || !json_->is_object()) return;
  asked_.insert(asked_.end(), descriptive);
  for (const auto& item : json_->items()) {
    if (!may_warn() || std::find(asked_.begin(), asked_.end(), item.key()) != asked_.end()) continue;
    // A sheet of prices repeats its slip on every row, so only the first place is named.
    const std::string opening = join({"The catalogue has no key ", in_quotes(item.key()), ", so it is not used"});
    const auto repeats = [&](const std::string& warning) { return warning.starts_with(opening); };
    if (std::none_of(warnings_->begin(), warnings_->end(), repeats))
      warn(join({opening, " (first at ", path_, ").", suggestion(item.key(), asked_)}));
  }
}

void CatalogEntry::fault(std::string_view key, std::string message) const {
  faults_->add(child_path(path_, key), std::move(message));
}

void CatalogEntry::warn(std::string warning) const {
  if (may_warn()) warnings_->push_back(std::move(warning));
}

bool CatalogEntry::may_warn() const { return warnings_ != nullptr && warnings_->size() < kMostWarnings; }

}  // namespace flopcost
