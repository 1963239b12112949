#include "drags.hpp"

#include <new>

#include "parproof/detail/keys.hpp"

namespace parproof::sequence {

void Drags::trace(const Pieces& pieces, Grip grip, bool forward, const Visit& visit) {
  keys_.clear();
  origins_.clear();
  slots_.assign(64, 0);
  add(pieces, {});
  for (std::uint32_t index = 0; index < size(); ++index) {
    const Pieces here = packing_.unpack(key(index));
    if (index != 0) visit(index, here);
    const SquareSet empty = steps_.empty_squares(here);
    const int length = rules_.train_length(here, grip);
    if (length < rules_.minimum || (forward && here == goal_)) continue;
    if (forward) {
      Steps::forward(here, empty, grip, length,
                     [&](int direction, const Pieces& next) { add(next, {index, direction}); });
    } else {
      steps_.backward(here, empty, grip, length, [&](const Pieces& previous) {
        if (previous != goal_) add(previous, {index, 0});
      });
    }
  }
}

std::string Drags::route_to(std::size_t index) const {
  std::string letters;
  for (; index != 0; index = origins_[index].parent) {
    letters += direction_letters[origins_[index].direction];
  }
  return {letters.rbegin(), letters.rend()};
}

std::uint32_t& Drags::slot_of(const Word* wanted) {
  const detail::Width<> width{packing_.words()};
  std::size_t place = detail::scale(width.hash(wanted), slots_.size());
  while (slots_[place] != 0 && !width.equal(key(slots_[place] - 1), wanted)) {
    place = (place + 1) & (slots_.size() - 1);
  }
  return slots_[place];
}

void Drags::add(const Pieces& pieces, Origin origin) {
  keys_.resize((size() + 1) * packing_.words());
  packing_.pack(pieces, &keys_[size() * packing_.words()]);
  std::uint32_t& slot = slot_of(key(size()));
  if (slot != 0) return;
  if (keys_.size() > most_key_words) throw std::bad_alloc();
  origins_.push_back(origin);
  slot = static_cast<std::uint32_t>(size());
  if (size() * 2 <= slots_.size()) return;
  // Until the next growth: twice the slots, and lists that may be twice as long as they need be.
  budget_.hold(slots_.size() * 2 *
               (sizeof(std::uint32_t) + sizeof(Origin) + (packing_.words() * sizeof(Word))));
  budget_.check();
  slots_.assign(slots_.size() * 2, 0);
  for (std::uint32_t index = 0; index < size(); ++index) slot_of(key(index)) = index + 1;
}

}  // namespace parproof::sequence
