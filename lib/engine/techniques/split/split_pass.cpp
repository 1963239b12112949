#include "techniques/split/split_pass.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>

#include "parproof/detail/parallel.hpp"

namespace parproof::detail {

namespace {

/// The moves of a split, laid out for the search.
struct SplitMoves {
  static constexpr std::size_t group_size = 4;

  /// Some cells that a move carries. A short group is filled up with cells that go nowhere.
  struct Group {
    std::array<std::uint8_t, group_size> from;
    std::array<std::uint8_t, group_size> to;
  };

  SplitMoves(const Split& split, std::size_t kind_count) : kinds(kind_count) {
    const auto is_still = [](const Permutation& move, std::size_t place) {
      return move[place] == place;
    };
    const std::size_t size = split.level.goal.size();
    std::vector<Cells> carried_places;
    for (const Permutation& move : split.level.moves) {
      Cells& places = carried_places.emplace_back(identity(size));
      std::erase_if(places, [&](std::size_t place) { return is_still(move, place); });
      groups_a_move = std::max(groups_a_move, (places.size() + group_size - 1) / group_size);
    }
    for (std::size_t move = 0; move < carried_places.size(); ++move) {
      const LineTable& table = split.tables[split.classes[move]];
      members[split.classes[move]] |= MoveSet{1} << move;
      for (std::size_t index = 0; index < groups_a_move * group_size; ++index) {
        const bool is_real = index < carried_places[move].size();
        const std::size_t from = is_real ? carried_places[move][index] : Split::most_cells;
        const std::size_t to = is_real ? split.level.moves[move][from] : from;
        if (index % group_size == 0) groups.emplace_back();
        groups.back().from[index % group_size] = from;
        groups.back().to[index % group_size] = to;
        for (std::size_t kind = 0; kind < kinds; ++kind)
          changes.push_back(is_real ? table.code_of(to, kind) - table.code_of(from, kind) : 0);
      }
    }
  }

  std::size_t kinds;
  std::size_t groups_a_move = 1;
  std::array<MoveSet, 2> members{};  // Of each class.
  std::vector<Group> groups;
  /// For each cell of each group, and each kind that it may hold: what its table's code gains.
  std::vector<std::uint64_t> changes;
};

/// One thread's walk through the subtrees that it is given.
class alignas(64) SplitWalker {
 public:
  SplitWalker(const Split& split, const SplitMoves& moves, const Cells& start,
              const std::atomic<bool>& is_over, Context& context)
      : split_(split), moves_(moves), is_over_(is_over), context_(context) {
    std::ranges::copy(start, board_.begin());
    for (std::size_t side = 0; side < 2; ++side) {
      const LineTable& table = split.tables[side];
      for (std::size_t place = 0; place < start.size(); ++place)
        root_.codes[side] += table.code_of(place, start[place]);
      root_.bounds[side] = table.entries()[root_.codes[side] >> table.shift()];
    }
  }
  SplitWalker(const SplitWalker&) = delete;
  SplitWalker& operator=(const SplitWalker&) = delete;

  ~SplitWalker() {
    context_.refund(allowance_);
    context_.count_generated(generated_);
  }

  /// Searches below two first moves. After it has returned true, `line` is a solution backward.
  bool walk(std::size_t first, std::size_t second, int length) {
    const std::array<MoveSet, 3> opening = {MoveSet{1} << first, MoveSet{1} << second, ~MoveSet{0}};
    const std::size_t none = split_.order.none();
    return moves_.groups_a_move == 1 ? expand<1>(root_, none, none, length, opening.data())
                                     : expand<0>(root_, none, none, length, opening.data());
  }

  std::vector<std::size_t> line;

 private:
  struct Node {
    std::array<std::uint64_t, 2> codes{};
    std::array<int, 2> bounds{};
  };

  struct Child {
    std::uint64_t code;
    std::uint32_t move;
    int bound;
  };

  static constexpr std::size_t claimed_at_once = 1024;

  /// `Groups` is `groups_a_move` as a constant, or 0. `opening` has the moves that may come next.
  template <std::size_t Groups>
  bool expand(const Node& node, std::size_t earlier, std::size_t last, int left,
              const MoveSet* opening) {
    if (allowance_ == 0) [[unlikely]] {
      if (is_over_) return false;
      allowance_ = context_.claim(claimed_at_once);
    }
    --allowance_;
    // Whether a child is cut cannot be predicted, so all are listed and only some counted.
    std::array<Child, Split::most_moves + 1> children;
    std::size_t count = 0;
    const MoveSet allowed = split_.order.after(earlier, last) & *opening;
    for (std::size_t side = 0; side < 2; ++side) {
      const std::uint8_t* entries = split_.tables[side].entries();
      const int shift = split_.tables[side].shift();
      const int room = left - node.bounds[1 - side];
      for (MoveSet rest = allowed & moves_.members[side]; rest != 0; rest &= rest - 1) {
        const auto move = static_cast<std::uint32_t>(std::countr_zero(rest));
        const std::uint64_t code = node.codes[side] + change_by<Groups>(move);
        children[count] = {code, move, entries[code >> shift]};
        count += children[count].bound < room ? 1 : 0;
        ++generated_;
      }
    }
    if (*opening != ~MoveSet{0}) ++opening;
    for (const Child& child : std::span(children.data(), count)) {
      Node next = node;
      next.codes[split_.classes[child.move]] = child.code;
      next.bounds[split_.classes[child.move]] = child.bound;
      carry<Groups>(child.move, &SplitMoves::Group::from, &SplitMoves::Group::to);
      if ((next.bounds[0] + next.bounds[1] == 0 && is_solved()) ||
          expand<Groups>(next, last, child.move, left - 1, opening)) {
        line.push_back(child.move);
        return true;
      }
      carry<Groups>(child.move, &SplitMoves::Group::to, &SplitMoves::Group::from);
    }
    return false;
  }

  template <std::size_t Groups>
  [[nodiscard]] std::span<const SplitMoves::Group> groups_of(std::size_t move) const {
    const std::size_t count = Groups != 0 ? Groups : moves_.groups_a_move;
    return {&moves_.groups[move * count], count};
  }

  template <std::size_t Groups>
  [[nodiscard]] std::uint64_t change_by(std::size_t move) const {
    const auto groups = groups_of<Groups>(move);
    const std::uint64_t* changes =
        &moves_.changes[move * groups.size() * SplitMoves::group_size * moves_.kinds];
    std::uint64_t sum = 0;
    for (const SplitMoves::Group& group : groups) {
#pragma GCC unroll 4
      for (const std::uint8_t place : group.from) {
        sum += changes[board_[place]];
        changes += moves_.kinds;
      }
    }
    return sum;
  }

  template <std::size_t Groups>
  void carry(std::size_t move, auto sources, auto targets) {
    std::array<std::uint16_t, Groups != 0 ? Groups * SplitMoves::group_size : Split::most_cells>
        held;
    std::uint16_t* cell = held.data();
    for (const SplitMoves::Group& group : groups_of<Groups>(move)) {
#pragma GCC unroll 4
      for (const std::uint8_t place : group.*sources) *cell++ = board_[place];
    }
    cell = held.data();
    for (const SplitMoves::Group& group : groups_of<Groups>(move)) {
#pragma GCC unroll 4
      for (const std::uint8_t place : group.*targets) board_[place] = *cell++;
    }
  }

  [[nodiscard]] bool is_solved() const {
    return std::equal(split_.level.goal.begin(), split_.level.goal.end(), board_.begin());
  }

  const Split& split_;
  const SplitMoves& moves_;
  const std::atomic<bool>& is_over_;
  Context& context_;
  Node root_;
  std::array<std::uint16_t, Split::most_cells + 1>
      board_{};  // The last cell fills up short groups.
  std::size_t allowance_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace

std::optional<std::vector<std::size_t>> run_split_pass(const Split& split, const Cells& start,
                                                       int length, Context& context) {
  const SplitMoves moves(split, std::ranges::max(split.level.goal) + 1);
  std::atomic<bool> is_over = false;
  std::deque<SplitWalker> walkers;
  while (walkers.size() < context.threads())
    walkers.emplace_back(split, moves, start, is_over, context);
  const std::size_t count = split.level.moves.size();
  parallel_for(context.threads(), count * count, [&](unsigned worker, std::size_t opening) {
    if (walkers[worker].walk(opening / count, opening % count, length)) is_over = true;
    return !is_over;
  });
  for (const SplitWalker& walker : walkers) {
    if (!walker.line.empty()) return std::vector(walker.line.rbegin(), walker.line.rend());
  }
  return std::nullopt;
}

}  // namespace parproof::detail
