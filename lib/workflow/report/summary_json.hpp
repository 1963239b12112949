#pragma once

#include "formats/json.hpp"
#include "verify/inspector.hpp"

// What the page's lists and charts show of levels and packs.

namespace parproof::workflow {

/// `listings` are the level's lines in packs, and `verdict` is its result in words.
Json summary_json(const Outcome& outcome, const Inspection& inspection,
                  const std::vector<Listing>& listings, std::string_view verdict);

Json summary_json(const PackFile& file, const Inspection& inspection);

}  // namespace parproof::workflow
