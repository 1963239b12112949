#include "parproof/detail/memory.hpp"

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

void deallocate(void* data, std::size_t bytes) {
  if (bytes < least_mapped) {
    std::free(data);
  } else {
    munmap(data, bytes);
  }
}

/// Null when the system refuses, and then the old block is untouched.
void* reallocate(void* data, std::size_t old_bytes, std::size_t bytes) {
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
    deallocate(data, old_bytes);
  }
  return larger;
}

}  // namespace

bool MemoryBudget::try_take(std::size_t bytes) {
  std::size_t used = used_;
  do {
    if (bytes > limit_ - used) return false;
  } while (!used_.compare_exchange_weak(used, used + bytes));
  if (parent_ != nullptr && !parent_->try_take(bytes)) {
    used_ -= bytes;
    return false;
  }
  std::size_t peak = peak_;
  while (peak < used + bytes && !peak_.compare_exchange_weak(peak, used + bytes)) {
  }
  return true;
}

void MemoryBudget::take(std::size_t bytes) {
  if (!try_take(bytes)) throw Stopped(Limit::memory);
}

void MemoryBudget::give_back(std::size_t bytes) noexcept {
  used_ -= bytes;
  if (parent_ != nullptr) parent_->give_back(bytes);
}

std::size_t MemoryBudget::available() const {
  const std::size_t own = limit_ - used_;
  return parent_ == nullptr ? own : std::min(own, parent_->available());
}

void Reservation::resize(std::size_t bytes) {
  if (bytes > bytes_) {
    budget_->take(bytes - bytes_);
  } else {
    budget_->give_back(bytes_ - bytes);
  }
  bytes_ = bytes;
}

void Block::grow(std::size_t bytes) {
  const std::size_t old_bytes = reservation_.bytes();
  if (bytes <= old_bytes) return;
  constexpr std::size_t largest_page = std::size_t{64} << 10;
  if (bytes >= least_mapped) bytes = round_up(bytes, largest_page);
  reservation_.resize(bytes);
  void* larger = reallocate(data_, old_bytes, bytes);
  if (larger == nullptr) {
    reservation_.resize(old_bytes);
    throw Stopped(Limit::memory);
  }
  data_ = larger;
}

void Block::release() noexcept {
  deallocate(std::exchange(data_, nullptr), reservation_.bytes());
  const Reservation returned = std::move(reservation_);
}

}  // namespace parproof::detail
