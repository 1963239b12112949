#include "portfolio/forbidden/restricted_space.hpp"

#include "parproof/detail/facets/caveat.hpp"
#include "parproof/detail/facets/costly.hpp"
#include "parproof/detail/facets/refutation.hpp"
#include "parproof/errors.hpp"
#include "parproof/solve.hpp"

namespace parproof {
namespace detail {
namespace {

class RestrictedPosition final : public Position {
 public:
  RestrictedPosition(std::unique_ptr<Position> game, std::shared_ptr<const MoveFilter> filter,
                     bool is_scored)
      : game_(std::move(game)), filter_(std::move(filter)), is_scored_(is_scored) {}

  [[nodiscard]] std::unique_ptr<Position> clone() const override { return around(game_->clone()); }

  Step play(std::string_view move) override {
    std::unique_ptr<Position> next = game_->clone();
    Step step = next->play(move);
    if (filter_->forbids(step.move)) throw IllegalMove("it is forbidden");
    game_ = std::move(next);
    return step;
  }

  [[nodiscard]] std::vector<std::string> moves() const override {
    return filter_->allowed_moves(*game_);
  }

  [[nodiscard]] std::vector<std::string> twins_of(std::string_view move) const override {
    std::vector<std::string> twins = game_->twins_of(move);
    std::erase_if(twins, [&](const std::string& twin) { return filter_->forbids(twin); });
    return twins;
  }

  [[nodiscard]] bool solved() const override { return game_->solved(); }
  [[nodiscard]] bool lost() const override { return game_->lost(); }
  [[nodiscard]] std::string state_text() const override { return game_->state_text(); }
  [[nodiscard]] std::string level_text() const override { return game_->level_text(); }
  [[nodiscard]] Picture picture() const override { return game_->picture(); }
  [[nodiscard]] Briefing briefing() const override { return game_->briefing(); }

 private:
  [[nodiscard]] std::unique_ptr<RestrictedPosition> around(std::unique_ptr<Position> game) const {
    return std::make_unique<RestrictedPosition>(std::move(game), filter_, is_scored_);
  }

  [[nodiscard]] std::shared_ptr<const StateSpace> open(Context& context) const override {
    return RestrictedSpace::open(*game_, *filter_, context);
  }

  [[nodiscard]] std::unique_ptr<Position> moved_to(const StateSpace& space,
                                                   Keys key) const override {
    return around(static_cast<const RestrictedSpace&>(space).position_at(key));
  }

  [[nodiscard]] Key key_in(const StateSpace& space) const override {
    return static_cast<const RestrictedSpace&>(space).key_of(*game_);
  }

  [[nodiscard]] std::vector<std::string> texts_of(std::span<const Action> actions) const override {
    std::vector<std::string> texts;
    const std::unique_ptr<Position> game = game_->clone();
    for (const Action action : actions) {
      if (!texts.empty()) game->play(texts.back());
      if (!is_scored_) {
        texts.push_back(filter_->allowed_moves(*game).at(action));
        continue;
      }
      Context context({.threads = 1, .memory_limit = SIZE_MAX});
      texts.push_back(RestrictedSpace::open(*game, *filter_, context)->first_moves().at(action));
    }
    return texts;
  }

  std::unique_ptr<Position> game_;
  std::shared_ptr<const MoveFilter> filter_;
  bool is_scored_;
};

}  // namespace

std::shared_ptr<const RestrictedSpace> RestrictedSpace::open(const Position& start,
                                                             const MoveFilter& filter,
                                                             Context& context) {
  auto whole = std::make_unique<Whole>(start, context);
  if (whole->space.abilities().has(Ability::compound))
    return filter_steps(std::move(whole), filter, context);
  return filter_edges(std::move(whole), filter);
}

RestrictedSpace::RestrictedSpace(
    std::unique_ptr<Whole> whole, const MoveFilter& filter,
    const std::function<Keys(Keys, std::vector<Word>& room)>& whole_keys)
    : whole_(std::move(whole)), filter_(filter) {
  const auto rate_by = [&](void (Space::*rate)(Keys, std::span<int>) const) {
    return [this, rate, whole_keys](Worker& /*worker*/, Keys keys, std::span<int> values) {
      std::vector<Word> room;
      (whole_->space.*rate)(whole_keys(keys, room), values);
    };
  };
  facets_.add(HeuristicFacet{{}, rate_by(&Space::lower_bounds), rate_by(&Space::estimates)});
  pass_on<CaveatFacet>();
  pass_on<CostlyFacet>();
  pass_on<RefutationFacet>();
}

}  // namespace detail

std::unique_ptr<Position> without_moves(const Position& position,
                                        std::vector<std::string> patterns) {
  detail::Context context({.threads = 1, .memory_limit = SIZE_MAX});
  return std::make_unique<detail::RestrictedPosition>(
      position.clone(), std::make_shared<const detail::MoveFilter>(std::move(patterns)),
      detail::Space(position, context).abilities().has(Ability::scored));
}

}  // namespace parproof
