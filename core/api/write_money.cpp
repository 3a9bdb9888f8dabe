#include "api/write_money.hpp"

#include "api/write_parts.hpp"

namespace flopcost {

void write_contract(const Source& source, Json& into) {
  if (source.is_quote()) into["quoted_on"] = into["price_as_of"] = source.quoted_on.value;
  if (const auto* owned = source.as<Owned>(); owned != nullptr && !owned->financing.is(Financing::cash)) {
    into["financing"] = owned->leased() ? "lease" : "loan";
    into["financed_months"] = number(owned->leased() ? owned->lease_months.value : owned->loan_months.value);
  }
  if (const auto* commitment = source.as<Commitment>()) {
    if (commitment->prepay_share > 0) into["prepay_share"] = number(commitment->prepay_share);
    if (commitment->start_month > Months(0)) into["start_month"] = number(commitment->start_month.value);
  }
}

Json write_allowances(const Finance& finance, const Ledger& ledger) {
  Json list = Json::array();
  for (std::size_t i = 0; i < finance.allowances.size(); ++i) {
    const Allowance& allowance = finance.allowances[i];
    const Money left = ledger.unspent()[i];
    Json written = numbers({{"used_usd", allowance.sum - left}, {"unspent_usd", left}});
    written["kind"] = allowance.kind == Allowance::Kind::credit ? "credit" : "spend_commitment";
    written["provider"] = allowance.provider;
    written["path"] = allowance.path;
    list.push_back(std::move(written));
  }
  return list;
}

}  // namespace flopcost
