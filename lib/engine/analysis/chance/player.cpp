#include "analysis/chance/player.hpp"

#include <algorithm>
#include <array>

#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

std::uint64_t mixed_seed(std::initializer_list<std::uint64_t> parts) {
  std::uint64_t seed = 0x6A09E667F3BCC908;  // Keeps clear of what a level draws from the same seed.
  for (const std::uint64_t part : parts) seed = Random(seed ^ part).next();
  return seed;
}

std::size_t greediest(std::span<const int> points, Random& random) {
  const int most = std::ranges::max(points);
  std::size_t ties_to_skip = random.below(std::ranges::count(points, most));
  std::size_t choice = 0;
  while (points[choice] != most || ties_to_skip-- > 0) ++choice;
  return choice;
}

}  // namespace

Player::Player(const Space& space, Context& context) : context_(context) {
  const auto* facet = space.facet<PlayoutFacet>();
  if (facet == nullptr) throw UsageError("this puzzle has no element of chance, so it has no odds");
  game_ = facet->make();
  move_limit_ = game_->moves_left();
}

std::size_t Player::opening_count() {
  game_->restart();
  return game_->choices().size();
}

GameRecord Player::play(const GameOrder& order) {
  // The player thinks with draws of its own, which tell it nothing about those of the game.
  Random luck(mixed_seed({context_.options().seed, order.series, order.number, 0}));
  Random thought(mixed_seed({context_.options().seed, order.series, order.number, 1}));
  context_.check();
  const bool limited = move_limit_ != no_move_limit;
  game_->restart();
  GameRecord record{.solved_after = game_->solved() ? 0 : GameRecord::never};
  for (int move = 0; move < (limited ? move_limit_ : order.patience); ++move) {
    const bool unsolved = record.solved_after == GameRecord::never;
    if (!limited && !unsolved) break;
    const std::span<const int> points = game_->choices();
    if (points.empty()) break;
    context_.claim(1);
    context_.count_generated(points.size());
    const std::size_t choice = move == 0 && order.opening
                                   ? *order.opening
                                   : choose(order.policy, points, unsolved, thought);
    const Playout::Turn turn = game_->play(choice, luck);
    record.score += turn.points;
    if (turn.solved && unsolved) record.solved_after = move + 1;
  }
  return record;
}

std::size_t Player::choose(PlayerPolicy policy, std::span<const int> points, bool aims_to_solve,
                           Random& random) {
  if (points.size() == 1) return 0;
  if (policy == PlayerPolicy::random) return random.below(points.size());
  if (policy == PlayerPolicy::greedy) return greediest(points, random);
  return look_ahead(points.size(), aims_to_solve, random);
}

/// Imagines every choice, and the better ones ever more often. Only the last few are followed by a
/// second move, which costs as much as hundreds of first ones.
std::size_t Player::look_ahead(std::size_t count, bool aims_to_solve, Random& random) {
  struct Heat {
    int samples;
    std::size_t survivors;
  };
  constexpr std::array<Heat, 4> heats = {{{2, 96}, {4, 24}, {12, 4}, {4, 1}}};
  constexpr double solving_bonus = 1e9;

  prospects_.clear();
  for (std::size_t choice = 0; choice < count; ++choice) prospects_.push_back({choice});
  int samples = 0;
  for (const Heat& heat : heats) {
    samples += heat.samples;
    const bool follows_up = heat.survivors == 1;
    for (Prospect& prospect : prospects_) {
      if (follows_up || prospect.choice % 32 == 31) context_.check();
      for (int sample = 0; sample < heat.samples; ++sample) {
        const Playout::Turn turn = game_->imagine(prospect.choice, random);
        prospect.total += turn.points + (aims_to_solve && turn.solved ? solving_bonus : 0);
        if (follows_up)
          prospect.total += 1.0 * game_->imagined_follow_up() * samples / heat.samples;
      }
    }
    const std::size_t kept = std::min(heat.survivors, prospects_.size());
    std::ranges::partial_sort(
        prospects_, prospects_.begin() + static_cast<std::ptrdiff_t>(kept), {},
        [](const Prospect& prospect) { return std::pair(-prospect.total, prospect.choice); });
    prospects_.resize(kept);
  }
  return prospects_.front().choice;
}

std::vector<Player> make_players(const Space& space, Context& context) {
  std::vector<Player> players;
  players.reserve(context.threads());
  while (players.size() < context.threads()) players.emplace_back(space, context);
  return players;
}

}  // namespace parproof::detail
