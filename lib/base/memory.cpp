#include "parproof/detail/memory.hpp"

#include "pages.hpp"

namespace parproof::detail {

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
  bytes = block_size_for(bytes);
  reservation_.resize(bytes);
  void* larger = grow_block(data_, old_bytes, bytes);
  if (larger == nullptr) {
    reservation_.resize(old_bytes);
    throw Stopped(Limit::memory);
  }
  data_ = larger;
}

void Block::release() noexcept {
  free_block(std::exchange(data_, nullptr), reservation_.bytes());
  const Reservation returned = std::move(reservation_);
}

}  // namespace parproof::detail
