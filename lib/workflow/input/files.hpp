#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "parproof/detail/output_file.hpp"

namespace parproof::workflow {

using Path = std::filesystem::path;

using detail::Durability;
using detail::OutputError;
using detail::OutputFile;

/// The first `most` bytes of a file, or of standard input for `-`. Throws `InputError`.
std::string read_bytes(const Path& path, std::size_t most);

/// One byte more than a text may have, so that `Text` can refuse a larger one.
std::string read_bytes(const Path& path);

/// Throws `InputError` for a pipe or a device, which might never end. Only the user may name one.
void require_ordinary(const Path& path);

/// An `OutputFile` in one piece.
void replace_file(const Path& path, std::string_view bytes,
                  Durability durability = Durability::survives_power_loss);

/// The same for all paths to one file.
std::string identity_of(const Path& path);

/// With its dot, in lower case.
std::string extension_of(const Path& path);

/// The nearest folder above a file with this name in any letter case, or an empty path. The search
/// ends at the game's own folder, which is one that holds `levels` or `packs`.
Path folder_above(const Path& file, std::string_view name);

/// The folder with this name, in any letter case, beside another; or an empty path.
Path folder_beside(const Path& folder, std::string_view name);

}  // namespace parproof::workflow
