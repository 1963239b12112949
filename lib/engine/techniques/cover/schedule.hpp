#pragma once

#include "parproof/detail/context.hpp"
#include "parproof/detail/keys.hpp"
#include "techniques/cover/parts.hpp"

namespace parproof::detail {

/// Plays a plan in the real game, from the last state of `path`, and extends the trail. In the
/// real game one part can take away what another needs, so this looks for an order of the steps
/// in which each holds all that it does in the plan. Returns false, with the trail as it was, if
/// it finds none. Throws `Stopped`.
bool play_plan(const Cover& cover, const Plan& plan, std::size_t key_words, KeyPath& path,
               Context& context);

}  // namespace parproof::detail
