#include <fmt/ranges.h>

#include "conformance/checks.hpp"
#include "core/validation.hpp"
#include "formats/markup.hpp"
#include "parproof/solve.hpp"

namespace parproof::detail::conformance {
namespace {

Level read_first(const Adapter& adapter, std::string text) {
  Level level = adapter.read(Text(std::move(text)), {}).at(0);
  if (level.error) throw InputError(*level.error);
  return level;
}

}  // namespace

bool check_level_text(Subject& subject) {
  const Position& start = *subject.start;
  const auto again = read_first(subject.adapter, start.level_text()).start();
  if (again->state_text() != start.state_text() || again->level_text() != start.level_text() ||
      again->moves() != start.moves())
    fail("level_text() gives\n{}\nwhich is read as another level:\n{}", start.level_text(),
         again->level_text());
  return true;
}

bool check_untidy_text(Subject& subject) {
  const std::string clean = subject.start->level_text();
  for (const std::string line_end : {"\r\n", "\r", " \t\n", "\xC2\xA0\n\n"}) {
    if (line_end.ends_with("\n\n") && subject.adapter.info().blank_lines_matter) continue;
    std::string untidy = "\xEF\xBB\xBF" + line_end;
    for (const char letter : clean) untidy += letter == '\n' ? line_end : std::string(1, letter);
    if (read_first(subject.adapter, untidy).fingerprint !=
        read_first(subject.adapter, clean).fingerprint)
      fail("it is another level when its lines end in {}", workflow::printable(line_end));
  }
  return true;
}

bool check_notation(Subject& subject) {
  constexpr int turns = 8;
  const auto game = subject.start->clone();
  for (int turn = 0; turn < turns && !game->solved() && !game->moves().empty(); ++turn) {
    const std::vector<std::string> moves = game->moves();
    const std::string before = game->state_text();
    for (const std::string& move : moves) {
      if (const std::string told = game->clone()->play(move).move; told != move)
        fail("in '{}', play() calls the move '{}' '{}'", before, move, told);
    }
    try {
      game->play("?!");
      fail("in '{}', play() takes '?!' for a move", before);
    } catch (const UnreadableMove&) {
      if (game->state_text() != before)
        fail("in '{}', an unreadable move changes the state", before);
    }
    game->play(subject.random.pick(moves));
    const Picture picture = game->picture();
    if (picture.columns <= 0 || picture.tiles.size() % picture.columns != 0)
      fail("the picture of '{}' is not a whole number of rows", game->state_text());
  }
  return true;
}

bool check_played_moves(Subject& subject) {
  const Key start = subject.space.start();
  EdgeBatch edges;
  edges.wanted.labels = true;
  subject.space.expand(Direction::forward, start, edges);
  for (std::size_t index = 0; index < edges.labels().size(); ++index) {
    const auto [action, cost] = edges.labels()[index];
    const std::vector<std::string> moves = subject.space.texts_of({&action, 1});
    Key played;
    const Replay replay = replay_moves(
        *subject.start, moves,
        [&](const Position& game, const Step& /*step*/) { played = subject.space.key_at(game); });
    const Key next = key_at(edges.keys(), index, start.size());
    if (played != next)
      fail("successors() makes {} by '{}', but play() does not", subject.words(next),
           fmt::join(moves, " "));
    if (replay.cost != total_of(cost))
      fail("'{}' costs {} and {} by cost(), but {} and {} by play()", fmt::join(moves, " "),
           cost.first, cost.second, first_of(replay.cost), second_of(replay.cost));
  }
  return true;
}

/// A level's own notes must solve it, and a solution that is written as a note must be read back.
bool check_notes(Subject& subject) {
  for (const Note& note : subject.level.notes) {
    const std::string fault =
        note.claims_to_solve ? replay_moves(*subject.start, note.moves).fault : "";
    if (!fault.empty()) fail("the note on line {} is wrong: {}", note.line, fault);
  }
  const Text text(subject.start->level_text());
  const Result<std::string> result = solve(*subject.start, {.threads = 1, .node_limit = 100'000});
  if (!result.has_solution() || result.moves.empty()) return !subject.level.notes.empty();
  const Level plain = read_first(subject.adapter, text.bytes());
  const std::optional<std::string> noted = subject.adapter.with_note(text, plain, result.moves);
  if (!noted) return !subject.level.notes.empty();
  const Level level = read_first(subject.adapter, *noted);
  if (level.fingerprint != plain.fingerprint) fail("a note changes the level:\n{}", *noted);
  for (const Note& note : level.notes) {
    const Replay replay = replay_moves(*subject.start, note.moves);
    if (replay.fault.empty() && replay.length == result.length()) return true;
  }
  fail("the solution '{}' is not read back from\n{}", fmt::join(result.moves, " "), *noted);
}

}  // namespace parproof::detail::conformance
