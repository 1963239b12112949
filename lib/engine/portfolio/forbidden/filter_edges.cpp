#include <algorithm>

#include "core/search_bounds.hpp"
#include "parproof/detail/facets/cells.hpp"
#include "parproof/detail/facets/pattern.hpp"
#include "parproof/detail/facets/playout.hpp"
#include "parproof/detail/facets/score.hpp"
#include "portfolio/forbidden/restricted_space.hpp"

namespace parproof::detail {
namespace {

/// The look-ahead player may still hope for a forbidden move, but never makes one.
class FilteredPlayout final : public Playout {
 public:
  FilteredPlayout(std::unique_ptr<Playout> game, const MoveFilter& filter)
      : game_(std::move(game)), filter_(filter) {}

  void restart() override { game_->restart(); }
  [[nodiscard]] bool solved() const override { return game_->solved(); }
  [[nodiscard]] int winner() const override { return game_->winner(); }
  [[nodiscard]] bool has_target() const override { return game_->has_target(); }
  [[nodiscard]] int moves_left() const override { return game_->moves_left(); }
  [[nodiscard]] int imagined_follow_up() const override { return game_->imagined_follow_up(); }

  std::span<const int> choices() override {
    const std::span<const int> all = game_->choices();
    places_.clear();
    points_.clear();
    for (std::size_t place = 0; place < all.size(); ++place) {
      if (filter_.forbids(game_->text_of(place))) continue;
      places_.push_back(place);
      points_.push_back(all[place]);
    }
    return points_;
  }

  [[nodiscard]] std::string text_of(std::size_t choice) const override {
    return game_->text_of(places_[choice]);
  }
  Turn play(std::size_t choice, Random& random) override {
    return game_->play(places_[choice], random);
  }
  Turn imagine(std::size_t choice, Random& random) override {
    return game_->imagine(places_[choice], random);
  }

 private:
  std::unique_ptr<Playout> game_;
  const MoveFilter& filter_;
  std::vector<std::size_t> places_;
  std::vector<int> points_;
};

class FilteredEdges final : public RestrictedSpace {
 public:
  FilteredEdges(std::unique_ptr<Whole> whole, const MoveFilter& filter)
      : RestrictedSpace(std::move(whole), filter,
                        [](Keys keys, std::vector<Word>& /*room*/) { return keys; }) {
    pass_on<CellsFacet>();
    pass_on<EndBoundsFacet>();
    pass_on<PatternFacet>();
    facets_.add(BackwardFacet{{},
                              [this] { return space_.goals(); },
                              [this](Worker& worker, Keys keys, EdgeBatch& edges) {
                                expand_backward(static_cast<Scratch&>(worker), keys, edges);
                              }});
    if (space_.abilities().has(Ability::scored)) offer_scores();
  }

  [[nodiscard]] Traits traits() const override {
    using enum Ability;
    Abilities kept =
        space_.abilities() & Abilities{packed,   reversible, bounded,  guided,       failing,
                                       refuting, scored,     chance,   abstractable, incomplete,
                                       costed,   two_costs,  two_ended};
    if (!goes_backward_) kept = kept.without(reversible).without(two_ended);
    return {words_, kept.has(scored) ? kept : kept.without(chance), false,
            space_.aims_at_least_cost()};
  }

  [[nodiscard]] Key start() const override { return space_.start(); }
  [[nodiscard]] std::unique_ptr<Position> position_at(Keys key) const override {
    return space_.position_at(key);
  }
  [[nodiscard]] Key key_of(const Position& position) const override {
    return space_.key_at(position);
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(WorkBudget budget) const override {
    return std::make_unique<Scratch>(std::move(budget));
  }

  void classify(Worker& /*worker*/, Keys keys, std::span<StateKind> kinds) const override {
    space_.classify(keys, kinds);
  }

  void expand(Worker& worker, Keys keys, EdgeBatch& edges) const override {
    auto& scratch = static_cast<Scratch&>(worker);
    scratch.after.wanted = {.lost = edges.wanted.lost, .labels = true};
    space_.expand(Direction::forward, keys, scratch.after);
    EdgeBatch::Writer writer(edges, words_);
    std::size_t edge = 0;
    for (std::size_t parent = 0; parent * words_ < keys.size(); ++parent) {
      const Keys children = scratch.after.children_of(parent);
      scratch.pace(children.size());
      const std::vector<Action> actions = children.empty()
                                              ? std::vector<Action>()
                                              : actions_at(keys.subspan(parent * words_, words_));
      scratch.pace(children.size());
      for (std::size_t word = 0; word < children.size(); word += words_) {
        const EdgeBatch::Label label = scratch.after.labels()[edge++];
        if (actions.at(label.action) == forbidden) continue;
        std::ranges::copy(children.subspan(word, words_), writer.append());
        if (edges.wanted.labels) writer.label({actions[label.action], label.cost});
      }
      writer.end_parent();
    }
  }

  [[nodiscard]] std::vector<std::string> first_moves() const override {
    std::vector<std::string> moves;
    if (const auto* chance = static_cast<const PlayoutFacet*>(facet(PlayoutFacet::name))) {
      const std::unique_ptr<Playout> game = chance->make();
      for (const std::size_t count = game->choices().size(); moves.size() < count;)
        moves.push_back(game->text_of(moves.size()));
      return moves;
    }
    EdgeBatch edges;
    std::vector<int> points;
    return expand_scored(start(), edges, points);
  }

 private:
  static constexpr Action forbidden = UINT32_MAX;

  struct Scratch final : Worker {
    explicit Scratch(WorkBudget limits) : budget(std::move(limits)) {}

    /// Moves as text are slow, so a batch may be long.
    void pace(std::size_t key_words) {
      constexpr std::size_t words_a_check = 256;
      unchecked += 1 + key_words;
      if (unchecked < words_a_check) return;
      unchecked = 0;
      budget.check();
    }

    WorkBudget budget;
    EdgeBatch before;
    EdgeBatch after;
    std::size_t unchecked = 0;
  };

  /// For each action of the whole level, its number among those that are left.
  [[nodiscard]] std::vector<Action> actions_at(Keys key) const {
    const std::unique_ptr<Position> position = space_.position_at(key);
    std::vector<Action> actions;
    Action next = 0;
    for (std::string& move : position->moves())
      actions.push_back(filter_.allowed_form(*position, std::move(move)) ? next++ : forbidden);
    return actions;
  }

  /// Each edge backward costs a whole expansion forward, which few moves can repay and many cannot.
  [[nodiscard]] bool backward_pays() const {
    constexpr std::size_t most_moves = 200;
    if (!space_.abilities().has(Ability::reversible)) return false;
    EdgeBatch edges;
    const Limit limit =
        limit_met_by([&] { space_.expand(Direction::forward, space_.start(), edges); });
    return limit == Limit::none && edges.keys().size() <= most_moves * words_;
  }

  /// The way into a state has a name only when it is seen from the state before.
  void expand_backward(Scratch& scratch, Keys keys, EdgeBatch& edges) const {
    scratch.before.wanted.lost = edges.wanted.lost;
    scratch.after.wanted = {.lost = true, .labels = true};
    space_.expand(Direction::backward, keys, scratch.before);
    EdgeBatch::Writer writer(edges, words_);
    for (std::size_t state = 0; state * words_ < keys.size(); ++state) {
      for (Keys rest = scratch.before.children_of(state); !rest.empty();
           rest = rest.subspan(words_)) {
        scratch.pace(scratch.after.keys().size());
        const auto way = cheapest_way(rest.first(words_), &keys[state * words_], scratch.after);
        if (!way) continue;
        std::ranges::copy(rest.first(words_), writer.append());
        if (edges.wanted.labels) writer.label(*way);
      }
      writer.end_parent();
    }
  }

  std::optional<EdgeBatch::Label> cheapest_way(Keys from, const Word* to, EdgeBatch& room) const {
    space_.expand(Direction::forward, from, room);
    std::optional<EdgeBatch::Label> best;
    for (std::size_t edge = 0; edge < room.labels().size(); ++edge) {
      const EdgeBatch::Label& label = room.labels()[edge];
      if (!Width<>{words_}.equal(&room.keys()[edge * words_], to) ||
          (best && best->cost <= label.cost))
        continue;
      const std::string move = space_.text_of(from, label.action);
      if (!filter_.forbids(move) || filter_.allowed_form(*space_.position_at(from), move))
        best = label;
    }
    return best;
  }

  /// Returns the moves that are left.
  std::vector<std::string> expand_scored(Keys key, EdgeBatch& edges,
                                         std::vector<int>& points) const {
    EdgeBatch scored;
    std::vector<int> all_points;
    space_.facet<ScoreFacet>()->expand(key, scored, all_points);
    // Where the plain moves are the same, their texts come all at once.
    EdgeBatch plain;
    plain.wanted.labels = true;
    space_.expand(Direction::forward, key, plain);
    const bool are_alike = std::ranges::equal(plain.keys(), scored.keys());
    const std::unique_ptr<Position> position = space_.position_at(key);
    const std::vector<std::string> texts = position->moves();
    std::vector<std::string> moves;
    points.clear();
    EdgeBatch::Writer writer(edges, words_);
    for (Action action = 0; action < all_points.size(); ++action) {
      auto move =
          filter_.allowed_form(*position, are_alike ? texts.at(plain.labels()[action].action)
                                                    : space_.text_of(key, action));
      if (!move) continue;
      moves.push_back(std::move(*move));
      points.push_back(all_points[action]);
      std::ranges::copy(scored.keys().subspan(action * words_, words_), writer.append());
    }
    writer.end_parent();
    return moves;
  }

  void offer_scores() {
    if (space_.abilities().has(Ability::chance)) {
      facets_.add(PlayoutFacet{{}, [this] {
                                 return std::make_unique<FilteredPlayout>(
                                     space_.facet<PlayoutFacet>()->make(), filter_);
                               }});
    }
    const auto best_points = [this](Keys key) {
      EdgeBatch edges;
      std::vector<int> points;
      expand_scored(key, edges, points);
      return points.empty() ? 0 : std::ranges::max(points);
    };
    facets_.add(ScoreFacet{{},
                           space_.facet<ScoreFacet>()->moves_left,
                           [this](Keys key, EdgeBatch& edges, std::vector<int>& points) {
                             expand_scored(key, edges, points);
                           },
                           best_points});
  }

  const Space& space_ = whole_->space;
  std::size_t words_ = space_.key_words();
  bool goes_backward_ = backward_pays();
};

}  // namespace

std::shared_ptr<const RestrictedSpace> filter_edges(std::unique_ptr<RestrictedSpace::Whole> whole,
                                                    const MoveFilter& filter) {
  return std::make_shared<const FilteredEdges>(std::move(whole), filter);
}

}  // namespace parproof::detail
