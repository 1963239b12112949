#pragma once

#include <memory>

#include "covers.hpp"
#include "drawing.hpp"
#include "level_file.hpp"
#include "notation.hpp"

namespace parproof::kami {

/// All that the two games do outside searches, on the plain colours of the regions. `Game` turns
/// its states into those by `colours_of`, and back by `state_of`.
template <class Game>
class Playing {
 public:
  [[nodiscard]] auto start() const { return game().state_of(design_->regions.graph.colours); }

  /// Goes by the plain rules, so a replay also checks the bit sets that the search used.
  Step play(auto& state, std::string_view text) const {
    Colouring colours = game().colours_of(state);
    Step step = play_paint(*design_, colours, text);
    state = game().state_of(colours);
    return step;
  }

  [[nodiscard]] std::string state_text(const auto& state) const {
    return board_text(*design_, game().colours_of(state));
  }
  [[nodiscard]] std::string level_text(const auto& state) const {
    return write_level(*design_, design_->cell_colours(game().colours_of(state)));
  }
  [[nodiscard]] Picture picture(const auto& state) const {
    return draw(*design_, game().colours_of(state));
  }
  [[nodiscard]] Briefing briefing() const { return brief(*design_); }

 protected:
  [[nodiscard]] KeyPainter key_painter() const {
    return [this](Word* key, int region, int colour) {
      Colouring colours = game().colours_of(game().unpack(key));
      paint_at(design_->regions.graph, colours, region, colour);
      game().pack(game().state_of(colours), key);
      return colours;
    };
  }

  std::shared_ptr<const Design> design_;

 private:
  friend Game;

  explicit Playing(std::shared_ptr<const Design> design) : design_(std::move(design)) {}

  [[nodiscard]] const Game& game() const { return static_cast<const Game&>(*this); }
};

}  // namespace parproof::kami
