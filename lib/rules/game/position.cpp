#include "game/position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "game/space.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::rules {

namespace {

/// A tile for each character. Equal characters get equal colours.
Picture picture_of(const std::vector<std::string>& rows) {
  constexpr std::size_t most_side = 256;
  constexpr auto palette = std::to_array<Colour>({{230, 159, 0},
                                                  {86, 180, 233},
                                                  {0, 158, 115},
                                                  {240, 228, 66},
                                                  {0, 114, 178},
                                                  {213, 94, 0},
                                                  {204, 121, 167}});
  constexpr Colour wall = {90, 90, 90};
  std::vector<std::vector<Tile>> grid;
  std::size_t columns = 1;
  for (const std::string& row : std::span(rows).first(std::min(rows.size(), most_side))) {
    std::vector<Tile>& tiles = grid.emplace_back();
    for (const char byte : row) {
      if ((byte & 0xC0) != 0x80) {
        if (tiles.size() == most_side) break;
        tiles.emplace_back();
      }
      if (static_cast<unsigned char>(byte) <= ' ' || byte == '\x7F') continue;
      tiles.back().label += byte;
      if (byte != '.')
        tiles.back().fill =
            byte == '#' ? wall : palette[static_cast<unsigned char>(byte) % palette.size()];
    }
    columns = std::max(columns, tiles.size());
  }
  if (grid.empty()) grid.emplace_back();
  Picture picture{static_cast<int>(columns)};
  for (std::vector<Tile>& tiles : grid) {
    tiles.resize(columns);
    std::ranges::move(tiles, std::back_inserter(picture.tiles));
  }
  return picture;
}

class OutsidePosition final : public Position {
 public:
  OutsidePosition(std::shared_ptr<Pool> pool, std::string state, Facts facts)
      : pool_(std::move(pool)), state_(std::move(state)), facts_(facts) {}

  [[nodiscard]] std::unique_ptr<Position> clone() const override {
    return std::make_unique<OutsidePosition>(*this);
  }

  Step play(std::string_view move) override {
    std::optional<Step> step;
    std::vector<std::string> names;
    with_edges([&](Edges edges) {
      for (const Edge& edge : edges) names.emplace_back(edge.move);
      if (const auto edge = std::ranges::find(edges, move, &Edge::move); edge != edges.end())
        step = follow(*edge);
    });
    if (step) return *step;
    if (names.empty()) throw IllegalMove("there are no moves here");
    throw IllegalMove(fmt::format("the moves here are {}", fmt::join(names, " ")));
  }

  [[nodiscard]] std::vector<std::string> moves() const override {
    std::vector<std::string> names;
    with_edges([&](Edges edges) {
      for (const Edge& edge : edges) names.emplace_back(edge.move);
    });
    return names;
  }

  [[nodiscard]] bool solved() const override { return facts_.kind == StateKind::solution; }
  [[nodiscard]] bool lost() const override { return facts_.kind == StateKind::failure; }

  [[nodiscard]] std::string state_text() const override {
    std::string text = state_;
    std::ranges::replace(text, '\n', '/');
    return text;
  }

  /// Empty unless the rules can write levels.
  [[nodiscard]] std::string level_text() const override {
    std::string text;
    if (pool_->greeting().offers.write)
      pool_->ask(state_request("write", state_), [&](Reply& reply) { text = reply.text(); });
    return text;
  }

  [[nodiscard]] Picture picture() const override {
    std::vector<std::string> rows;
    if (pool_->greeting().offers.draw) {
      pool_->ask(state_request("draw", state_), [&](Reply& reply) { rows = reply.rows(); });
    } else {
      for (const std::string_view row : split_at(state_, '\n')) rows.emplace_back(row);
    }
    return picture_of(rows);
  }

 private:
  /// The rules are never asked about a state in which play is lost.
  void with_edges(const std::function<void(Edges)>& visit) const {
    if (lost()) {
      visit({});
      return;
    }
    pool_->expand(
        1, [&](std::size_t /*index*/) -> std::string_view { return state_; },
        [&](std::size_t /*index*/, Edges edges) { visit(edges); });
  }

  Step follow(const Edge& edge) {
    state_ = edge.state;
    facts_ = edge.facts;
    Step step{std::string(edge.move)};
    if (pool_->greeting().offers.costs) step.cost = edge.cost;
    return step;
  }

  [[nodiscard]] std::shared_ptr<const StateSpace> open(detail::Context& context) const override {
    return std::make_shared<const OutsideSpace>(*pool_, state_, facts_, context);
  }

  [[nodiscard]] std::unique_ptr<Position> moved_to(const StateSpace& space,
                                                   std::span<const Word> key) const override {
    const StateTable& table = static_cast<const OutsideSpace&>(space).table();
    return position_in(pool_, std::string(table.state_at(key[0])), table.facts_at(key[0]));
  }

  [[nodiscard]] std::vector<Word> key_in(const StateSpace& space) const override {
    return {static_cast<const OutsideSpace&>(space).key_of(state_, facts_)};
  }

  [[nodiscard]] std::vector<std::string> texts_of(
      std::span<const std::uint32_t> actions) const override {
    std::vector<std::string> texts;
    OutsidePosition position = *this;
    for (const std::uint32_t action : actions) {
      position.with_edges([&](Edges edges) {
        if (action >= edges.size())
          throw BadReply("gave different answers for one state: it had more moves before");
        texts.push_back(position.follow(edges[action]).move);
      });
    }
    return texts;
  }

  std::shared_ptr<Pool> pool_;
  std::string state_;
  Facts facts_;
};

}  // namespace

std::unique_ptr<Position> position_in(std::shared_ptr<Pool> pool, std::string state, Facts facts) {
  return std::make_unique<OutsidePosition>(std::move(pool), std::move(state), facts);
}

}  // namespace parproof::rules
