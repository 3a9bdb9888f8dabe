#include "scenario/field.hpp"

namespace flopcost {

void add_tax_fields(FieldTable& t) {
  static constexpr std::array<std::string_view, 3> kMethods{"straight_line", "immediate", "macrs5"};
  t.group("Finance");
  t.add(at<&Finance::tax_rate>(), "tax_rate", "Tax rate",
        "Costs lower the tax on your profit by this share, at the end of each 12 months. Leave it empty if you make no "
        "profit. The US federal rate is 21%.")
      .share(0, 0.9)
      .usual(0, 0.4)
      .empty_means("no tax");
  t.add(at<&Finance::tax_depreciation>(), "tax_depreciation", "Tax write-off",
        "How hardware is deducted: evenly over its life, all in its first year, or by the US five-year schedule.")
      .choice(kMethods)
      .when([](const Context& c) { return known(c.get<Finance>().tax_rate); })
      .defaults_to(0);
}

}  // namespace flopcost
