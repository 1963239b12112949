// A whole plug-in, to copy and change. The puzzle: reach 1 from a number by adding one,
// subtracting one, or halving an even number. The steps are those of docs/plugins.md.

#include <parproof/plugin.hpp>

using namespace parproof;

struct Halving {
  // 1. The rules.
  using State = int;
  using Move = std::string_view;
  static constexpr int most = 1000;
  int first;

  [[nodiscard]] State start() const { return first; }
  static bool solved(State number) { return number == 1; }
  static void successors(State number, const auto& emit) {
    if (number < most) emit("up", number + 1);
    if (number > 1) emit("down", number - 1);
    if (number % 2 == 0) emit("half", number / 2);
  }

  // 2. Moves and positions as text, and as a picture.
  static Step play(State& number, std::string_view text) {
    if (text != "up" && text != "down" && text != "half")
      throw UnreadableMove("write up, down or half");
    std::optional<State> result;
    successors(number, [&](Move move, State next) { result = move == text ? next : result; });
    if (!result) throw IllegalMove("the number must stay whole, and from 1 to 1000");
    number = *result;
    return {std::string(text)};
  }
  static std::string move_text(State /*number*/, Move move) { return std::string(move); }
  static std::string state_text(State number) { return std::to_string(number); }
  static std::string level_text(State number) { return "halving\n" + state_text(number) + "\n"; }
  static Picture picture(State number) {
    return {.columns = 1, .tiles = {{.label = state_text(number), .fill = Colour{60, 120, 200}}}};
  }

  // 3. The file: a line "halving", and then one level a line.
  static AdapterInfo info() {
    return {.name = "halving",
            .summary = "Reach 1",
            .example_move = "half",
            .extensions = {".halving"}};
  }
  static std::vector<Level> read(const Text& text, const Settings& /*settings*/) {
    return read_each(lines_below_header(text, "halving"), [](const Line& line) {
      const int number = parse_integer(line.text).value_or(0);
      if (number < 1 || number > most)
        throw InputError(line.number, "expected a number from 1 to 1000");
      return Level{.rules = "from " + state_text(number),
                   .fingerprint = level_text(number),
                   .start = [number] { return make_position(Halving{number}); }};
    });
  }

  // 4. Small random levels, for the conformance suite.
  static std::string sample_level(Random& random) { return level_text(random.between(1, 60)); }
};

// 5. The plug-in.
PARPROOF_PUZZLE_PLUGIN(Halving)
