#include "pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace parproof::detail {
namespace {

constexpr std::size_t least_mapped = std::size_t{128} << 10;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/// Zero-filled; null when the system refuses.
void* allocate(std::size_t bytes) {
  if (bytes < least_mapped) return std::calloc(bytes, 1);
  const std::size_t slack = bytes >= huge_page ? huge_page : 0;
  void* mapping =
      mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  if (slack == 0) return mapping;

  // Huge pages need an aligned address, so the slack on both sides of one is returned.
  const auto address = reinterpret_cast<std::uintptr_t>(mapping);
  const std::size_t before = round_up(address, huge_page) - address;
  char* aligned = static_cast<char*>(mapping) + before;
  if (before != 0) munmap(mapping, before);
  munmap(aligned + bytes, slack - before);
#ifdef MADV_HUGEPAGE
  madvise(aligned, bytes, MADV_HUGEPAGE);
#endif
  return aligned;
}

}  // namespace

std::size_t block_size_for(std::size_t bytes) {
  constexpr std::size_t largest_page = std::size_t{64} << 10;
  return bytes < least_mapped ? bytes : round_up(bytes, largest_page);
}

void free_block(void* data, std::size_t bytes) {
  if (bytes < least_mapped) {
    std::free(data);
  } else {
    munmap(data, bytes);
  }
}

void* grow_block(void* data, std::size_t old_bytes, std::size_t bytes) {
  // The thread sanitizer does not follow mremap, and would see races on reused addresses.
#if defined(MREMAP_MAYMOVE) && !defined(__SANITIZE_THREAD__)
  if (old_bytes >= huge_page) {
    void* moved = mremap(data, old_bytes, bytes, MREMAP_MAYMOVE);
    return moved == MAP_FAILED ? nullptr : moved;
  }
#endif
  void* larger = allocate(bytes);
  if (larger != nullptr && data != nullptr) {
    std::memcpy(larger, data, old_bytes);
    free_block(data, old_bytes);
  }
  return larger;
}

}  // namespace parproof::detail
