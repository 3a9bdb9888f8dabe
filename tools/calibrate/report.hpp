#pragma once

#include <string>
#include <vector>

#include "catalog/figures.hpp"

namespace flopcost::calibrate {

using Row = std::vector<std::string>;

std::string fixed(double value, int decimals);
/// 0.123 as "12.3%"; a dash for an unknown share.
std::string percent(double share, int decimals = 1);
/// A Markdown table. The first row is its head.
std::string table(const std::vector<Row>& rows);

struct LabelledFigure {
  std::string id;
  std::string label;
  std::string unit;
  Figure figure;
};

/// A catalogue file with one figure on each line.
std::string figures_file(const std::vector<LabelledFigure>& figures);

struct PlotPoint {
  double measured = 0;
  double predicted = 0;
  /// Points of one series share a colour and a shape. There may be up to eight.
  std::string series;
  std::string label;
};

/// Both axes are logarithmic and end at the first and last tick. `band` is the error that is shaded, such as 0.3.
struct PlotFrame {
  std::string title;
  std::string quantity;
  std::vector<double> ticks;
  double band = 0;
};

/// An SVG image of predicted against measured.
std::string scatter_plot(const PlotFrame& frame, const std::vector<PlotPoint>& points);

}  // namespace flopcost::calibrate
