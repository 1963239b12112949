#include <deque>
#include <unordered_map>

#include "parproof/detail/context.hpp"
#include "portfolio/forbidden/restricted_space.hpp"

namespace parproof::detail {
namespace {

/// A key of the whole level need not say where the player stands, so a state here is a position,
/// known by its text, and its key is its number.
class FilteredSteps final : public RestrictedSpace {
 public:
  FilteredSteps(std::unique_ptr<Whole> whole, const MoveFilter& filter, Context& context)
      : RestrictedSpace(
            std::move(whole), filter,
            [this](Keys keys, std::vector<Word>& room) { return whole_keys(keys, room); }),
        held_(context.memory()) {
    positions_.push_back(whole_->start->clone());
    numbers_.emplace(positions_[0]->state_text(), 0);
  }

  [[nodiscard]] Traits traits() const override {
    using enum Ability;
    const Space& space = whole_->space;
    const auto if_held = [&](Ability ability) {
      return space.abilities().has(ability) ? ability : failing;
    };
    const Abilities abilities = {failing,
                                 if_held(bounded),
                                 if_held(guided),
                                 if_held(refuting),
                                 if_held(incomplete),
                                 if_held(two_costs),
                                 costed};
    return {1, space.aims_at_least_cost() ? abilities : abilities.without(costed), true};
  }

  [[nodiscard]] Key start() const override { return {0}; }
  [[nodiscard]] std::unique_ptr<Position> position_at(Keys key) const override {
    return positions_[key[0]]->clone();
  }
  [[nodiscard]] Key key_of(const Position& position) const override {
    return {number_of(position.clone())};
  }

  void classify(Worker& /*worker*/, Keys keys, std::span<StateKind> kinds) const override {
    std::ranges::transform(keys, kinds.begin(), [&](Word key) {
      return positions_[key]->solved() ? StateKind::solution
             : positions_[key]->lost() ? StateKind::failure
                                       : StateKind::normal;
    });
  }

  void expand(Worker& /*worker*/, Keys keys, EdgeBatch& edges) const override {
    EdgeBatch::Writer writer(edges, 1);
    for (const Word key : keys) {
      const std::vector<std::string> moves = filter_.allowed_moves(*positions_[key]);
      for (Action action = 0; action < moves.size(); ++action) {
        std::unique_ptr<Position> next = positions_[key]->clone();
        const Step step = next->play(moves[action]);
        if (next->lost() && !edges.wanted.lost) continue;
        const Word number = number_of(std::move(next));
        *writer.append() = number;
        if (edges.wanted.labels)
          writer.label({action, {step.cost.value_or(step.length), step.second_cost.value_or(0)}});
      }
      writer.end_parent();
    }
  }

 private:
  Keys whole_keys(Keys keys, std::vector<Word>& room) const {
    for (const Word key : keys)
      std::ranges::copy(whole_->space.key_at(*positions_[key]), std::back_inserter(room));
    return room;
  }

  Word number_of(std::unique_ptr<Position> position) const {
    // A guess at a position and its place in the table, which are no larger than its text.
    constexpr std::size_t overhead = 192;
    std::string text = position->state_text();
    if (const auto known = numbers_.find(text); known != numbers_.end()) return known->second;
    held_.add((2 * text.capacity()) + overhead);
    numbers_.emplace(std::move(text), positions_.size());
    positions_.push_back(std::move(position));
    return positions_.size() - 1;
  }

  mutable Reservation held_;
  mutable std::deque<std::unique_ptr<Position>> positions_;
  mutable std::unordered_map<std::string, Word> numbers_;
};

}  // namespace

std::shared_ptr<const RestrictedSpace> filter_steps(std::unique_ptr<RestrictedSpace::Whole> whole,
                                                    const MoveFilter& filter, Context& context) {
  return std::make_shared<const FilteredSteps>(std::move(whole), filter, context);
}

}  // namespace parproof::detail
