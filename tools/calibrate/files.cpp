#include "files.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string_view>

namespace flopcost::calibrate {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

struct Printed {
  double value = 0;
  double last_digit = 1;
};

Printed take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  text.remove_prefix(digits.size());
  const auto point = digits.find('.');
  const auto decimals = point == std::string_view::npos ? 0 : digits.size() - point - 1;
  return {std::stod(std::string(digits)), std::pow(10.0, -static_cast<double>(decimals))};
}

}  // namespace

std::string read_text(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

bool same_within_rounding(const std::string& left, const std::string& right) {
  std::string_view first = left;
  std::string_view second = right;
  while (!first.empty() && !second.empty()) {
    if (starts_with_digit(first) && starts_with_digit(second)) {
      const Printed a = take_number(first);
      const Printed b = take_number(second);
      // Counts and dates are exact; only a decimal can have been rounded.
      const double digit = std::min(a.last_digit, b.last_digit);
      if (std::abs(a.value - b.value) > (digit < 1 ? 1.5 * digit : 0)) return false;
    } else {
      if (first.front() != second.front()) return false;
      first.remove_prefix(1);
      second.remove_prefix(1);
    }
  }
  return first.empty() && second.empty();
}

}  // namespace flopcost::calibrate
