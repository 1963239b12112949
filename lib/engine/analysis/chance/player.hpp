#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/chance/playtest.hpp"
#include "parproof/detail/facets/playout.hpp"

namespace parproof::detail {

struct GameRecord {
  static constexpr int never = -1;

  std::int64_t score = 0;
  /// The number of moves after which it was first solved.
  int solved_after = never;
};

/// Which game to play. The draws depend on these and on the seed alone, never on the thread.
struct GameOrder {
  PlayerPolicy policy = PlayerPolicy::greedy;
  /// Games differ unless both of these agree.
  std::uint64_t series = 0;
  std::uint64_t number = 0;
  /// For a game with no move limit.
  int patience = 0;
  /// A choice at the start that overrules the policy.
  std::optional<std::size_t> opening{};
};

/// Plays whole games on one thread.
class alignas(64) Player {
 public:
  /// Throws `UsageError` for a puzzle without chance.
  Player(const Space& space, Context& context);

  /// Throws `Stopped`.
  GameRecord play(const GameOrder& order);

  [[nodiscard]] std::size_t opening_count();
  [[nodiscard]] bool has_target() const { return game_->has_target(); }
  [[nodiscard]] int move_limit() const { return move_limit_; }

 private:
  struct Prospect {
    std::size_t choice = 0;
    double total = 0;
  };

  std::size_t choose(PlayerPolicy policy, std::span<const int> points, bool aims_to_solve,
                     Random& random);
  std::size_t look_ahead(std::size_t count, bool aims_to_solve, Random& random);

  Context& context_;
  std::unique_ptr<Playout> game_;
  int move_limit_;
  std::vector<Prospect> prospects_;
};

/// One for each of the context's threads.
std::vector<Player> make_players(const Space& space, Context& context);

}  // namespace parproof::detail
