#include "game/adapter.hpp"

#include <fmt/format.h>

#include "game/position.hpp"
#include "game/space.hpp"
#include "input/files.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::rules {

OutsideAdapter::OutsideAdapter(Launch launch)
    : summary_(fmt::format("the rules of {}", in_quotes(launch.command))) {
  pool_ = std::make_shared<Pool>(std::move(launch));
  const Greeting& greeting = pool_->greeting();
  for (const std::string& extension : greeting.extensions)
    extensions_.push_back(workflow::extension_of("level." + extension));
  info_ = {.name = greeting.name,
           .summary = summary_,
           .example_move = "NAME",
           .abilities = abilities_of(greeting.offers),
           .extensions = {extensions_.begin(), extensions_.end()},
           .single_threaded = true,
           .cacheable = !pool_->identity().empty()};
  for (const auto& [key, help] : greeting.options) info_.options.push_back({key, help});
}

std::vector<LevelEntry> OutsideAdapter::entries_in(const Text& text,
                                                   const Settings& settings) const {
  // However a file was saved, the rules get no byte-order mark, and "\n" for each line end.
  std::string plain;
  const std::string& bytes = text.bytes();
  for (std::size_t place = text.has_byte_order_mark() ? 3 : 0; place < bytes.size(); ++place) {
    if (bytes.compare(place, 2, "\r\n") != 0) plain += bytes[place] == '\r' ? '\n' : bytes[place];
  }
  std::vector<LevelEntry> entries;
  pool_->ask(levels_request(plain, settings.options),
             [&](Reply& reply) { entries = reply.levels(pool_->greeting().offers); });
  if (entries.empty()) throw InputError(1, "the rules find no level in this file");
  toolkit::check_level_count(entries.size());
  return entries;
}

std::vector<Level> OutsideAdapter::read(const Text& text, const Settings& settings) const {
  std::vector<Level> levels;
  for (LevelEntry& entry : entries_in(text, settings)) {
    Level& level = levels.emplace_back(Level{.id = entry.id, .line = entry.line});
    if (entry.error) {
      level.error = InputError(entry.line, *entry.error);
      continue;
    }
    level.rules = summary_;
    level.fingerprint = fmt::format("{}\n{}", pool_->identity(), entry.state);
    if (pool_->greeting().offers.costs) level.objective = Objective::least_cost;
    if (entry.par) level.move_limit = {*entry.par, entry.line};
    for (auto& moves : entry.solutions) level.notes.push_back({entry.line, std::move(moves)});
    level.start = [pool = pool_, state = std::move(entry.state), facts = entry.facts] {
      return position_in(pool, state, facts);
    };
  }
  return levels;
}

std::string OutsideAdapter::sample_level(Random& /*random*/) const {
  throw UsageError("outside rules have no sample levels");
}

std::optional<std::string> OutsideAdapter::variant(const Variation& variation,
                                                   Random& random) const {
  constexpr int most_moves = 6;
  if (!pool_->greeting().offers.write)
    throw UsageError("generate needs rules that can write a level; give them `write`");
  // Moves may lead to a dead end, so now and then it goes back to the model.
  const Level level =
      read(random.below(4) == 0 ? variation.model : variation.level, variation.settings)[0];
  if (level.error) throw InputError(*level.error);
  const std::unique_ptr<Position> position = level.start();
  for (auto left = 1 + random.below(most_moves); left > 0; --left) {
    const std::vector<std::string> moves = position->moves();
    if (!moves.empty()) position->play(moves[random.below(moves.size())]);
  }
  return position->level_text();
}

std::vector<LevelEdit> OutsideAdapter::edits(const Text& /*text*/, const Level& level,
                                             const Settings& /*settings*/) const {
  std::vector<LevelEdit> found;
  if (!pool_->greeting().offers.edits) return found;
  const std::string state = level.fingerprint.substr(pool_->identity().size() + 1);
  pool_->ask(state_request("edits", state), [&](Reply& reply) { found = reply.edits(); });
  return found;
}

}  // namespace parproof::rules
