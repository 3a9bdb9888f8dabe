#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>

namespace flopcost {
namespace {

constexpr std::size_t kLongestName = 60;

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string significant(double number) {
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.3g", number);
  return {text.data(), static_cast<std::size_t>(length)};
}

}  // namespace

std::string join(std::initializer_list<std::string_view> parts) {
  std::size_t length = 0;
  for (const std::string_view part : parts) length += part.size();
  // Emscripten's append is built for size, and slow.
  std::string text(length, '\0');
  char* end = text.data();
  for (const std::string_view part : parts) end = std::copy(part.begin(), part.end(), end);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::transform(lowered.begin(), lowered.end(), lowered.begin(), lower);
  return lowered;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

std::string in_quotes(std::string_view text) {
  return join({"\"", text.substr(0, kLongestName), text.size() > kLongestName ? "...\"" : "\""});
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates) {
  name = name.substr(0, kLongestName);
  std::string_view nearest;
  std::size_t least = std::string::npos;
  for (const std::string_view candidate : candidates) {
    // A name cut short, such as "p5", is nearer to its whole than to any other short name.
    const bool begins_it = !name.empty() && same_name(candidate.substr(0, name.size()), name);
    const std::size_t edits = edit_distance(name, candidate.substr(0, kLongestName));
    const std::size_t distance = begins_it ? kLongestName + edits : kLongestName * edits + 1;
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : join({" Did you mean ", in_quotes(nearest), "?"});
}

std::string format_number(double number) {
  if (!(std::abs(number) >= 100 && std::abs(number) < 1e15)) return significant(number);
  std::string digits = std::to_string(std::llround(std::abs(number)));
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return number < 0 ? join({"-", digits}) : digits;
}

std::string count_of(double number, std::string_view noun) {
  const std::string count = format_number(number);
  return join({count, " ", noun, count == "1" ? "" : "s"});
}

std::string format_dollars(double usd) {
  if (usd >= 999.5e6) return join({"$", format_number(usd / 1e9), "B"});
  if (usd >= 999.5e3) return join({"$", format_number(usd / 1e6), "M"});
  if (usd >= 1e4) return join({"$", format_number(usd / 1e3), "K"});
  return join({"$", format_number(usd)});
}

std::string format_percent(double share) { return format_number(100 * share) + "%"; }

}  // namespace flopcost
