#include "api/json.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "base/units.hpp"

namespace flopcost {
namespace {

/// A first pass that builds nothing: deep nesting would overflow the stack, and a repeated key would pass unseen.
class Checker : public Json::json_sax_t {
 public:
  std::string problem;

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (keys_.back().insert(name).second) return true;
    problem = join({"The key ", in_quotes(name), " appears twice in one object. Keep one."});
    return false;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view what = error.what();
    problem = join({"This is not valid JSON:", what.substr(what.find(']') + 1, 200)});
    return false;
  }

 private:
  bool open() {
    keys_.emplace_back();
    if (keys_.size() <= kMostNesting) return true;
    problem = join({"The JSON is nested more than ", format_number(kMostNesting), " levels deep."});
    return false;
  }

  bool close() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;
};

std::string find_problem(std::string_view text) {
  if (text.size() > kMostDocumentBytes)
    return join({"The text is longer than ", format_number(kMostDocumentBytes), " bytes."});
  if (text.find('\0') != std::string_view::npos) return "The text holds a NUL character. Save it as UTF-8.";
  Checker checker;
  if (Json::sax_parse(text, &checker)) return "";
  const bool curly = text.find("\xE2\x80\x9C") != std::string_view::npos;
  return checker.problem + (curly ? " It holds curly quotation marks, where JSON needs straight ones." : "");
}

}  // namespace

Json parse_own_json(std::string_view text) { return Json::parse(text, nullptr, false); }

Json parse_json(std::string_view text, Faults& faults) {
  std::string problem = find_problem(text);
  if (problem.empty()) return parse_own_json(text);
  faults.add("", std::move(problem));
  return nullptr;
}

// An error may quote half of a character.
std::string dump_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

const Json& member(const Json& object, std::string_view key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

std::string child_path(std::string_view path, std::string_view key) {
  return join({path, path.empty() ? "" : ".", key});
}

std::string describe_value(const Json& value) {
  if (value.is_string()) return "the text " + in_quotes(value.get_ref<const std::string&>());
  if (value.is_array()) return "a list";
  if (value.is_object()) return "an object";
  return value.is_null() ? "nothing" : dump_json(value);
}

void allow_keys(const Json& object, std::initializer_list<std::string_view> keys, std::string_view path,
                Faults& faults) {
  if (!object.is_object()) return;
  for (const auto& entry : object.items()) {
    const std::string_view key = entry.key();
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    faults.add(child_path(path, key), join({"There is no key ", in_quotes(key), " here.", suggestion(key, keys)}));
  }
}

double read_number(const Json& value, double min, double max, const std::string& path, Faults& faults) {
  if (value.is_number() && value.get<double>() >= min && value.get<double>() <= max) return value.get<double>();
  faults.add(path, join({"This must be a number from ", format_number(min), " to ", format_number(max), ", not ",
                         describe_value(value), "."}));
  return kUnknown;
}

double read_whole(const Json& value, double min, double max, const std::string& path, Faults& faults) {
  const double read = read_number(value, min, max, path, faults);
  if (!known(read) || read == std::floor(read)) return read;
  faults.add(path, join({"This must be a whole number, not ", describe_value(value), "."}));
  return kUnknown;
}

Json number(double value) {
  if (!std::isfinite(value)) return nullptr;
  if (value == std::floor(value) && std::abs(value) < 9e15) return static_cast<std::int64_t>(value);
  return value;
}

}  // namespace flopcost
