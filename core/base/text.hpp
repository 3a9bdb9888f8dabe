#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace flopcost {

std::string join(std::initializer_list<std::string_view> parts);
std::string lower_case(std::string_view text);
bool same_name(std::string_view a, std::string_view b);
/// In double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);
/// ` Did you mean "x"?` for the candidate nearest to `name`, or nothing if there are no candidates.
std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates);

/// For prose: grouped digits, and three significant figures in a fraction.
std::string format_number(double number);
/// "1 node", "2 nodes".
std::string count_of(double number, std::string_view noun);
/// "$8.1M", "$412K", "$55.04".
std::string format_dollars(double usd);
std::string format_percent(double share);

}  // namespace flopcost
