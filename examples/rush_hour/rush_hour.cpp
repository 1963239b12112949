// Rush Hour as a plug-in: slide cars along their length until car A reaches the right edge.
//
// After a line "rush-hour", each line of a file is a name, a par or "-", and a board of 6 by 6
// places, row by row, with "/" between rows: a letter for a car, "." for a gap and "x" for a wall.
// The move "B+2" slides car B two places right or down.

#include <algorithm>
#include <array>
#include <cctype>
#include <parproof/plugin.hpp>

using namespace parproof;

class RushHour {
 public:
  /// The first place of each car. There is room for 18 on the board.
  using State = std::array<std::uint8_t, 24>;
  struct Move {
    std::size_t car;
    int places;
  };
  static constexpr Abilities abilities = {Ability::packed, Ability::undoable};

  RushHour(std::string board, int line) {
    std::erase(board, '/');
    std::ranges::replace(board, 'o', '.');
    if (board.size() != places) throw InputError(line, "a board has 6 rows of 6 places");
    for (int place = 0; place < places; ++place) {
      if (board[place] == 'x') walls_ |= Word{1} << place;
      if (board[place] != '.' && board[place] != 'x' && std::isupper(board[place] & 0xFF) == 0) {
        throw InputError(line, "a place is a capital letter, '.', 'o' or 'x'");
      }
    }
    for (char name = 'A'; name <= 'Z'; ++name) add_car(board, name, line);
    if (cars_.empty() || cars_[0].name != 'A' || cars_[0].stride != 1) {
      throw InputError(line, "car A must lie in a row");
    }
  }

  [[nodiscard]] State start() const { return start_; }
  [[nodiscard]] bool solved(const State& state) const {
    return state[0] % side + cars_[0].length == side;
  }

  void successors(const State& state, const auto& emit) const {
    Word taken = walls_;
    for (std::size_t car = 0; car < cars_.size(); ++car) taken |= cars_[car].shape << state[car];
    for (std::size_t car = 0; car < cars_.size(); ++car) {
      const auto& [name, length, stride, shape] = cars_[car];
      const int along = stride == 1 ? state[car] % side : state[car] / side;
      for (const int step : {1, -1}) {
        State next = state;
        for (int moved = step; along + moved >= 0 && along + moved + length <= side;
             moved += step) {
          next[car] = state[car] + (moved * stride);
          if (((shape << next[car]) & taken & ~(shape << state[car])) != 0) break;
          emit(Move{car, moved}, next);
        }
      }
    }
  }

  using Key = std::array<Word, 3>;
  static std::size_t key_words() { return 3; }
  static void pack(const State& state, Word* key) {
    std::ranges::copy(std::bit_cast<Key>(state), key);
  }
  static State unpack(const Word* key) { return std::bit_cast<State>(Key{key[0], key[1], key[2]}); }

  Step play(State& state, std::string_view typed) const {
    const std::string text = plain_punctuation(trim(typed));
    if (text.size() != 3 || (text[1] != '+' && text[1] != '-'))
      throw UnreadableMove("write a move as B+2 or B-1");
    Step step;
    State result = state;
    successors(state, [&](Move move, const State& next) {
      if (!same_word(move_text(state, move), text)) return;
      step.move = move_text(state, move);
      const Car& car = cars_[move.car];
      for (int part = 0; part < car.length; ++part) {
        step.slides.push_back({0, state[move.car] + (part * car.stride),
                               car.stride == 1 ? 0 : move.places,
                               car.stride == 1 ? move.places : 0});
      }
      result = next;
    });
    if (step.slides.empty()) throw IllegalMove("there is no such car, or its way is not free");
    state = result;
    return step;
  }

  [[nodiscard]] std::string move_text(const State& /*state*/, Move move) const {
    return {cars_[move.car].name, move.places > 0 ? '+' : '-',
            static_cast<char>('0' + std::abs(move.places))};
  }

  [[nodiscard]] std::string state_text(const State& state) const {
    std::string text;
    for (int place = 0; place < places; ++place)
      text += {letter_at(state, place), place % side == side - 1 ? '/' : ' '};
    text.pop_back();
    return text;
  }

  [[nodiscard]] std::string level_text(const State& state) const {
    std::string board = state_text(state);
    std::erase(board, ' ');
    return "rush-hour\n1 - " + board + "\n";
  }

  [[nodiscard]] Picture picture(const State& state) const {
    Picture picture{.columns = side, .framed = true, .caption = "Car A leaves on the right."};
    for (int place = 0; place < places; ++place) {
      const char letter = letter_at(state, place);
      Tile& tile =
          picture.tiles.emplace_back(Tile{.label = {letter}, .ground = Colour{226, 226, 220}});
      const auto shade = static_cast<std::uint8_t>(90 + (letter * 47 % 140));
      if (letter != '.')
        tile.fill = letter == 'A'   ? Colour{214, 60, 55}
                    : letter == 'x' ? Colour{50, 50, 55}
                                    : Colour{70, shade, 200};
    }
    return picture;
  }

  static AdapterInfo info() {
    return {.name = "rush-hour",
            .summary = "Rush Hour: slide cars until car A can leave",
            .example_move = "B+2",
            .extensions = {".rush"}};
  }

  /// A file of the public database has no header, but its lines are like no other puzzle's.
  static Recognition recognise(const Text& head) {
    if (!head.lines().empty() && is_from_database(split_words(head.lines()[0].text)))
      return Recognition::yes;
    return toolkit::recognise_header(head, "rush-hour");
  }

  static std::vector<Level> read(const Text& text, const Settings& /*settings*/) {
    return read_each(lines_below_header(text, "rush-hour"), read_level);
  }

  /// For `audit`: the level without each car but A.
  static std::vector<LevelEdit> edits(const Text& /*text*/, const Level& level,
                                      const Settings& /*settings*/) {
    std::vector<LevelEdit> edits;
    const std::string whole = level.start()->level_text();
    for (char car = 'B'; car <= 'Z'; ++car) {
      std::string text = whole;
      std::ranges::replace(text, car, '.');
      if (text == whole) continue;
      edits.push_back(
          {LevelEdit::Kind::piece, std::string("without car ") + car, [text] { return text; }});
    }
    return edits;
  }

  static std::string sample_level(Random& random) {
    std::string board = "............AA......................";
    for (const char name : std::string_view("BCDEF")) {
      const std::size_t first = (random.below(4) * side) + 2 + random.below(3);
      const std::size_t second = first + (random.below(4) == 0 ? 1 : side);
      if (board[first] == '.' && board[second] == '.') board[first] = board[second] = name;
    }
    return "rush-hour\n1 - " + board + "\n";
  }

 private:
  static constexpr int side = 6;
  static constexpr int places = side * side;

  struct Car {
    char name;
    int length;
    int stride;
    Word shape;  // Its places, when the first is 0.
  };

  /// The fewest moves, the board, and the number of positions that play can reach.
  static bool is_from_database(const std::vector<std::string_view>& words) {
    return words.size() == 3 && parse_integer(words[0]) && words[1].size() == places &&
           words[1].find("AA") != std::string_view::npos && parse_integer(words[2]);
  }

  static Level read_level(const Line& line) {
    auto words = split_words(line.text, ",;\"");
    if (is_from_database(words)) words = {words[1], words[0], words[1]};
    const std::string_view par = words.size() < 3 ? "" : words[words.size() - 2];
    if (par != "-" && parse_integer(par).value_or(-1) < 0) {
      throw InputError(line.number, "expected a name, a par or -, and a board");
    }
    const RushHour puzzle(std::string(words.back()), line.number);
    Level level{.id = std::string(spanning(words[0], words[words.size() - 3])),
                .rules = counted(std::ssize(puzzle.cars_), "car"),
                .fingerprint = puzzle.level_text(puzzle.start_),
                .start = [puzzle] { return make_position(puzzle); }};
    if (par != "-") level.move_limit = {*parse_integer(par), line.number};
    return level;
  }

  void add_car(const std::string& board, char name, int line) {
    const auto length = static_cast<int>(std::ranges::count(board, name));
    if (length == 0) return;
    const auto first = static_cast<int>(board.find(name));
    Car car{name, length, board[first + 1] == name ? 1 : side, 0};
    for (int part = 0; part < length; ++part) {
      const int place = first + (part * car.stride);
      if (length < 2 || place >= places || board[place] != name ||
          (car.stride == 1 && place / side != first / side)) {
        throw InputError(
            line, std::string("car ") + name + " must be a straight line of 2 places or more");
      }
      car.shape |= Word{1} << (part * car.stride);
    }
    start_[cars_.size()] = first;
    cars_.push_back(car);
  }

  [[nodiscard]] char letter_at(const State& state, int place) const {
    for (std::size_t car = 0; car < cars_.size(); ++car) {
      if ((((cars_[car].shape << state[car]) >> place) & 1) != 0) return cars_[car].name;
    }
    return ((walls_ >> place) & 1) != 0 ? 'x' : '.';
  }

  std::vector<Car> cars_;
  Word walls_ = 0;
  State start_{};
};

PARPROOF_PUZZLE_PLUGIN(RushHour)
