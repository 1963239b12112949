#include "search/astar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "parproof/text.hpp"
#include "search/astar_shard.hpp"
#include "team.hpp"
#include "techniques/pattern/pattern_builder.hpp"

namespace parproof::detail {

namespace {

/// States are divided among shards by hash, one shard for each thread. In a round every shard
/// expands some of its best states, and then takes in the successors that belong to it. All states
/// of a round have the least priority and second cost, so more threads change only how ties fall.
template <class KeyWidth>
class AStar {
 public:
  AStar(KeyWidth width, SearchBounds& bounds, std::size_t batch_size, unsigned threads,
        bool informed)
      : width_(width),
        batch_size_(batch_size),
        bounds_(bounds),
        space_(bounds.space()),
        context_(bounds.context()),
        basis_(informed ? bounds.assumptions() : Basis()),
        hands_(threads) {
    for (Hand& hand : hands_) {
      shards_.emplace_back(width, bounds, informed);
      hand.edges.wanted = {.labels = space_.has_costs(), .deadlocks = false};
      hand.parcels.resize(threads);
    }
    if (space_.abilities().has(Ability::deadlocks)) basis_.insert("deadlocks");
  }
  AStar(const AStar&) = delete;
  AStar& operator=(const AStar&) = delete;

  ~AStar() {
    for (const Hand& hand : hands_) bounds_.count_onward(hand.onward);
    context_.note_stored(stored());
  }

  void run() {
    const Key start = space_.start();
    start_ = name_of(shard_of(start.data()), 0);
    hands_[0].onward = 1;
    shards_[start_].reach(
        start, [](std::size_t /*index*/) { return TotalCost{0}; },
        [](std::size_t /*index*/) { return StateRegistry::no_parent; });
    while (const std::optional<Rank> rank = best_rank()) {
      // Some open state lies on an optimal path at its true cost, and its priority is no more
      // than the weight times the optimum.
      const auto least = static_cast<int>(
          std::min<std::int64_t>((rank->priority + weight_ - 1) / weight_, INT_MAX));
      bounds_.raise_lower_total(
          std::min(total_of({least, weight_ == Shard::unit ? rank->second_cost : 0}),
                   bounds_.upper_total()),
          basis_);
      bounds_.before_step(0);
      if (bounds_.settled()) return;
      run_round(*rank);
      if (bounds_.settled() || (weight_ != Shard::unit && bounds_.has_solution())) return;
    }
    const std::string positions = counted(static_cast<long long>(stored()), "position");
    if (std::ranges::any_of(shards_, &Shard::has_met_dead_ends) ||
        space_.abilities().has(Ability::deadlocks)) {
      bounds_.refute(fmt::format("every line of play ends unsolved within {}", positions), basis_);
    } else {
      bounds_.refute(fmt::format("play can reach only {}, and none is solved", positions), {});
    }
  }

 private:
  using Shard = AStarShard<KeyWidth>;
  using Rank = OpenList::Rank;

  /// The least and the most states of one shard in a round that is worth its threads.
  static constexpr std::size_t least_shared = 96;
  static constexpr std::size_t most_shared = 2048;

  /// Successors on their way to a shard.
  struct alignas(64) Parcel {
    std::vector<Word> keys;
    std::vector<typename Shard::Way> ways;
  };

  /// What the expansions of one shard use and leave.
  struct alignas(64) Hand {
    std::vector<std::uint32_t> parents;
    std::vector<Word> keys;
    EdgeBatch edges;
    std::vector<Parcel> parcels;
    std::size_t expanded = 0;  // In this round.
    std::uint64_t onward = 0;
    std::optional<std::uint32_t> solved;
  };

  [[nodiscard]] std::size_t shard_of(const Word* key) const {
    constexpr int unused_bits = 64 - KeyTable<KeyWidth>::partition_bits;
    return scale(width_.hash(key) >> unused_bits << unused_bits, hands_.size());
  }

  /// A state's number across all shards.
  [[nodiscard]] std::uint32_t name_of(std::size_t shard, std::uint32_t number) const {
    const std::size_t name = (number * hands_.size()) + shard;
    if (name >= StateRegistry::no_parent) throw Stopped(Limit::memory);
    return name;
  }

  [[nodiscard]] Keys key_named(std::uint32_t name) const {
    return shards_[name % hands_.size()].states.key(name / hands_.size());
  }

  [[nodiscard]] std::size_t stored() const {
    std::size_t count = 0;
    for (const Shard& shard : shards_) count += shard.states.size();
    return count;
  }

  [[nodiscard]] std::optional<Rank> best_rank() const {
    std::optional<Rank> best;
    for (const Shard& shard : shards_) {
      if (!shard.open.empty() && (!best || shard.open.best() < *best)) best = shard.open.best();
    }
    return best;
  }

  /// The way to a solution often leads straight down through the last tier, and a large round
  /// wastes work at each of its steps. So a round is a small part of what the tier is likely to
  /// need.
  std::size_t share_at(Rank rank) {
    constexpr std::size_t parts_of_this_tier = 8;
    constexpr std::size_t parts_of_last_tier = 32;
    if (rank.priority != priority_) last_tier_ = std::exchange(this_tier_, 0);
    priority_ = rank.priority;
    return std::min(
        most_shared,
        std::max(this_tier_ / parts_of_this_tier, last_tier_ / parts_of_last_tier) / hands_.size());
  }

  void run_round(Rank rank) {
    context_.note_depth(static_cast<int>((rank.priority - (weight_ * rank.bound)) / Shard::unit));
    if (hands_.size() == 1) {
      expand_batch(0, rank);
    } else {
      run_shared_round(rank);
    }
    for (const Hand& hand : hands_) {
      if (hand.solved) bounds_.offer(path_to(*hand.solved));
    }
  }

  void run_shared_round(Rank rank) {
    const std::size_t share = share_at(rank);
    if (share >= least_shared) rank.bound = INT_MAX;
    const auto for_each_shard = [&](const std::function<void(std::size_t)>& work) {
      if (last_round_ < least_shared * hands_.size() / 2) {
        for (std::size_t shard = 0; shard < hands_.size(); ++shard) work(shard);
        return;
      }
      team_.for_each(hands_.size(), [&](unsigned /*worker*/, std::size_t shard) {
        work(shard);
        return true;
      });
    };
    for_each_shard([&](std::size_t shard) {
      while (expand_batch(shard, rank) && share >= least_shared && hands_[shard].expanded < share) {
      }
    });
    last_round_ = 0;
    for (Hand& hand : hands_) last_round_ += std::exchange(hand.expanded, 0);
    this_tier_ += last_round_;
    if (std::ranges::none_of(hands_, [](const Hand& hand) { return hand.solved.has_value(); }))
      for_each_shard([&](std::size_t shard) { take_parcels(shard); });
    context_.note_stored(stored());
  }

  /// Expands a few of a shard's states that rank no worse than `last`. Returns whether to go on.
  bool expand_batch(std::size_t number, Rank last) {
    Shard& shard = shards_[number];
    Hand& hand = hands_[number];
    const auto has_more = [&] { return !shard.open.empty() && shard.open.best() <= last; };
    if (!has_more()) return false;
    const bool may_be_solved = shard.open.best().bound == 0;
    const std::size_t allowed = context_.claim(batch_size_);
    hand.parents.clear();
    hand.keys.clear();
    while (hand.parents.size() < allowed && has_more()) {
      const std::optional<std::uint32_t> state = shard.pop();
      if (!state) continue;
      hand.parents.push_back(*state);
      hand.keys.insert(hand.keys.end(), shard.states.key(*state).begin(),
                       shard.states.key(*state).end());
    }
    if (const auto solved = may_be_solved ? space_.find_solved(hand.keys) : std::nullopt) {
      context_.refund(allowed);
      hand.solved = name_of(number, hand.parents[*solved]);
      return false;
    }
    if (hand.parents.size() < allowed) context_.refund(allowed - hand.parents.size());
    hand.expanded += hand.parents.size();
    space_.expand(Direction::forward, hand.keys, hand.edges);
    const std::size_t generated = hand.edges.keys().size() / width_.words();
    context_.count_generated(generated);
    hand.onward += generated - moves_back(number);
    send_successors(number);
    return true;
  }

  /// A lone shard takes them in at once.
  void send_successors(std::size_t number) {
    Hand& hand = hands_[number];
    const bool is_alone = hands_.size() == 1;
    std::size_t edge = 0;
    for (std::size_t index = 0; index < hand.parents.size(); ++index) {
      const TotalCost cost = shards_[number].cost_at(hand.parents[index]);
      const std::uint32_t parent = name_of(number, hand.parents[index]);
      for (Keys rest = hand.edges.children_of(index); !rest.empty();
           rest = rest.subspan(width_.words()), ++edge) {
        Parcel& parcel = hand.parcels[is_alone ? 0 : shard_of(rest.data())];
        parcel.ways.push_back({hand.edges.wanted.labels
                                   ? sum_of(cost, hand.edges.labels()[edge].cost)
                                   : cost + total_of({}),
                               parent});
        for (std::size_t word = 0; !is_alone && word < width_.words(); ++word)
          parcel.keys.push_back(rest[word]);
      }
    }
    if (!is_alone) return;
    take_in(0, hand.edges.keys(), hand.parcels[0].ways.data());
    hand.parcels[0].ways.clear();
  }

  void take_parcels(std::size_t shard) {
    for (Hand& hand : hands_) {
      Parcel& parcel = hand.parcels[shard];
      if (!parcel.keys.empty()) take_in(shard, parcel.keys, parcel.ways.data());
      parcel.keys.clear();
      parcel.ways.clear();
    }
  }

  void take_in(std::size_t shard, Keys keys, const typename Shard::Way* ways) {
    shards_[shard].reach(
        keys, [ways](std::size_t index) { return ways[index].cost; },
        [ways](std::size_t index) { return ways[index].parent; });
  }

  /// How many states of a shard's batch have a move to their own parent.
  [[nodiscard]] std::size_t moves_back(std::size_t shard) const {
    const Hand& hand = hands_[shard];
    const bool is_undoable = space_.abilities().has(Ability::undoable);
    std::size_t count = 0;
    for (std::size_t index = 0; index < hand.parents.size(); ++index) {
      if (name_of(shard, hand.parents[index]) == start_) continue;
      if (is_undoable) {
        ++count;
        continue;
      }
      const Word* parent = key_named(shards_[shard].states.parent_of(hand.parents[index])).data();
      for (Keys rest = hand.edges.children_of(index); !rest.empty();
           rest = rest.subspan(width_.words()))
        count += width_.equal(rest.data(), parent) ? 1 : 0;
    }
    return count;
  }

  [[nodiscard]] KeyPath path_to(std::uint32_t name) const {
    KeyPath path;
    for (; name != StateRegistry::no_parent;
         name = shards_[name % hands_.size()].states.parent_of(name / hands_.size()))
      path.insert(path.end(), key_named(name).rbegin(), key_named(name).rend());
    std::ranges::reverse(path);
    return path;
  }

  KeyWidth width_;
  std::size_t batch_size_;  // States that are expanded together.
  SearchBounds& bounds_;
  const Space& space_;
  Context& context_;
  std::int64_t weight_ = std::llround(Shard::unit * context_.options().weight);
  Basis basis_;
  std::deque<Shard> shards_;
  std::vector<Hand> hands_;
  Team team_{static_cast<unsigned>(hands_.size())};
  std::uint32_t start_ = 0;
  // A tier is the states of one priority. These count expansions.
  std::int64_t priority_ = -1;
  std::size_t this_tier_ = 0;
  std::size_t last_tier_ = 0;
  std::size_t last_round_ = 0;
};

void run_astar(SearchBounds& bounds, bool informed, bool singly) {
  constexpr unsigned most_shards = 64;
  if (informed) prepare_tables(bounds);
  if (bounds.is_refuted()) return;
  // Costly rules spread a large batch over their own processes.
  const bool is_costly = bounds.space().facet<CostlyFacet>() != nullptr;
  const std::size_t batch_size = singly ? 1 : is_costly ? 8192 : 16;
  const unsigned threads =
      singly || is_costly ? 1 : std::min(bounds.context().threads(), most_shards);
  with_width(bounds.space().key_words(),
             [&](auto width) { AStar(width, bounds, batch_size, threads, informed).run(); });
}

}  // namespace

void search_astar(SearchBounds& bounds) { run_astar(bounds, true, false); }

void search_uniform_cost(SearchBounds& bounds) { run_astar(bounds, false, false); }

void search_astar_singly(SearchBounds& bounds) { run_astar(bounds, true, true); }

}  // namespace parproof::detail
