#include "bounds.hpp"

#include <deque>

namespace parproof::snakes {
namespace {

/// All that can happen to one token, a step at a time. A node is a square in some layer, which
/// stands for a moment of a turn. The first layers are the starts of each player's turn, and only
/// steps from those take a turn.
class TokenGraph {
 public:
  TokenGraph(const Design& design, int player)
      : rules_(design.alone(player).rules), players_(design.rules.players) {
    for (int mover = 0; mover < players_; ++mover) add_layer();
    for (int mover = 0; mover < players_; ++mover) {
      if (mover == player) {
        add_own_turn(mover);
      } else {
        add_opponents_turn(mover, design.rules.pushes());
      }
    }
  }

  /// By square and then by whose turn it is. Breadth first from the last square, backward.
  [[nodiscard]] std::vector<int> turns_left() const {
    std::vector<int> turns(first_edges_.size(), LuckiestFinish::never);
    std::deque<int> waiting;
    for (int mover = 0; mover < players_; ++mover)
      turns[waiting.emplace_back(node(mover, rules_.last))] = 0;
    while (!waiting.empty()) {
      const int to = waiting.front();
      waiting.pop_front();
      for (int edge = first_edges_[to]; edge >= 0; edge = edges_[edge].next) {
        const int from = edges_[edge].from;
        const int cost = from < node(players_, 0) ? 1 : 0;
        if (turns[to] + cost >= turns[from]) continue;
        turns[from] = turns[to] + cost;
        waiting.insert(cost == 0 ? waiting.begin() : waiting.end(), from);
      }
    }
    std::vector<int> by_square;
    for (int entry = 0; entry < node(players_, 0); ++entry)
      by_square.push_back(turns[node(entry % players_, entry / players_)]);
    return by_square;
  }

 private:
  struct Edge {
    int from;
    /// The next one into the same node, or -1.
    int next;
  };

  [[nodiscard]] int node(int layer, int square) const {
    return (layer * (rules_.last + 1)) + square;
  }

  int add_layer() {
    first_edges_.resize(first_edges_.size() + rules_.last + 1, -1);
    return layers_++;
  }

  /// A token on the last square has won, whatever the moment.
  void link(int from, int layer, int square) {
    int& first = first_edges_[node(square == rules_.last ? 0 : layer, square)];
    edges_.push_back({from, first});
    first = static_cast<int>(edges_.size()) - 1;
  }

  /// A layer for a token that arrives, and takes its jumps before it goes on to `settled`.
  int add_landing(int settled) {
    const int landing = add_layer();
    for (int square = 0; square < rules_.last; ++square) {
      const double miss = !rules_.has_jump(square)       ? 1
                          : rules_.ends[square] < square ? rules_.escape
                                                         : 0;
      if (miss > 0) link(node(landing, square), settled, square);
      if (miss < 1)
        link(node(landing, square), rules_.one_jump ? settled : landing, rules_.ends[square]);
    }
    return landing;
  }

  /// Moves by `steps`, to one layer, or to another if that is void.
  void add_advances(int layer, int steps, int landing, int if_void) {
    for (int square = 0; square < rules_.last; ++square) {
      const std::optional<int> target = rules_.target_of(square, steps);
      link(node(layer, square), target ? landing : if_void, target.value_or(square));
    }
  }

  void add_own_turn(int mover) {
    const int done = (mover + 1) % players_;
    const int landing = add_landing(done);
    const int extra = add_layer();
    const int landing_by_six = add_landing(extra);
    for (int face = 1; face <= faces; ++face) {
      if (rules_.chance_of(0, face) == 0) continue;
      if (rules_.six == Six::sum) add_advances(mover, faces + face, landing, done);
      for (const int layer : {mover, extra}) {
        const bool earns = face == faces && rules_.six != Six::none &&
                           (layer == mover || rules_.six == Six::again);
        if (!earns) {
          add_advances(layer, face, landing, done);
        } else if (rules_.six != Six::sum) {
          add_advances(layer, face, landing_by_six, rules_.six == Six::again ? extra : done);
        }
      }
    }
  }

  /// An opponent may push once with each of its advances.
  void add_opponents_turn(int mover, bool pushes) {
    const int done = (mover + 1) % players_;
    const auto add_choices = [&](int layer, int landing) {
      for (int square = 0; square < rules_.last; ++square) {
        link(node(layer, square), done, square);
        if (pushes) link(node(layer, square), landing, rules_.pushed_from(square));
      }
    };
    int landing = done;
    if (pushes && (rules_.six == Six::move || rules_.six == Six::again)) {
      const int between = add_layer();
      landing = add_landing(between);
      add_choices(between, rules_.six == Six::again ? landing : add_landing(done));
    } else if (pushes) {
      landing = add_landing(done);
    }
    add_choices(mover, landing);
  }

  Rules rules_;
  int players_;
  int layers_ = 0;
  std::vector<int> first_edges_;  // Into each node.
  std::vector<Edge> edges_;
};

}  // namespace

LuckiestFinish::LuckiestFinish(const Design& design) : players_(design.rules.players) {
  for (int player = 0; player < players_; ++player) {
    for (const int turns : turns_.emplace_back(TokenGraph(design, player).turns_left())) {
      if (turns != never) longest_ = std::max(longest_, turns);
    }
  }
}

int LuckiestFinish::turns_left(const Tokens& tokens) const {
  int fewest = never;
  for (int player = 0; player < players_; ++player) {
    fewest = std::min(fewest, turns_[player][(tokens.squares[player] * players_) + tokens.player]);
  }
  return fewest;
}

}  // namespace parproof::snakes
