#pragma once

#include "input/files.hpp"
#include "packs/columns.hpp"
#include "packs/pack.hpp"

namespace parproof::workflow {

/// The name that a pack would give the level which a cell stands for; empty if there is no such
/// level.
using LevelFinder = std::function<std::string(std::string_view cell)>;

/// Reads CSV whose columns go by their headings, or JSON. Nothing for other text, and for the five
/// columns that `read_pack` takes. Throws `InputError`.
std::optional<Pack> read_table_pack(const Text& text, const Path& path, Headings& headings,
                                    const LevelFinder& find_level);

}  // namespace parproof::workflow
