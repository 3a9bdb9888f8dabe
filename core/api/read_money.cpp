#include "api/read_money.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/limits.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostAllowances = 20;

void read_allowance_list(const Json& list, Allowance::Kind kind, const std::string& path, std::vector<Allowance>& into,
                         Faults& faults) {
  if (list.is_null()) return;
  if (!list.is_array() || list.size() > kMostAllowances)
    return faults.add(path, join({"This must be a list of at most ", format_number(kMostAllowances), " entries."}));
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Json& entry = list[i];
    const std::string at = child_path(path, std::to_string(i));
    if (!entry.is_object()) {
      faults.add(at, join({"This must be an object, not ", describe_value(entry), "."}));
      continue;
    }
    allow_keys(entry, {"provider", "usd", "months"}, at, faults);
    const Money sum(read_number(member(entry, "usd"), 0, 1e12, at + ".usd", faults));
    const Months lasts(read_whole(member(entry, "months"), 1, kMostMonths, at + ".months", faults));
    const Json& provider = member(entry, "provider");
    if (provider.is_string() && !provider.get_ref<const std::string&>().empty()) {
      into.push_back({kind, provider.get<std::string>(), sum, Months(known_or(lasts.value(), 1)), at});
    } else {
      faults.add(at + ".provider", "Name the provider, such as \"AWS\".");
    }
  }
}

}  // namespace

std::vector<Allowance> read_allowances(const Json& finance, Faults& faults) {
  std::vector<Allowance> all;
  read_allowance_list(member(finance, "credits"), Allowance::Kind::credit, "finance.credits", all, faults);
  read_allowance_list(member(finance, "spend_commitments"), Allowance::Kind::spend_commitment,
                      "finance.spend_commitments", all, faults);
  std::sort(all.begin(), all.end(), [](const Allowance& a, const Allowance& b) {
    return std::tuple(a.kind, a.lasts.value(), a.path) < std::tuple(b.kind, b.lasts.value(), b.path);
  });
  return all;
}

void check_currency(const Json& currency, Faults& faults) {
  if (currency.is_null()) return;
  if (!currency.is_object())
    return faults.add("currency", join({"This must be an object, not ", describe_value(currency), "."}));
  allow_keys(currency, {"code", "per_usd", "as_of"}, "currency", faults);
  const Json& given = member(currency, "code");
  const std::string code = given.is_string() ? given.get<std::string>() : "";
  if (code.size() != 3 || !std::all_of(code.begin(), code.end(), [](char c) { return c >= 'A' && c <= 'Z'; }))
    faults.add("currency.code",
               join({"This must be three capitals, such as \"EUR\"; not ", describe_value(given), "."}));
  const double rate = read_number(member(currency, "per_usd"), 1e-6, 1e9, "currency.per_usd", faults);
  if (code == "USD" && known(rate) && rate != 1) faults.add("currency.per_usd", "The rate of the US dollar must be 1.");
  if (const Json& date = member(currency, "as_of"); !date.is_null() && !date.is_string())
    faults.add("currency.as_of", "The date of the rate must be text.");
}

}  // namespace flopcost
