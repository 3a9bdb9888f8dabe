#include "report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace flopcost::calibrate {
namespace {

constexpr double kLeft = 70;
constexpr double kTop = 44;
constexpr double kSide = 480;

std::string json_text(const std::string& text) { return nlohmann::json(text).dump(); }

std::string xml_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : std::string(1, c);
  return escaped;
}

std::string plain(double value) {
  std::ostringstream text;
  text << std::setprecision(10) << value;
  return text.str();
}

std::string at(double x, double y) { return fixed(x, 1) + " " + fixed(y, 1); }

std::string text_at(double x, double y, const std::string& text, const std::string& attributes) {
  return "<text transform=\"translate(" + at(x, y) + ")" + attributes + "\">" + xml_text(text) + "</text>\n";
}

/// Shapes as well as colours tell the series apart; the colours are Okabe and Ito's.
std::string marker(std::size_t series, double x, double y, const std::string& label) {
  static constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                       "#e69f00", "#000000", "#56b4e9", "#777777"};
  static constexpr std::array kShapes{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5l5 9h-10z",
                                      "m0-5l5 5l-5 5l-5-5z", "m0 5l5-9h-10z"};
  return "<path d=\"M " + at(x, y) + " " + kShapes[series % kShapes.size()] + "\" fill=\"" +
         kColours[series % kColours.size()] + R"(" fill-opacity="0.75"><title>)" + xml_text(label) +
         "</title></path>\n";
}

class Axes {
 public:
  explicit Axes(const std::vector<double>& ticks) : low_(ticks.front()), high_(ticks.back()) {}

  [[nodiscard]] double x(double value) const { return kLeft + kSide * share(value); }
  [[nodiscard]] double y(double value) const { return kTop + kSide * (1 - share(value)); }
  [[nodiscard]] std::string point(double measured, double predicted) const { return at(x(measured), y(predicted)); }

  [[nodiscard]] std::string diagonal(double band) const {
    const std::string corners = point(low_, low_) + " " + point(low_, low_ * (1 + band)) + " " +
                                point(high_ / (1 + band), high_) + " " + point(high_, high_) + " " +
                                point(high_, high_ * (1 - band)) + " " + point(low_ / (1 - band), low_);
    return "<path d=\"M " + corners + " z\" fill=\"#eef1f4\"/>\n<path d=\"M " + point(low_, low_) + " " +
           point(high_, high_) + "\" stroke=\"#555\"/>\n";
  }

  [[nodiscard]] std::string grid_lines(double tick) const {
    return "<path d=\"M " + point(tick, low_) + " " + point(tick, high_) + " M " + point(low_, tick) + " " +
           point(high_, tick) + "\" stroke=\"#d5d9de\"/>\n" + text_at(x(tick), y(low_) + 18, plain(tick), "") +
           text_at(kLeft - 22, y(tick) + 4, plain(tick), "");
  }

 private:
  [[nodiscard]] double share(double value) const {
    return std::clamp(std::log(value / low_) / std::log(high_ / low_), 0.0, 1.0);
  }

  double low_;
  double high_;
};

}  // namespace

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string percent(double share, int decimals) { return known(share) ? fixed(100 * share, decimals) + "%" : "–"; }

std::string table(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& cell : row) text.append("| ").append(cell).append(" ");
    text += "|\n";
    if (&row != &rows.front()) continue;
    for (std::size_t column = 0; column < row.size(); ++column) text += "|---";
    text += "|\n";
  }
  return text;
}

std::string figures_file(const std::vector<LabelledFigure>& figures) {
  std::ostringstream text;
  text << "{\n  \"figures\": [\n";
  for (const LabelledFigure& entry : figures) {
    const Figure& figure = entry.figure;
    const Provenance& provenance = figure.provenance;
    text << "    {\"id\": " << json_text(entry.id) << ", \"label\": " << json_text(entry.label)
         << ", \"unit\": " << json_text(entry.unit) << ", \"value\": " << plain(figure.value);
    if (known(figure.low)) text << ", \"low\": " << plain(figure.low) << ", \"high\": " << plain(figure.high);
    text << ", \"source\": " << json_text(provenance.source) << ", \"as_of\": " << json_text(provenance.as_of)
         << ", \"basis\": " << json_text(provenance.basis == Basis::derived ? "derived" : "estimate");
    if (!provenance.note.empty()) text << ", \"note\": " << json_text(provenance.note);
    text << (&entry == &figures.back() ? "}\n" : "},\n");
  }
  text << "  ]\n}\n";
  return text.str();
}

std::string scatter_plot(const PlotFrame& frame, const std::vector<PlotPoint>& points) {
  const Axes axes(frame.ticks);
  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" width="720" height="580" viewBox="0 0 720 580" role="img" )"
      << "font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\">\n<title>" << xml_text(frame.title)
      << "</title>\n<rect width=\"720\" height=\"580\" fill=\"#fff\"/>\n"
      << text_at(kLeft + kSide / 2, kTop - 20, frame.title, "") << axes.diagonal(frame.band);
  for (const double tick : frame.ticks) svg << axes.grid_lines(tick);
  svg << text_at(kLeft + kSide / 2, kTop + kSide + 42, "Measured " + frame.quantity, "")
      << text_at(18, kTop + kSide / 2, "Predicted " + frame.quantity, " rotate(-90)");

  std::vector<std::string> series;
  for (const PlotPoint& point : points) {
    const auto index = static_cast<std::size_t>(std::ranges::find(series, point.series) - series.begin());
    if (index == series.size()) series.push_back(point.series);
    svg << marker(index, axes.x(point.measured), axes.y(point.predicted), point.label);
  }
  svg << "<g text-anchor=\"start\">\n";
  double y = kTop + 8;
  for (std::size_t index = 0; index < series.size(); ++index) {
    svg << marker(index, kLeft + kSide + 28, y, series[index]) << text_at(kLeft + kSide + 40, y + 4, series[index], "");
    y += 22;
  }
  svg << text_at(kLeft + kSide + 22, y + 14, "Shaded: within " + percent(frame.band, 0), "") << "</g>\n</svg>\n";
  return svg.str();
}

}  // namespace flopcost::calibrate
