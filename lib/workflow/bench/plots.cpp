#include "bench/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/markup.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::workflow {
namespace {

/// A plot is this wide and high, with its origin at the lower left.
constexpr double plot_side = 400;

/// Whole powers of ten that cover all times. What was not solved lies at the far end.
class TimeAxis {
 public:
  explicit TimeAxis(const std::vector<Standing>& standings) {
    for (const Standing& standing : standings) {
      for (const double seconds : standing.sorted_seconds()) {
        least_ = std::min(least_, std::floor(power_of(seconds)));
        most_ = std::max(most_, std::floor(power_of(seconds) + 1.1));
      }
    }
    least_ = std::min(least_, most_ - 1);
  }

  [[nodiscard]] double place(std::optional<double> seconds) const {
    return seconds ? plot_side * (power_of(*seconds) - least_) / (most_ - least_) : plot_side;
  }

  [[nodiscard]] std::string grid(bool upright_too) const {
    std::string marks;
    for (auto power = static_cast<int>(least_); power <= most_; ++power) {
      const double at = place(std::pow(10, power));
      const std::string text = detail::format_seconds(std::pow(10, power));
      marks += fmt::format(R"(<path d="M{0:.1f} 0V{1}"/><text x="{0:.1f}" y="18">{2}</text>)", at,
                           -plot_side, text);
      if (upright_too)
        marks += fmt::format(R"(<path d="M0 {0:.1f}H{1}"/><text x="-34" y="{0:.1f}">{2}</text>)",
                             -at, plot_side, text);
    }
    return marks;
  }

 private:
  static double power_of(double seconds) { return std::log10(std::max(seconds, 1e-6)); }

  double least_ = 9;
  double most_ = -5;
};

/// Dashes tell lines apart as well as colours do.
std::string stroke_of(std::size_t index) {
  constexpr std::array colours = {"#2f66c4", "#c4552f", "#1d7544", "#8a4bb0", "#93600a"};
  constexpr std::array dashes = {"none", "8 4", "2 3", "10 3 2 3"};
  return fmt::format(R"(style="stroke:{};stroke-width:2.5;stroke-dasharray:{}")",
                     colours[index % colours.size()], dashes[index % dashes.size()]);
}

std::string figure(std::string_view content, std::string_view caption) {
  return fmt::format(
      R"(<figure><svg viewBox="-70 -420 510 450" role="img">{}</svg><figcaption>{}</figcaption></figure>)",
      content, caption);
}

std::string solved_against_time(const std::vector<Standing>& standings, std::size_t levels,
                                const TimeAxis& axis) {
  std::string content =
      axis.grid(false) +
      fmt::format(
          R"(<path d="M0 0H{0}M0 -{0}H{0}"/><text x="-20">0</text><text x="-20" y="-{0}">{1}</text>)",
          plot_side, levels);
  std::string legend = "<b>Levels solved within a time</b>";
  for (std::size_t index = 0; index < standings.size(); ++index) {
    std::string line = "M0 0";
    double solved = 0;
    for (const double seconds : standings[index].sorted_seconds()) {
      line += fmt::format("H{:.1f}V{:.1f}", axis.place(seconds),
                          -plot_side * ++solved / static_cast<double>(levels));
    }
    content += fmt::format(R"(<path d="{}H{}" {}/>)", line, plot_side, stroke_of(index));
    legend += fmt::format(R"(<br><svg width="40" height="10"><path d="M0 5H34" {}/></svg>{}: {})",
                          stroke_of(index), markup_text(standings[index].label), solved);
  }
  return figure(content, legend);
}

std::string one_against_another(const Standing& across, const Standing& up,
                                const std::vector<std::string>& levels, const TimeAxis& axis) {
  std::string content = axis.grid(true) + fmt::format(R"(<path d="M0 0L{0} -{0}"/>)", plot_side);
  for (std::size_t level = 0; level < across.seconds.size(); ++level) {
    content += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4"><title>{}</title></circle>)",
                           axis.place(across.seconds[level]), -axis.place(up.seconds[level]),
                           markup_text(levels[level]));
  }
  return figure(content,
                fmt::format("<b>{0}</b> (up) against <b>{1}</b> (across)<br>Below the diagonal, "
                            "{0} is faster. A level on the far edge was not solved.",
                            markup_text(up.label), markup_text(across.label)));
}

}  // namespace

std::string plots_page(const std::vector<Standing>& standings,
                       const std::vector<std::string>& levels, const Json& environment) {
  const TimeAxis axis(standings);
  std::string figures = solved_against_time(standings, levels.size(), axis);
  for (const Standing& other : std::span(standings).subspan(1))
    figures += one_against_another(standings[0], other, levels, axis);
  return fmt::format(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>parproof benchmark</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; margin: 1.5rem; color: #22252b; background: #fff; }}
figure {{ display: inline-block; vertical-align: top; width: min(32rem, 100%); margin: 0 1rem 1.5rem 0; }}
path {{ fill: none; stroke: #d5d5d5; }}
text {{ font-size: 12px; text-anchor: middle; }}
circle {{ fill: #2f66c4; opacity: 0.6; }}
</style>
<h1>parproof benchmark</h1>
<p>{}<br>{}</p>
{}
</html>
)",
                     markup_text(environment["build"].text()),
                     markup_text(environment["machine"].text()), figures);
}

}  // namespace parproof::workflow
