#include "bench/runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/markup.hpp"
#include "parproof/detail/search.hpp"

namespace parproof::workflow {
namespace {

constexpr std::array run_statistics = {"expanded",    "generated",     "stored",
                                       "seconds",     "setup_seconds", "search_seconds",
                                       "cpu_seconds", "peak_bytes",    "peak_resident_bytes"};

bool contradicts(const Json& proof, const Json& witness) {
  if (witness["moves"].is_null() || witness["status"].text() == "estimate") return false;
  if (proof["status"].text() == "unsolvable") return true;
  if (!witness["cost"].is_null()) {
    const bool is_tie =
        proof["status"].text() == "optimal" && proof["cost"].integer() == witness["cost"].integer();
    return proof["lower_bound"].integer() > witness["cost"].integer() ||
           (is_tie && proof["second_cost"].integer() > witness["second_cost"].integer());
  }
  return proof["status"].text() == "optimal" &&
         proof["score"].integer() < witness["score"].integer();
}

void add_figures(const Json& run, Json& sums) {
  for (const char* name : {"length", "cost"})
    sums.set(name, sums[name].number() + run[name].number());
  for (const char* name : run_statistics)
    sums.set(name, sums[name].number() + run["stats"][name].number());
}

std::string claim_of(const Json& run) {
  std::string claim = fmt::format("{} says {}", run["contender"].text(), run["status"].text());
  for (const char* figure : {"cost", "second_cost", "lower_bound", "score"}) {
    if (!run[figure].is_null()) claim += fmt::format(", {} {}", figure, run[figure].dump());
  }
  return claim;
}

}  // namespace

std::vector<Contender> contenders_of(const std::vector<std::string>& algorithms,
                                     std::vector<std::string> heuristics,
                                     const std::vector<double>& weights,
                                     const std::vector<unsigned>& threads,
                                     const Extensions& extensions) {
  if (heuristics.empty()) heuristics.emplace_back();
  std::vector<Contender> contenders;
  const auto add = [&](const std::string& algorithm, const std::string& heuristic, double weight) {
    for (const unsigned count : threads) {
      std::string label =
          heuristic.empty() ? algorithm : fmt::format("{} {}", algorithm, heuristic);
      if (weight != 1) label += fmt::format(", weight {}", weight);
      if (threads.size() > 1) label += ", " + counted(count, "thread");
      contenders.push_back({algorithm, heuristic, count, weight, label});
    }
  };
  for (const std::string& algorithm : algorithms) {
    const std::string_view name = split_at(algorithm, ':').front();
    const bool is_weighted = same_word(name, "astar") || same_word(name, "auto");
    const bool is_guided =
        detail::uses_heuristic({.algorithm = algorithm, .extensions = &extensions});
    for (const std::string& heuristic : is_guided ? heuristics : std::vector<std::string>(1)) {
      for (const double weight : is_weighted ? weights : std::vector{1.0})
        add(algorithm, heuristic, weight);
    }
  }
  if (std::ranges::max(weights) != 1 &&
      std::ranges::max(contenders, {}, &Contender::weight).weight == 1)
    throw UsageError("only astar takes a weight");
  return contenders;
}

std::vector<std::string> split_algorithms(std::string_view list) {
  std::vector<std::string> algorithms;
  for (const std::string_view part : split_words(list, ",")) {
    if (!algorithms.empty() && part.find('=') < part.find(':')) {
      algorithms.back() += fmt::format(",{}", part);
    } else {
      algorithms.emplace_back(part);
    }
  }
  return algorithms;
}

std::string find_disagreement(std::span<const Json> runs) {
  for (const Json& proof : runs) {
    for (const Json& witness : runs) {
      if (contradicts(proof, witness))
        return fmt::format("{}; but {}", claim_of(proof), claim_of(witness));
    }
  }
  return {};
}

std::string runs_csv(std::span<const Json> runs) {
  std::vector<std::string> columns = {"level",  "puzzle", "algorithm", "heuristic",   "threads",
                                      "repeat", "status", "length",    "lower_bound", "score"};
  columns.insert(columns.end(), run_statistics.begin(), run_statistics.end());
  for (const Json& run : runs) {
    for (const std::string& counter : run["stats"]["counters"].names()) {
      if (std::ranges::count(columns, counter) == 0) columns.push_back(counter);
    }
  }
  columns.insert(columns.end(), {"build", "machine", "id", "weight", "stopped_by", "cost",
                                 "start_bound", "generated_onward", "second_cost"});

  std::string text;
  const auto add_row = [&](const auto& field_of) {
    for (const std::string& column : columns) text += field_of(column) + ',';
    text.back() = '\n';
  };
  add_row(csv_field);
  for (const Json& run : runs) {
    add_row([&](const std::string& column) {
      for (const Json* value :
           {&run[column], &run["stats"][column], &run["stats"]["counters"][column]}) {
        if (!value->is_null())
          return value->text().empty() ? value->dump() : csv_field(value->text());
      }
      return std::string();
    });
  }
  return text;
}

std::vector<double> Standing::sorted_seconds() const {
  std::vector<double> sorted;
  for (const std::optional<double>& each : seconds) {
    if (each) sorted.push_back(*each);
  }
  std::ranges::sort(sorted);
  return sorted;
}

std::vector<Standing> standings_of(std::span<const Json> runs,
                                   const std::vector<Contender>& contenders, std::size_t repeats,
                                   std::size_t& common) {
  std::vector<Standing> standings;
  for (const Contender& contender : contenders) standings.push_back({contender.label});
  const std::size_t runs_a_level = contenders.size() * repeats;
  std::vector<bool> answers_any(contenders.size());
  for (std::size_t first = 0; first + repeats <= runs.size(); first += repeats) {
    if (std::ranges::all_of(runs.subspan(first, repeats), is_answered))
      answers_any[first / repeats % contenders.size()] = true;
  }
  common = 0;
  for (; runs.size() >= runs_a_level; runs = runs.subspan(runs_a_level)) {
    bool is_common = std::ranges::count(answers_any, true) != 0;
    for (std::size_t run = 0; run < runs_a_level; ++run)
      is_common = is_common && (!answers_any[run / repeats] || is_answered(runs[run]));
    common += is_common ? 1 : 0;
    for (std::size_t index = 0; index < standings.size(); ++index) {
      const auto own = runs.subspan(index * repeats, repeats);
      Json& sums = standings[index].means;
      double seconds = 0;
      for (const Json& run : own) {
        seconds += run["stats"]["search_seconds"].number() / static_cast<double>(repeats);
        if (is_common && answers_any[index]) add_figures(run, sums);
      }
      standings[index].seconds.push_back(
          std::ranges::all_of(own, is_answered) ? std::optional(seconds) : std::nullopt);
    }
  }
  for (Standing& standing : standings) {
    for (const std::string& name : standing.means.names()) {
      standing.means.set(name,
                         standing.means[name].number() / static_cast<double>(common * repeats));
    }
  }
  return standings;
}

}  // namespace parproof::workflow
