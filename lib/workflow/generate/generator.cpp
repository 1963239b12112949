#include "generate/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "generate/looks.hpp"
#include "generate/uniqueness.hpp"
#include "graph/goal_layers.hpp"
#include "parproof/solve.hpp"
#include "symmetry/level_symmetries.hpp"

namespace parproof::workflow {
namespace {

/// Listing stops at this many states, or ten times as many where only the whole list can answer.
constexpr std::size_t most_listed = 3'000'000;

/// Random changes are given up after this many in a row that brought nothing.
constexpr int patience = 1500;

/// The settings with which new levels will be read. Those files hold the model's options, and an
/// option that was kept would hide what they say, such as a new par.
Settings settings_for_new_levels(const LoadedLevel& model) {
  if (model.settings.options.empty()) return model.settings;
  Settings plain = model.settings;
  plain.options.clear();
  const Text text(model.level.start()->level_text());
  const Level level = model.adapter->read(text, plain).at(0);
  if (level.error) return model.settings;
  if (level.fingerprint == model.adapter->read(text, model.settings).at(0).fingerprint)
    return plain;
  throw UsageError(
      "a level file cannot hold one of these --set options, so new levels would not have them");
}

class Generator {
 public:
  Generator(const LoadedLevel& model, const Settings& settings, const Wish& wish,
            const Options& limits)
      : model_(model),
        settings_(settings),
        wish_(wish),
        limits_(limits),
        random_(limits.seed),
        start_(model.level.start()),
        context_(limits),
        space_(detail::Space::of(*start_, context_)),
        reversible_(space_->abilities().has(Ability::reversible)) {
    if (reversible_) classes_.emplace(*space_);
    seen_.insert(class_of(*start_));
  }

  Harvest run() {
    std::unique_ptr<Position> position = reversible_ ? list() : start_->clone();
    if (position) wander(std::move(position));
    return std::move(harvest_);
  }

 private:
  [[nodiscard]] bool is_full() const { return harvest_.levels.size() >= wish_.count; }
  [[nodiscard]] bool interrupted() const {
    return limits_.interrupt != nullptr && *limits_.interrupt;
  }

  [[nodiscard]] std::vector<Word> class_of(const Position& position) const {
    if (reversible_) return classes_->class_of(space_->key_at(position));
    const std::vector<int> pattern = pattern_of(position.picture());
    return {pattern.begin(), pattern.end()};
  }

  /// Null for a position in which the format lets no level start.
  [[nodiscard]] std::unique_ptr<Position> read_back(const std::string& text) const {
    try {
      return model_.adapter->read(Text(text), settings_).at(0).start();
    } catch (const InputError&) {
      return nullptr;
    }
  }

  /// Keeps a start whose optimum is the harvest's length, if it is new and passes the filters.
  bool consider(const Position& position, const Oracle& oracle) {
    if (wish_.symmetric && !looks_symmetric(position.picture())) return false;
    if (!seen_.insert(class_of(position)).second) return false;
    if (!read_back(position.level_text())) return false;
    if (wish_.unique && !has_one_optimal_solution(position, harvest_.length, oracle)) return false;
    harvest_.levels.push_back(position.level_text());
    return true;
  }

  /// Returns the farthest start that it reached when the wish lies beyond it, and otherwise null.
  std::unique_ptr<Position> list() {
    const detail::GoalLayers layers(*space_, context_, wish_.length.value_or(INT_MAX),
                                    wish_.length ? most_listed : 10 * most_listed);
    if (!layers.is_conclusive()) return space_->position_at(*start_, layers.key(layers.depth(), 0));
    harvest_.length = wish_.length.value_or(layers.depth());
    std::vector<std::uint32_t> order(
        harvest_.length > layers.depth() ? 0 : layers.size(harvest_.length));
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    const Oracle oracle = [&](const Position& position, int moves) {
      return layers.contains(moves, space_->key_at(position));
    };
    for (const std::uint32_t index : order) {
      if (is_full() || interrupted()) break;
      consider(*space_->position_at(*start_, layers.key(harvest_.length, index)), oracle);
    }
    harvest_.exhaustive = !interrupted();
    return nullptr;
  }

  [[nodiscard]] std::optional<int> optimum_of(const Position& position) const {
    const Result<std::string> result = solve(position, limits_);
    return result.status == Status::optimal ? std::optional(result.length()) : std::nullopt;
  }

  std::unique_ptr<Position> changed(const Position& position) {
    if (reversible_) {
      detail::Batch batch;
      space_->expand(detail::Direction::backward, space_->key_at(position), batch);
      const std::size_t words = space_->key_words();
      if (batch.keys().empty()) return start_->clone();
      return space_->position_at(
          *start_, batch.keys().subspan(random_.below(batch.keys().size() / words) * words, words));
    }
    const auto text =
        model_.adapter->variant({Text(position.level_text()), Text(start_->level_text()), settings_,
                                 wish_.symmetric, wish_.length},
                                random_);
    if (!text) {
      throw UsageError(
          fmt::format("generate cannot make {} levels: that puzzle has neither known goals nor a "
                      "way to vary a start",
                      model_.adapter->info().name));
    }
    std::unique_ptr<Position> next = read_back(*text);
    return next ? std::move(next) : position.clone();
  }

  /// Climbs toward the wanted optimum, and takes a step back now and then.
  void wander(std::unique_ptr<Position> position) {
    const int wanted = wish_.length.value_or(INT_MAX);
    const Oracle oracle = [&](const Position& next, int moves) {
      const Result<std::string> result = solve(next, limits_);
      return result.status != Status::unsolvable && result.lower_bound <= moves;
    };
    harvest_.length = wish_.length.value_or(0);
    int gap = INT_MAX;
    double last_fruit = context_.statistics().seconds;
    for (int fruitless = 0; fruitless < patience && !interrupted() && !(wish_.length && is_full());
         ++fruitless) {
      const double now = context_.statistics().seconds;
      if (fruitless <= 1) last_fruit = now;
      if (limits_.time_limit && now - last_fruit > limits_.time_limit->count()) break;
      std::unique_ptr<Position> next = changed(*position);
      const std::optional<int> optimum = optimum_of(*next);
      if (!optimum) {
        if (gap == INT_MAX) position = std::move(next);
        continue;
      }
      if (!wish_.length && *optimum > harvest_.length) {
        harvest_ = {.length = *optimum};
        fruitless = 0;
      }
      if (*optimum == harvest_.length && !is_full() && consider(*next, oracle)) fruitless = 0;
      if (std::abs(wanted - *optimum) <= gap || random_.below(8) == 0) {
        gap = std::abs(wanted - *optimum);
        position = std::move(next);
      }
    }
  }

  const LoadedLevel& model_;
  const Settings& settings_;
  const Wish& wish_;
  const Options& limits_;
  Random random_;
  std::unique_ptr<Position> start_;
  detail::Context context_;
  std::unique_ptr<detail::Space> space_;
  bool reversible_;
  std::optional<detail::StartClasses> classes_;
  std::set<std::vector<Word>> seen_;
  Harvest harvest_;
};

}  // namespace

Harvest generate_levels(const LoadedLevel& model, const Wish& wish, const Options& limits) {
  try {
    const Settings settings = settings_for_new_levels(model);
    Harvest harvest = Generator(model, settings, wish, limits).run();
    if (wish.length || harvest.levels.empty()) return harvest;
    // The hardest levels may have kept the model's par, which must be their own optimum.
    const auto par = model.adapter->read(Text(harvest.levels[0]), settings).at(0).move_limit;
    if (!par || par->moves == harvest.length) return harvest;
    Wish exact = wish;
    exact.length = harvest.length;
    return Generator(model, settings, exact, limits).run();
  } catch (const detail::Stopped&) {
    return {};
  }
}

}  // namespace parproof::workflow
