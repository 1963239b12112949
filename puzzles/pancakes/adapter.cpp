#include "parproof/adapter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "parproof/make_position.hpp"
#include "parproof/toolkit/keyword_file.hpp"
#include "puzzle.hpp"

namespace parproof::pancakes {

namespace {

constexpr std::string_view header = "pancakes";
constexpr std::array<std::string_view, 1> keys = {"cost"};

bool is_heavy(const toolkit::Setting& setting) {
  constexpr std::array<std::string_view, 2> costs = {"unit", "heavy"};
  return setting.among(costs) == 1;
}

void read_stack(const Line& line, Design& design) {
  const std::vector<std::string_view> words = split_words(line.text, ",;\"[]()");
  const int size = static_cast<int>(std::min<std::size_t>(words.size(), most_pancakes + 1));
  if (size < 2 || size > most_pancakes)
    throw InputError(line.number, fmt::format("a stack has from 2 to {} pancakes, not {}",
                                              most_pancakes, words.size()));
  for (const std::string_view word : words)
    design.stack.push_back(toolkit::Setting{"a pancake", word, line.number}.whole(0, size));
  design.first_number = std::min<int>(1, std::ranges::min(design.stack));
  for (int number = design.first_number; number < design.first_number + size; ++number) {
    if (std::ranges::count(design.stack, number) == 0)
      throw InputError(
          line.number,
          fmt::format("pancake {} is missing; number them from 0 or from 1, each once", number));
  }
  for (std::uint16_t& pancake : design.stack) pancake -= design.first_number;
}

class PancakesAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return toolkit::recognise_header(head, header);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return index(text, settings).read_all();
  }

  [[nodiscard]] LevelIndex index(const Text& text, const Settings& settings) const override {
    Design shared;
    toolkit::SettingLines setting_lines(header, keys);
    std::vector<Line> stacks;
    for (const Line& line :
         setting_lines.level_lines(toolkit::split_at_header(text, header), is_heavy)) {
      if (setting_lines.parse(line)) {
        shared.heavy = is_heavy(setting_lines.add(line));
      } else {
        stacks.push_back(line);
      }
    }
    if (settings.options.contains("cost"))
      shared.heavy = is_heavy({"cost", settings.options.at("cost")});
    if (settings.heuristic.starts_with("gap-"))
      shared.ignored = parse_integer(settings.heuristic.substr(4)).value_or(0);
    return index_each(text, std::move(stacks), [shared](const Line& line) {
      Design design = shared;
      read_stack(line, design);
      return Level{.rules = fmt::format("{}, the smallest to go on top{}",
                                        counted(std::ssize(design.stack), "pancake"),
                                        design.heavy ? ", heavy" : ""),
                   .fingerprint = fmt::format("{} {}", design.heavy, fmt::join(design.stack, " ")),
                   .objective = design.heavy ? Objective::least_cost : Objective::fewest_moves,
                   .start = [design] { return make_position(PancakePuzzle(design)); }};
    });
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    Design design{.stack = Cells(random.between(2, 6)),
                  .first_number = random.between(0, 1),
                  .heavy = random.below(2) == 0};
    std::iota(design.stack.begin(), design.stack.end(), 0);
    random.shuffle(design.stack);
    const PancakePuzzle puzzle(design);
    return puzzle.level_text(puzzle.start());
  }

 private:
  AdapterInfo info_{
      .name = header,
      .summary = "Pancakes: sort a stack by flipping its top",
      .example_move = "3",
      .abilities = PancakePuzzle::abilities,
      .extensions = {".pancakes"},
      .heuristics = {{"gap", "the neighbours that are not neighbours in the goal"},
                     {"gap-1", "the same, but not beside the smallest pancake"},
                     {"gap-2", "not beside the 2 smallest"},
                     {"gap-3", "not beside the 3 smallest"},
                     {"gap-4", "not beside the 4 smallest"},
                     {"gap-5", "not beside the 5 smallest"},
                     {"gap-6", "not beside the 6 smallest"}},
      .options = {{"cost",
                   "unit (default), or heavy: a flip costs the size of its lowest pancake"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<PancakesAdapter>(); }

}  // namespace parproof::pancakes
