#include "analysis/graph/near_solutions.hpp"

#include <map>
#include <ranges>

#include "core/state_registry.hpp"
#include "techniques/pattern/pattern_builder.hpp"
#include "techniques/symmetry/canonical_form.hpp"

namespace parproof::detail {
namespace {

/// Dijkstra's search from the start keeps each state that could lie on a cheap enough solution, and
/// the edges that could. A second one from the goals tells it how much is left at least, and grows
/// whenever it is the smaller. The true costs to the goal then follow from the edges.
template <class KeyWidth>
class NearSearch {
 public:
  NearSearch(KeyWidth width, CanonicalForm& classes, Context& context, int optimum, int slack)
      : width_(width),
        classes_(classes),
        space_(classes.space()),
        context_(context),
        slack_(slack),
        most_(std::min<std::int64_t>(std::int64_t{optimum} + slack, INT_MAX - 1)),
        forward_(width, context),
        backward_(width, context),
        arcs_(context.memory()),
        left_(context.memory()) {
    batch_.wanted = {.labels = space_.has_costs(), .deadlocks = false};
  }

  void run(StateRegistry& near) {
    const auto plant = [&](Wave& wave, Keys roots) {
      wave.table.insert(roots, [&](std::size_t, auto insertion) { wave.reach(insertion, 0); });
    };
    plant(forward_, space_.start());
    plant(backward_, space_.goals());
    while (!forward_.open.empty()) {
      if (!backward_.open.empty() && forward_.level() + least_step_ + unmet_left() <= most_ &&
          backward_.frontier() <= forward_.frontier()) {
        settle(backward_, [&](int level) { step_backward(level); });
      } else {
        context_.note_depth(forward_.level());
        settle(forward_, [&](int level) { step_forward(level); });
      }
    }
    measure_what_is_left();
    for (std::size_t state = 0; state < forward_.table.size(); ++state) {
      if (std::int64_t{forward_.costs[state]} + left_[state] <= most_)
        near.add_roots(forward_.table.keys(state, state + 1));
    }
  }

 private:
  using Number = std::uint32_t;

  struct Wave {
    Wave(KeyWidth width, Context& context)
        : table(width, context), costs(context.memory()), memory(context.memory()) {}

    [[nodiscard]] std::int64_t level() const { return open.begin()->first; }
    [[nodiscard]] std::size_t frontier() const { return open.begin()->second.size(); }

    void reach(KeyTable<KeyWidth>::Insertion insertion, int cost) {
      if (insertion.is_new) costs.push_back(INT_MAX);
      if (costs[insertion.number] <= cost) return;
      costs[insertion.number] = cost;
      open.try_emplace(cost, memory).first->second.push_back(insertion.number);
    }

    KeyTable<KeyWidth> table;
    Buffer<int> costs;
    MemoryBudget& memory;
    std::map<int, Buffer<Number>> open;
  };

  struct Arc {
    Number from;
    Number to;
    int cost;
  };

  /// The least that is left from an unsolved state which the search from the goals has not settled.
  [[nodiscard]] std::int64_t unmet_left() const {
    if (!reversible_) return least_step_;
    return backward_.open.empty() ? INT_MAX : backward_.level() + least_step_;
  }

  /// Gives `step` the cheapest open states, a batch at a time in `numbers_` and `keys_`.
  void settle(Wave& wave, const std::function<void(int level)>& step) {
    const std::size_t batch_states = (4096 / width_.words() / 16) + 1;
    const auto bucket = wave.open.extract(wave.open.begin());
    for (std::span<Number> rest = bucket.mapped().span(); !rest.empty();) {
      const std::size_t count = context_.claim(std::min(batch_states, rest.size()));
      numbers_.clear();
      keys_.clear();
      for (const Number state : rest.first(count)) {
        if (wave.costs[state] != bucket.key()) continue;
        numbers_.push_back(state);
        keys_.insert(keys_.end(), wave.table.key(state), wave.table.key(state + 1));
      }
      rest = rest.subspan(count);
      step(bucket.key());
      context_.note_stored(forward_.table.size() + backward_.table.size());
    }
  }

  [[nodiscard]] int cost_of(std::size_t edge) const {
    return batch_.wanted.labels ? batch_.labels()[edge].cost.first : 1;
  }

  void expand(Direction direction) {
    classes_.expand(0, direction, keys_, batch_);
    context_.count_generated(batch_.keys().size() / width_.words());
  }

  void step_backward(std::int64_t level) {
    expand(Direction::backward);
    backward_.table.insert(batch_.keys(), [&](std::size_t edge, auto insertion) {
      backward_.reach(insertion, static_cast<int>(std::min(level + cost_of(edge), most_ + 1)));
    });
  }

  /// Play ends at a solved state, and the heuristic rules out others.
  void drop_ended(std::int64_t level) {
    kinds_.resize(numbers_.size());
    bounds_.resize(numbers_.size());
    space_.classify(keys_, kinds_);
    space_.lower_bounds(keys_, bounds_);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < kinds_.size(); ++index) {
      if (kinds_[index] == StateKind::solution) solved_.push_back(numbers_[index]);
      if (kinds_[index] != StateKind::normal || level + bounds_[index] > most_) continue;
      width_.copy(&keys_[index * width_.words()], &keys_[kept * width_.words()]);
      numbers_[kept++] = numbers_[index];
    }
    numbers_.resize(kept);
    keys_.resize(kept * width_.words());
  }

  /// Sets `bounds_` for the ends of the batch's edges.
  void bound_children(std::int64_t level) {
    const int unmet = static_cast<int>(std::min<std::int64_t>(unmet_left(), INT_MAX));
    bounds_.assign(batch_.keys().size() / width_.words(), unmet);
    if (!batch_.wanted.labels && level + 1 + unmet <= most_) return;
    if (reversible_) {
      backward_.table.find(batch_.keys(), [&](std::size_t edge, Number state) {
        bounds_[edge] = std::min(unmet, backward_.costs[state]);
      });
      return;
    }
    kinds_.resize(bounds_.size());
    space_.classify(batch_.keys(), kinds_);
    for (std::size_t edge = 0; edge < bounds_.size(); ++edge) {
      if (kinds_[edge] == StateKind::solution) bounds_[edge] = 0;
    }
  }

  void step_forward(std::int64_t level) {
    drop_ended(level);
    expand(Direction::forward);
    bound_children(level);
    keys_.clear();
    candidates_.clear();
    for (std::size_t parent = 0, edge = 0; parent < numbers_.size(); ++parent) {
      for (Keys rest = batch_.children_of(parent); !rest.empty();
           rest = rest.subspan(width_.words()), ++edge) {
        if (level + cost_of(edge) + bounds_[edge] > most_) continue;
        keys_.insert(keys_.end(), rest.data(), rest.data() + width_.words());
        candidates_.push_back({numbers_[parent], 0, cost_of(edge)});
      }
    }
    forward_.table.insert(keys_, [&](std::size_t index, auto insertion) {
      const Arc& arc = candidates_[index];
      const auto cost = static_cast<int>(level + arc.cost);
      forward_.reach(insertion, cost);
      if (cost - forward_.costs[insertion.number] <= slack_)
        arcs_.push_back({arc.from, insertion.number, arc.cost});
    });
  }

  /// The edges are in the order of their costs from the start, so few sweeps change anything.
  void measure_what_is_left() {
    left_.resize(forward_.table.size());
    std::ranges::fill(left_.span(), INT_MAX);
    for (const Number state : solved_.span()) left_[state] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t index = arcs_.size(); index-- > 0;) {
        if (index % 65'536 == 0) context_.check();
        const Arc& arc = arcs_[index];
        if (std::int64_t{left_[arc.to]} + arc.cost >= left_[arc.from]) continue;
        left_[arc.from] = left_[arc.to] + arc.cost;
        changed = true;
      }
    }
  }

  KeyWidth width_;
  CanonicalForm& classes_;
  const Space& space_;
  Context& context_;
  bool reversible_ = space_.abilities().has(Ability::reversible);
  int least_step_ = space_.has_costs() ? 0 : 1;
  int slack_;
  std::int64_t most_;
  Wave forward_;
  Wave backward_;
  Buffer<Arc> arcs_;
  Buffer<Number> solved_{context_.memory()};
  Buffer<int> left_;

  EdgeBatch batch_;
  std::vector<Number> numbers_;
  std::vector<Word> keys_;
  std::vector<StateKind> kinds_;
  std::vector<int> bounds_;
  std::vector<Arc> candidates_;
};

/// Adds all states of the classes in `near`, which can be reached from the start through them.
void add_members(CanonicalForm& classes, const StateRegistry& near, StateRegistry& members) {
  const std::size_t words = classes.space().key_words();
  EdgeBatch reduced;
  members.add_roots(classes.space().start());
  const auto take = [&](std::size_t first, const EdgeBatch& edges) {
    const std::size_t count =
        edges.keys().empty() ? 0 : edges.parent_at(edges.keys().size() - 1) + 1;
    classes.expand(0, Direction::forward, members.keys(first, first + count), reduced);
    near.find(reduced.keys(), [&](std::size_t edge, std::uint32_t /*number*/) {
      members.add_roots(edges.keys().subspan(edge * words, words));
    });
  };
  while (members.expand_next(Direction::forward, members.size(), take)) {
  }
}

}  // namespace

StateMap map_near_solutions(const Space& space, Context& context, std::optional<int> optimum,
                            int slack) {
  StateRegistry near(space, context);
  if (!optimum) return {space, context, false, &near};
  // A level that needs its tables has had them built or kept by the search for its optimum.
  SearchBounds tables(space, context);
  if (unbuilt_entries(tables, Tier::basic) == 0) prepare_tables(tables);
  CanonicalForm classes(space, context,
                        context.options().techniques.symmetry && !space.has_costs());
  with_width(space.key_words(),
             [&](auto width) { NearSearch(width, classes, context, *optimum, slack).run(near); });
  StateRegistry members(space, context);
  if (classes.merges()) add_members(classes, near, members);
  return {space, context, false, classes.merges() ? &members : &near};
}

}  // namespace parproof::detail
