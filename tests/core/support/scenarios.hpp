#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "support/doc.hpp"

namespace flopcost {
class Engine;
}

namespace flopcost::test {

// Each takes further members as JSON text. Every price is stated.

/// A run of 100 hours.
Doc run(std::string_view members = "");
/// Llama 3 70B on a trillion tokens.
Doc training(std::string_view members = "");
/// Eight H100s, always busy for 12 months.
Doc capacity(std::string_view members = "");
/// Twelve months in which 16, 64 and 128 H100s are busy for 50%, 30% and 20% of the time.
Doc three_levels(std::string_view members = "");
/// Llama 3 8B for a month: 100 requests a second, each of 3,000 tokens in and 1,000 out.
Doc inference(std::string_view members = "");

/// Nodes of eight H100s, on demand at $40 an hour.
Doc rented(std::string_view id, std::string_view members = "");
/// The same as a capacity block.
Doc block(std::string_view id, std::string_view members = "");
/// The same, committed for 12 months at $24 an hour.
Doc committed(std::string_view id, std::string_view members = "");
/// The same, bought for $300,000 with a life of 36 months.
Doc owned(std::string_view id, std::string_view members = "");
/// The same, at the catalogue's price and the typical life.
Doc listed_server(std::string_view id, std::string_view members = "");
/// A hosted API, at these prices for a million tokens.
Doc api(double usd_in, double usd_out);
Doc hybrid(std::string_view id, const Doc& base, const Doc& burst);

/// A scenario that assumes nothing.
Doc bare(const Doc& workload, const std::vector<Doc>& options, std::string_view members = "");
/// A scenario with the typical assumptions.
Doc typical(const Doc& workload, const std::vector<Doc>& options, std::string_view members = "");

Doc ask(Engine& engine, std::string_view verb, const Doc& document, const Doc& arguments = Doc::object(""));
/// These ask one engine on the frozen catalogue. The answer may be a list of errors.
Doc ask_text(std::string_view verb, std::string_view document, std::string_view arguments = "{}");
/// These fail the test if the answer is a list of errors.
Doc ask(std::string_view verb, const Doc& document, std::string_view arguments = "");
Doc ask(std::string_view verb, const Doc& document, const Doc& arguments);
/// Also checks the result with `expect_sound`.
Doc evaluate(const Doc& scenario);
/// The result for one option, assuming nothing.
Doc price(const Doc& workload, const Doc& option, std::string_view members = "");
/// An option's present cost at each value of an input; NaN where it has none.
std::vector<double> costs_over(const Doc& scenario, std::string_view input, const std::vector<double>& values,
                               std::string_view id);

/// What holds of every result: lines have a quantity and a rate and add up, so does the cash flow, and the cheapest is
/// the cheapest.
void expect_sound(const Doc& result);

/// The amount of an option's line; zero if it has none.
double line(const Doc& option, std::string_view id);
/// What $1 at the end of each month from `first` to `last` is worth at month 0.
double annuity(double yearly_rate, int first, int last);
/// The whole numbers from `first` to `last`.
std::vector<double> counting(int first, int last);

testing::AssertionResult close(double got, double expected, double tolerance = 1e-9);
testing::AssertionResult mentions(const std::string& text, std::string_view part);

/// Seeded draws that are the same in every standard library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : bits_(seed) {}
  double between(double low, double high) { return low + (high - low) * (bits_() + 0.5) / 0x1p32; }
  int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }
  bool chance(double share) { return between(0, 1) < share; }
  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices.at(whole(0, static_cast<int>(choices.size()) - 1));
  }

 private:
  std::mt19937 bits_;
};

}  // namespace flopcost::test

/// `got`, `expected`, and a relative tolerance if that is not one in a billion.
#define EXPECT_CLOSE(...) EXPECT_TRUE(::flopcost::test::close(__VA_ARGS__))
