#include "parproof/detail/space.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "parproof/detail/context.hpp"
#include "parproof/detail/puzzle_rules.hpp"
#include "parproof/errors.hpp"

namespace parproof::detail {

struct Space::Workers {
  std::optional<Reservation> headroom;
  /// Stands in for all workers of a space that needs no scratch.
  StateSpace::Worker shared;
  bool has_scratch = false;
  std::mutex mutex;
  std::vector<std::unique_ptr<StateSpace::Worker>> idle;
};

/// A worker for the length of one call. There are never more workers than calls at one time.
class Space::Lease {
 public:
  explicit Lease(const Space& space) : workers_(*space.workers_) {
    if (!workers_.has_scratch) return;
    if (const std::scoped_lock lock(workers_.mutex); !workers_.idle.empty()) {
      worker_ = std::move(workers_.idle.back());
      workers_.idle.pop_back();
    }
    if (!worker_) worker_ = space.states_->make_worker(WorkBudget(space.context_));
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  /// A worker that an exception has interrupted is dropped, which also frees its memory.
  ~Lease() {
    if (!worker_ || std::uncaught_exceptions() > exceptions_) return;
    const std::scoped_lock lock(workers_.mutex);
    workers_.idle.push_back(std::move(worker_));
  }

  StateSpace::Worker& operator*() const { return worker_ ? *worker_ : workers_.shared; }

 private:
  Workers& workers_;
  std::unique_ptr<StateSpace::Worker> worker_;
  int exceptions_ = workers_.has_scratch ? std::uncaught_exceptions() : 0;
};

Space::Space(std::shared_ptr<const StateSpace> states, Context& context)
    : states_(std::move(states)),
      context_(context),
      traits_(states_->traits()),
      heuristic_(facet<HeuristicFacet>()),
      backward_(facet<BackwardFacet>()),
      workers_(std::make_unique<Workers>()) {
  if (traits_.key_words == 0) throw ContractError("a key needs at least one word");
  if (traits_.single_threaded) context.keep_to_one_thread();
  // Batches, the level's sample and its move tables are charged to no budget. They hold a few
  // thousand keys, which matters only where those are very wide.
  constexpr std::size_t uncharged_keys = 4096;
  constexpr std::size_t allowance = std::size_t{8} << 20;
  if (const std::size_t bytes = uncharged_keys * key_words() * sizeof(Word); bytes > allowance) {
    workers_->headroom.emplace(context.memory())
        .add(std::min(bytes - allowance, context.memory().available() / 4 * 3));
  }
  const auto keep_if = [&](Ability ability, bool has_facet) {
    if (!has_facet) traits_.abilities = traits_.abilities.without(ability);
  };
  keep_if(Ability::bounded, heuristic_ != nullptr && heuristic_->lower_bounds);
  keep_if(Ability::guided, heuristic_ != nullptr && heuristic_->estimates);
  keep_if(Ability::reversible,
          backward_ != nullptr && (backward_->expand || abilities().has(Ability::undoable)));
  keep_if(Ability::two_costs, has_costs());
  if (auto first = states_->make_worker(WorkBudget(context))) {
    workers_->has_scratch = true;
    workers_->idle.push_back(std::move(first));
  }
}

Space::Space(const Position& start, Context& context) : Space(start.open(context), context) {
  position_ = &start;
}

Space::~Space() = default;

void Space::expand(Direction direction, Keys keys, EdgeBatch& edges) const {
  edges.context_ = &context_;
  if (direction == Direction::backward && abilities().has(Ability::reversible) &&
      backward_->expand) {
    backward_->expand(*Lease(*this), keys, edges);
  } else if (direction == Direction::forward || abilities().has(Ability::undoable)) {
    states_->expand(*Lease(*this), keys, edges);
  } else {
    throw ContractError("a search asked for predecessors, but the level is not reversible");
  }
  if (!edges.wanted.labels) return;
  if (edges.labels_.size() * key_words() != edges.keys().size())
    throw ContractError("a state space must label each edge when it is asked to");
  for (EdgeBatch::Label& label : edges.labels_) label.cost = counted_cost(abilities(), label.cost);
}

void Space::classify(Keys keys, std::span<StateKind> kinds) const {
  states_->classify(*Lease(*this), keys, kinds);
}

StateKind Space::kind_of(Keys key) const {
  StateKind kind{};
  classify(key, {&kind, 1});
  return kind;
}

std::optional<std::size_t> Space::find_solved(Keys keys) const {
  std::array<StateKind, 1024> room;
  for (std::size_t first = 0; !keys.empty(); first += room.size()) {
    const auto kinds = std::span(room).first(std::min(room.size(), keys.size() / key_words()));
    classify(keys.first(kinds.size() * key_words()), kinds);
    const auto solved = std::ranges::find(kinds, StateKind::solution);
    if (solved != kinds.end()) return first + (solved - kinds.begin());
    keys = keys.subspan(kinds.size() * key_words());
  }
  return std::nullopt;
}

std::vector<Word> Space::goals() const {
  return abilities().has(Ability::reversible) ? backward_->goals() : std::vector<Word>{};
}

/// One rating may take milliseconds, so the limits are looked at by the time that they have taken.
void Space::rate(const HeuristicFacet::Rate& rating, Keys keys, std::span<int> values) const {
  constexpr std::size_t most_unchecked = 4096;
  const Lease worker(*this);
  for (std::size_t count = ratings_a_check_; count * key_words() < keys.size();) {
    const auto began = std::chrono::steady_clock::now();
    rating(*worker, keys.first(count * key_words()), values.first(count));
    keys = keys.subspan(count * key_words());
    values = values.subspan(count);
    ratings_a_check_ = count =
        next_stride(count, std::chrono::steady_clock::now() - began, most_unchecked);
    context_.check();
  }
  rating(*worker, keys, values.first(keys.size() / key_words()));
}

void Space::lower_bounds(Keys keys, std::span<int> bounds) const {
  if (abilities().has(Ability::bounded)) {
    rate(heuristic_->lower_bounds, keys, bounds);
  } else {
    std::fill_n(bounds.begin(), keys.size() / key_words(), 0);
  }
}

void Space::estimates(Keys keys, std::span<int> values) const {
  if (abilities().has(Ability::guided)) {
    rate(heuristic_->estimates, keys, values);
  } else {
    lower_bounds(keys, values);
  }
}

std::unique_ptr<Position> Space::position_at(Keys key) const {
  return position_->moved_to(*states_, key);
}

Key Space::key_at(const Position& position) const { return position.key_in(*states_); }

std::vector<std::string> Space::texts_of(std::span<const Action> actions) const {
  return position_->texts_of(actions);
}

std::string Space::text_of(Keys key, Action action) const {
  return fmt::format("{}", fmt::join(position_at(key)->texts_of({&action, 1}), " "));
}

std::string Space::describe(Keys key) const {
  if (position_ != nullptr) return fmt::format("'{}'", position_at(key)->state_text());
  return fmt::format("the state with key {:#x}", fmt::join(key, " "));
}

}  // namespace parproof::detail
