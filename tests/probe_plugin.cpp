// Tiny puzzles that probe the engine's contracts. With MENDED, the ring has a tunnel.

#include <parproof/plugin.hpp>

namespace {

using namespace parproof;

/// States are numbers, and a move is named by the state that it leads to.
template <class Rules>
struct Numbered {  // NOLINT(bugprone-crtp-constructor-accessibility): the puzzles are aggregates.
  using State = int;
  using Move = int;

  static State start() { return 0; }
  static std::size_t key_words() { return 1; }
  static void pack(State state, Word* key) { *key = state; }
  static State unpack(const Word* key) { return static_cast<int>(*key); }

  static Step play(State& state, std::string_view text) {
    const int wanted = parse_integer(text).value_or(-1);
    bool is_legal = false;
    Rules::successors(state, [&](Move /*move*/, State next) { is_legal |= next == wanted; });
    if (!is_legal) throw IllegalMove("no move leads there");
    state = wanted;
    return {std::string(text)};
  }

  static std::string move_text(State /*state*/, Move move) { return std::to_string(move); }
  static std::string state_text(State state) { return std::to_string(state); }
  static std::string level_text(State /*state*/) { return Rules::name; }
  static Picture picture(State /*state*/) { return {1, {{}}}; }
  static AdapterInfo info() { return {Rules::name, "a probe", "1"}; }
  static std::string sample_level(Random& /*random*/) { return Rules::name; }

  /// Each line below the header is a note.
  static std::vector<Level> read(const Text& text, const Settings& /*settings*/) {
    Level level{.fingerprint = Rules::name, .start = [] { return make_position(Rules{}); }};
    for (const Line& line : lines_below_header(text, Rules::name)) {
      const std::vector<std::string_view> moves = split_words(line.text);
      level.notes.push_back({line.number, {moves.begin(), moves.end()}});
    }
    return {level};
  }
};

/// From 0 to 5, with a short cut through 9, where play is lost.
struct Lava : Numbered<Lava> {
  static constexpr const char* name = "lava";
  static constexpr Abilities abilities = {Ability::packed, Ability::failing};

  static bool solved(State state) { return state == 5; }
  static bool failed(State state) { return state == 9; }

  static void successors(State state, const auto& emit) {
    if (state < 5) emit(state + 1, state + 1);
    if (state == 0) emit(9, 9);
    if (state == 9) emit(5, 5);
  }
};

/// No move can be undone. The careful one says so, though without `const`.
template <bool Careful>
struct OneWay : Numbered<OneWay<Careful>> {
  static constexpr const char* name = Careful ? "careful" : "careless";
  static constexpr Abilities abilities = {Ability::packed, Ability::undoable, Ability::reversible};

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static)
  Abilities applicable() { return Careful ? abilities.without(Ability::undoable) : abilities; }
  static bool solved(int state) { return state == 4; }
  static void goals(const auto& emit) { emit(4); }

  static void successors(int state, const auto& emit) {
    if (state == 0) emit(2, 2);
    if (state < 4) emit(state + 1, state + 1);
  }
};

/// A ring of 400, whose pattern is exact.
struct Ring : Numbered<Ring> {
  static constexpr const char* name = "ring";
  static constexpr Abilities abilities = {Ability::packed, Ability::bounded, Ability::abstractable};

  struct Distances final : Pattern {
    [[nodiscard]] std::string name() const override { return "ring"; }
    [[nodiscard]] std::size_t entries() const override { return 400; }
    [[nodiscard]] int hidden_bits() const override { return 0; }
    [[nodiscard]] std::uint32_t goal() const override { return 200; }

    void expand(std::span<const std::uint32_t> states,
                std::vector<std::uint32_t>& next) const override {
      for (const std::uint32_t state : states)
        successors(static_cast<int>(state), [&](Move /*move*/, State to) { next.push_back(to); });
    }
  };

  std::shared_ptr<const Pattern> pattern = std::make_shared<Distances>();

  [[nodiscard]] Patterns patterns() const { return {pattern}; }
  [[nodiscard]] int lower_bound(State state) const {
    return pattern->table() != nullptr ? pattern->table()[state] : 0;
  }
  static bool solved(State state) { return state == 200; }

  template <class Emit>
  static void successors(State state, const Emit& emit) {
    for (const int next : {(state + 1) % 400, (state + 399) % 400}) emit(next, next);
#ifdef MENDED
    if (state == 350 || state == 150) emit(500 - state, 500 - state);
#endif
  }
};

/// A chain, in a notation whose one word can be many moves.
template <int Length>
struct Chain : Numbered<Chain<Length>> {
  static constexpr const char* name = Length == 3 ? "joined" : "chain";
  static constexpr Abilities abilities = {Ability::packed, Ability::bounded};

  static bool solved(int state) { return state == Length; }

  /// One short, so that a long pass comes before the one that threads share.
  static int lower_bound(int state) {
    return Length > 3 ? std::max(0, Length - state - (state < 3000 ? 1 : 0)) : 0;
  }

  static void successors(int state, const auto& emit) {
    if (state < Length) emit(state + 1, state + 1);
  }

  static Step play(int& state, std::string_view text) {
    const int wanted = parse_integer(text).value_or(0);
    if (wanted <= state || wanted > Length) throw IllegalMove("no moves lead there");
    return {.move = std::string(text), .length = wanted - std::exchange(state, wanted)};
  }
};

template <class... Puzzles>
void add_puzzles(Plugin& plugin) {
  (plugin.adapters.push_back(std::make_unique<PuzzleAdapter<Puzzles>>()), ...);
}

}  // namespace

PARPROOF_PLUGIN(plugin) {
#ifdef MENDED
  add_puzzles<Ring>(plugin);
#else
  add_puzzles<Lava, OneWay<true>, OneWay<false>, Ring, Chain<3>, Chain<1'000'000>>(plugin);
#endif
}
