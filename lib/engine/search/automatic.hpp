#pragma once

#include "search/proof.hpp"

namespace parproof::detail {

/// `auto`: runs the stages that suit the level's abilities, until the proof is settled or a limit
/// ends them all.
void search_automatically(Proof& proof);

}  // namespace parproof::detail
