#include "parproof/adapter.hpp"

// One line for each adapter. A folder beside this file defines `make_adapter` in the namespace of
// that name. A list, not static objects, because linkers drop what nothing refers to.
// clang-format off
#define PARPROOF_PUZZLES(EACH) \
  EACH(dice) \
  EACH(kami) \
  EACH(match3) \
  EACH(puzzlescript) \
  EACH(sequence) \
  EACH(snakes) \
  EACH(tiles) \
  EACH(tws) \
  EACH(pancakes) \
  EACH(sokoban) \
  EACH(flood) \
  /* The first to recognise a file reads it, so the loosest formats go last. */
// clang-format on

namespace parproof {

#define PARPROOF_DECLARE(name)             \
  namespace name {                         \
  std::unique_ptr<Adapter> make_adapter(); \
  }
PARPROOF_PUZZLES(PARPROOF_DECLARE)

Adapters built_in_adapters() {
  Adapters adapters;
#define PARPROOF_ADD(name) adapters.push_back(name::make_adapter());
  PARPROOF_PUZZLES(PARPROOF_ADD)
  return adapters;
}

}  // namespace parproof
