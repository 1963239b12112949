#include "planes.hpp"

namespace parproof::puzzlescript {

Planes::Planes(const Game& game, const Grid& grid, const Reach& reach, const Placement& written)
    : words_(grid.words()),
      objects_(game.objects.size(), nowhere),
      layers_(game.layers.size(), nowhere),
      written_(first_varying()) {
  const auto size = [&] { return static_cast<int>(written_.size()); };
  const auto place_objects = [&](bool varying) {
    for (int object = 0; object < std::ssize(objects_); ++object) {
      if (!reach.may_have(object).any() || reach.varying(object).any() != varying) continue;
      objects_[object] = size();
      written_.insert(written_.end(), written[object].words().begin(),
                      written[object].words().end());
    }
  };
  place_objects(true);
  first_movement_ = size();
  for (int layer = 0; layer < std::ssize(layers_); ++layer) {
    const auto may_move = [&](Movement movement) {
      return reach.may_move({layer, movement}).any();
    };
    if (std::ranges::none_of(movements, may_move)) continue;
    layers_[layer] = size();
    written_.resize(written_.size() + movements.size() * words_);
  }
  first_constant_ = size();
  place_objects(false);
  written_.resize(written_.size() + words_ + 1 + lane_count);
}

Presence Planes::presence_of(int plane) const {
  if (plane == nowhere || plane >= first_constant_) return {};
  if (plane < first_movement_) return {.objects = bit_at((plane - first_varying()) / words_)};
  return {.movements = bit_at((plane - first_movement_) / words_)};
}

}  // namespace parproof::puzzlescript
