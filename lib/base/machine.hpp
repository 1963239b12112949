#pragma once

#include <cstddef>
#include <filesystem>

namespace parproof::detail {

/// The bytes that are free for this process, by the `proc` and `sys` folders under `root`: the
/// least that the machine and each control group around the process have left.
std::size_t free_memory(const std::filesystem::path& root);

}  // namespace parproof::detail
