#include "parproof/adapter.hpp"

#include <fmt/format.h>

#include "drawing.hpp"
#include "layout.hpp"
#include "level_file.hpp"
#include "parproof/make_position.hpp"
#include "parproof/race.hpp"
#include "puzzle.hpp"

namespace parproof::snakes {
namespace {

class SnakesRace final : public Race {
 public:
  explicit SnakesRace(Design design) : design_(std::move(design)) {}

  [[nodiscard]] int players() const override { return rules().players; }
  [[nodiscard]] int first_player() const override { return design_.tokens.player; }
  [[nodiscard]] bool players_meet() const override { return rules().pushes(); }

  [[nodiscard]] Size size() const override {
    Size size{static_cast<double>(players()), rules().six == Six::none ? faces : (2 * faces) - 1};
    // Each 6 that fits the board can be followed by five other rolls, on average from halfway.
    if (rules().six == Six::again)
      size = {size.positions, faces + (rules().last * (faces - 1) / faces / 2)};
    for (int player = 0; player < players(); ++player) {
      const bool rests = player == rules().computer() && rules().escape > 0;
      int squares = rules().last + 1;
      for (const Jump& jump : rules().jumps())
        squares -= rules().one_jump || (rests && jump.is_snake()) ? 0 : 1;
      size.positions *= squares + 1;
    }
    return size;
  }

  [[nodiscard]] std::unique_ptr<Position> start() const override {
    return make_position(SnakesPuzzle(design_));
  }

  [[nodiscard]] std::unique_ptr<Race> alone(int player) const override {
    return std::make_unique<SnakesRace>(design_.alone(player));
  }

  [[nodiscard]] Picture board() const override { return draw_empty(rules()); }

  [[nodiscard]] std::vector<Place> places() const override {
    std::vector<Place> list;
    for (int square = 0; square < rules().last; ++square)
      list.push_back({square, tile_of(rules(), square)});
    return list;
  }

  [[nodiscard]] std::vector<std::string> features() const override {
    std::vector<std::string> names;
    for (const Jump& jump : rules().jumps())
      names.push_back(fmt::format("{} {} {}", jump.kind(), jump.from, jump.to));
    return names;
  }

  [[nodiscard]] std::unique_ptr<Race> without(std::size_t feature) const override {
    auto race = std::make_unique<SnakesRace>(design_);
    race->design_.rules.ends[rules().jumps().at(feature).from] = 0;
    return race;
  }

  [[nodiscard]] std::unique_ptr<Race> tuned(std::string_view setting, double value) const override {
    constexpr auto settings = std::to_array<std::string_view>({"p", "q", "pq"});
    const bool both = same_word(setting, "pq");
    if (!both && !same_word(setting, "p") && !same_word(setting, "q"))
      throw UsageError(unknown_word("setting to tune", setting, settings));
    auto race = std::make_unique<SnakesRace>(design_);
    if (both || same_word(setting, "p")) race->design_.rules.bias = value;
    if (both || same_word(setting, "q")) race->design_.rules.escape = value;
    return race;
  }

  [[nodiscard]] std::unique_ptr<Race> dealt(const std::map<std::string, int>& counts,
                                            Random& random) const override {
    const auto count_of = [&](const std::string& kind, bool snake) {
      if (counts.contains(kind)) return counts.at(kind);
      return static_cast<int>(std::ranges::count(rules().jumps(), snake, &Jump::is_snake));
    };
    auto race = std::make_unique<SnakesRace>(design_);
    lay_out(race->design_.rules, count_of("snakes", true), count_of("ladders", false), random);
    return race;
  }

  [[nodiscard]] std::unique_ptr<Race> varied(Random& random) const override {
    auto race = std::make_unique<SnakesRace>(design_);
    move_jump(race->design_.rules, random);
    return race;
  }

 private:
  [[nodiscard]] const Rules& rules() const { return design_.rules; }

  Design design_;
};

class SnakesAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return recognise_level(head);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    const Design design = read_level(text, settings);
    const auto race = std::make_shared<const SnakesRace>(design);
    std::vector<Level> levels;
    levels.push_back({.line = text.lines().front().number,
                      .rules = describe(design.rules),
                      .fingerprint = write_level(design),
                      .start = [race] { return race->start(); },
                      .race = race});
    return levels;
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    Rules rules{.last = random.between(14, 22),
                .players = random.between(1, 2),
                .overshoot = static_cast<Overshoot>(random.below(3)),
                .six = static_cast<Six>(random.below(4)),
                .push = random.between(0, 3),
                .bias = random.between(0, 2) / 2.0,
                .escape = random.between(0, 2) / 2.0};
    rules.ends.resize(rules.last + 1);
    lay_out(rules, 3, random.between(0, 2), random);
    return write_level({rules});
  }

 private:
  AdapterInfo info_{
      .name = "snakes",
      .summary = "Snakes and ladders: a race of pure chance, for one to four players",
      .example_move = "4",
      .abilities = SnakesPuzzle::abilities,
      .extensions = {".snakes"},
      .heuristics = {{"luckiest", "the fewest turns in which any one token could finish"}},
      .options = {{"rules", "classic or duel"},
                  {"players", "1 to 4; the last is the computer"},
                  {"start", "the first square, 0 or 1"},
                  {"overshoot", "stay, bounce or win"},
                  {"six", "the extra roll: none, sum, move, or again after every 6"},
                  {"push", "squares that an opponent goes back; 0 is off"},
                  {"p", "the chance that the computer's 2, 3 or 4 becomes a 6"},
                  {"q", "the chance that a snake misses the computer"},
                  {"jumps", "all that lead on from one another, or one a move"}},
      .race_features = {"snakes", "ladders"},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<SnakesAdapter>(); }

}  // namespace parproof::snakes
