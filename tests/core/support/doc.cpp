#include "support/doc.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace flopcost::test {
namespace {

using Json = nlohmann::json;

std::string take_key(std::string_view& path) {
  const std::size_t dot = std::min(path.find('.'), path.size());
  std::string key(path.substr(0, dot));
  path.remove_prefix(std::min(dot + 1, path.size()));
  return key;
}

/// The list's size if no item matches.
std::size_t index_in(const Json& list, const std::string& key) {
  if (key.find_first_not_of("0123456789") == std::string::npos)
    return std::min<std::size_t>(std::stoul(key), list.size());
  std::size_t index = 0;
  while (index < list.size() && !(list[index].is_object() && list[index].value("id", "") == key)) ++index;
  return index;
}

const Json* find(const Json& json, std::string_view path) {
  // Some keys are paths themselves, as in a result's inputs.
  if (json.is_object() && json.contains(path)) return &json.at(path);
  if (path.empty()) return &json;
  const std::string key = take_key(path);
  if (json.is_object()) return json.contains(key) ? find(json.at(key), path) : nullptr;
  const std::size_t index = json.is_array() ? index_in(json, key) : json.size();
  return index < json.size() ? find(json.at(index), path) : nullptr;
}

}  // namespace

Doc::Doc() : value_(std::make_shared<Json>()) {}
Doc::Doc(std::shared_ptr<const Json> value) : value_(std::move(value)) {}
Doc Doc::own(Json value) { return Doc(std::make_shared<Json>(std::move(value))); }

Doc Doc::parse(std::string_view text) { return own(Json::parse(text)); }
Doc Doc::object(std::string_view members) { return parse("{" + std::string(members) + "}"); }
Doc Doc::list_of(const std::vector<double>& numbers) { return own(numbers); }
Doc Doc::string(std::string_view text) { return own(text); }

Doc Doc::list(const std::vector<Doc>& items) {
  Json list = Json::array();
  for (const Doc& item : items) list.push_back(*item.value_);
  return own(std::move(list));
}

Doc Doc::with(std::string_view members) const {
  Json changed = *value_;
  changed.merge_patch(*object(members).value_);
  return own(std::move(changed));
}

Doc Doc::with(std::string_view path, double value) const { return with(path, own(value)); }

Doc Doc::with(std::string_view path, const Doc& value) const {
  Json changed = *value_;
  Json* at = &changed;
  while (!path.empty()) {
    const std::string key = take_key(path);
    at = at->is_array() ? &at->at(index_in(*at, key)) : &(*at)[key];
  }
  *at = *value.value_;
  return own(std::move(changed));
}

Doc Doc::operator[](std::string_view path) const {
  const Json* found = find(*value_, path);
  return found == nullptr ? Doc() : Doc({value_, found});
}

bool Doc::has(std::string_view path) const { return !(*this)[path].value_->is_null(); }

double Doc::number(std::string_view path) const {
  const Doc found = (*this)[path];
  return found.value_->is_number() ? found.value_->get<double>() : std::nan("");
}

std::string Doc::text(std::string_view path) const {
  const Doc found = (*this)[path];
  return found.value_->is_string() ? found.value_->get<std::string>() : found.dump();
}

bool Doc::flag(std::string_view path) const { return *(*this)[path].value_ == true; }

std::vector<Doc> Doc::items(std::string_view path) const {
  const Doc list = (*this)[path];
  std::vector<Doc> found;
  found.reserve(list.value_->size());
  for (const Json& item : *list.value_) found.push_back(Doc({value_, &item}));
  return found;
}

std::vector<double> Doc::numbers(std::string_view path) const {
  std::vector<double> found;
  for (const Doc& item : items(path)) found.push_back(item.number());
  return found;
}

std::vector<std::string> Doc::texts(std::string_view path) const {
  std::vector<std::string> found;
  for (const Doc& item : items(path)) found.push_back(item.text());
  return found;
}

std::vector<std::string> Doc::keys(std::string_view path) const {
  const Doc object = (*this)[path];
  std::vector<std::string> found;
  for (const auto& entry : object.value_->items()) found.push_back(entry.key());
  return found;
}

std::string Doc::dump() const { return value_->dump(); }

}  // namespace flopcost::test
