#pragma once

#include <cstddef>

namespace parproof::detail {

// Large blocks come straight from the system, so that freeing one gives its memory back.

/// The size to ask for when this many bytes are needed.
std::size_t block_size_for(std::size_t bytes);

/// `data` may be null. Null when the system refuses, and then the old block is untouched. What is
/// added is filled with zeros.
void* grow_block(void* data, std::size_t old_bytes, std::size_t bytes);

void free_block(void* data, std::size_t bytes);

}  // namespace parproof::detail
