#include "generate/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/graph/goal_layers.hpp"
#include "generate/looks.hpp"
#include "generate/uniqueness.hpp"
#include "parproof/solve.hpp"
#include "techniques/symmetry/level_symmetries.hpp"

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
  Generator(const LoadedLevel& model, const Settings& settings, const LevelRequest& request,
            const Options& limits)
      : model_(model),
        settings_(settings),
        request_(request),
        limits_(limits),
        random_(limits.seed),
        start_(model.level.start()),
        context_(limits),
        space_(*start_, context_),
        reversible_(space_.abilities().has(Ability::reversible)) {
    if (request.unique && (space_.has_costs() || space_.abilities().has(Ability::compound)))
      throw UsageError("--unique needs a level in which every move costs one");
    if (reversible_) classes_.emplace(space_);
    seen_.insert(class_of(*start_));
  }

  NewLevels run() {
    std::unique_ptr<Position> position =
        reversible_ && !space_.has_costs() ? list() : start_->clone();
    if (position) wander(std::move(position));
    return std::move(made_);
  }

 private:
  [[nodiscard]] bool is_full() const { return made_.levels.size() >= request_.count; }
  [[nodiscard]] bool interrupted() const {
    return limits_.interrupt != nullptr && *limits_.interrupt;
  }

  /// The time limit holds for each new level.
  [[nodiscard]] Options limits_left() const {
    Options left = limits_;
    if (left.time_limit)
      *left.time_limit -=
          std::chrono::duration<double>(context_.statistics().seconds - last_fruit_);
    return left;
  }
  [[nodiscard]] bool must_stop() const {
    return interrupted() || (limits_.time_limit && limits_left().time_limit->count() < 0);
  }
  void note_fruit() { last_fruit_ = context_.statistics().seconds; }

  [[nodiscard]] std::vector<Word> class_of(const Position& position) const {
    if (reversible_) return classes_->class_of(space_.key_at(position));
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

  /// Keeps a start whose optimum is the wanted length, if it is new and passes the filters.
  bool consider(const Position& position, const Oracle& oracle) {
    if (request_.symmetric && !looks_symmetric(position.picture())) return false;
    const std::vector<Word> kind = class_of(position);
    const bool is_new = !seen_.contains(kind);
    // A start that cannot be written may have an image that can, so it is not marked as seen.
    if ((!is_new && met_level_) || !read_back(position.level_text())) return false;
    seen_.insert(kind);
    if (request_.unique && !has_one_optimal_solution(position, made_.length, oracle)) return false;
    met_level_ = true;
    if (!is_new) return false;
    made_.levels.push_back(position.level_text());
    note_fruit();
    return true;
  }

  /// Returns the farthest start that it reached when the request lies beyond it, and otherwise
  /// null.
  std::unique_ptr<Position> list() {
    const detail::GoalLayers layers(space_, context_, request_.length.value_or(INT_MAX),
                                    request_.length ? most_listed : 10 * most_listed);
    note_fruit();
    if (!layers.is_conclusive()) return space_.position_at(layers.key(layers.depth(), 0));
    made_.length = request_.length.value_or(layers.depth());
    if (made_.length <= layers.depth()) take_from(layers);
    // The farthest positions may all be ones in which no level can start.
    while (!request_.length && !met_level_ && made_.length > 1 && !is_cut_short_) {
      --made_.length;
      take_from(layers);
    }
    made_.exhaustive = !is_cut_short_;
    return nullptr;
  }

  void take_from(const detail::GoalLayers& layers) {
    std::vector<std::uint32_t> order(layers.size(made_.length));
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    const Oracle oracle = [&](const Position& position, int moves) {
      return layers.contains(moves, space_.key_at(position));
    };
    for (const std::uint32_t index : order) {
      if (is_full()) break;
      is_cut_short_ = must_stop();
      if (is_cut_short_) break;
      consider(*space_.position_at(layers.key(made_.length, index)), oracle);
    }
  }

  [[nodiscard]] std::optional<int> optimum_of(const Position& position) const {
    const Result<std::string> result = solve(position, limits_left());
    return result.status == Status::optimal ? result.cost : std::nullopt;
  }

  std::unique_ptr<Position> changed(const Position& position) {
    if (reversible_) {
      EdgeBatch batch;
      space_.expand(detail::Direction::backward, space_.key_at(position), batch);
      const std::size_t words = space_.key_words();
      if (batch.keys().empty()) return start_->clone();
      return space_.position_at(
          batch.keys().subspan(random_.below(batch.keys().size() / words) * words, words));
    }
    const auto text =
        model_.adapter->variant({Text(position.level_text()), Text(start_->level_text()), settings_,
                                 request_.symmetric, request_.length},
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
    const int wanted = request_.length.value_or(INT_MAX);
    const Oracle oracle = [&](const Position& next, int moves) {
      const Result<std::string> result = solve(next, limits_);
      return result.status != Status::unsolvable && result.lower_bound <= moves;
    };
    made_.length = request_.length.value_or(0);
    int gap = INT_MAX;

    for (int fruitless = 0; fruitless < patience && !must_stop() && !(request_.length && is_full());
         ++fruitless) {
      std::unique_ptr<Position> next = changed(*position);
      const std::optional<int> optimum = optimum_of(*next);
      if (!optimum) {
        if (gap == INT_MAX) position = std::move(next);
        continue;
      }
      if (!request_.length && *optimum > made_.length) {
        made_ = {.length = *optimum};
        note_fruit();
        fruitless = 0;
      }
      if (*optimum == made_.length && !is_full() && consider(*next, oracle)) fruitless = 0;
      if (std::abs(wanted - *optimum) <= gap || random_.below(8) == 0) {
        gap = std::abs(wanted - *optimum);
        position = std::move(next);
      }
    }
  }

  const LoadedLevel& model_;
  const Settings& settings_;
  const LevelRequest& request_;
  const Options& limits_;
  Random random_;
  std::unique_ptr<Position> start_;
  detail::Context context_;
  detail::Space space_;
  bool reversible_;
  std::optional<detail::StartClasses> classes_;
  std::set<std::vector<Word>> seen_;
  NewLevels made_;
  double last_fruit_ = 0;  // In seconds from the start.
  bool is_cut_short_ = false;
  bool met_level_ = false;  // Some start has passed the filters, if only the model's own.
};

}  // namespace

NewLevels generate_levels(const LoadedLevel& model, const LevelRequest& request,
                          const Options& limits) {
  try {
    const Settings settings = settings_for_new_levels(model);
    NewLevels made = Generator(model, settings, request, limits).run();
    if (request.length || made.levels.empty()) return made;
    // The hardest levels may have kept the model's par, which must be their own optimum.
    const auto par = model.adapter->read(Text(made.levels[0]), settings).at(0).move_limit;
    if (!par || par->moves == made.length) return made;
    LevelRequest exact = request;
    exact.length = made.length;
    return Generator(model, settings, exact, limits).run();
  } catch (const detail::Stopped&) {
    return {};
  }
}

}  // namespace parproof::workflow
