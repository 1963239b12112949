#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <span>
#include <type_traits>
#include <utility>

#include "parproof/options.hpp"

namespace parproof::detail {

/// Unwinds a search that has met a limit. It never leaves the engine.
struct Stopped : std::exception {
  explicit Stopped(Limit reached) : limit(reached) {}
  Limit limit;
};

/// Most of what the machine, or the container if it has less, has free.
std::size_t default_memory_limit();

/// What the process holds now; 0 where the system does not say.
std::size_t resident_bytes();

/// Tells a recursion when the stack of the thread that made this is nearly used up.
class StackGuard {
 public:
  StackGuard();

  /// Throws `Stopped`.
  void check() const {
    if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < floor_)
      throw Stopped(Limit::memory);
  }

 private:
  std::uintptr_t floor_;
};

/// Counts bytes against a limit, and against its parent's. Safe for threads.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t limit, MemoryBudget* parent = nullptr)
      : limit_(limit), parent_(parent) {}

  /// Throws `Stopped` when the bytes do not fit.
  void take(std::size_t bytes);
  void give_back(std::size_t bytes) noexcept;

  [[nodiscard]] std::size_t available() const;
  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }

 private:
  bool try_take(std::size_t bytes);

  std::size_t limit_;
  MemoryBudget* parent_;
  std::atomic<std::size_t> used_ = 0;
  std::atomic<std::size_t> peak_ = 0;
};

/// A share of a budget, for memory that is allocated elsewhere.
class Reservation {
 public:
  explicit Reservation(MemoryBudget& budget) : budget_(&budget) {}
  Reservation(Reservation&& other) noexcept
      : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&&) = delete;
  ~Reservation() { budget_->give_back(bytes_); }

  /// Throws `Stopped` when the bytes do not fit.
  void resize(std::size_t bytes);
  void add(std::size_t bytes) { resize(bytes_ + bytes); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  MemoryBudget* budget_;
  std::size_t bytes_ = 0;
};

/// Zero-filled memory charged to a budget. A large block has its own mapping, with huge pages, so
/// it grows without a copy and goes back to the system when it is freed.
class Block {
 public:
  explicit Block(MemoryBudget& budget) : reservation_(budget) {}
  Block(Block&& other) noexcept
      : reservation_(std::move(other.reservation_)), data_(std::exchange(other.data_, nullptr)) {}
  Block& operator=(Block&&) = delete;
  ~Block() { release(); }

  /// Makes room for at least `bytes`, keeping the content. Throws `Stopped`.
  void grow(std::size_t bytes);
  void release() noexcept;

  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] std::size_t bytes() const { return reservation_.bytes(); }

 private:
  Reservation reservation_;
  void* data_ = nullptr;
};

/// A vector of plain values in a `Block`.
template <class Value>
  requires std::is_trivially_copyable_v<Value>
class Buffer {
 public:
  explicit Buffer(MemoryBudget& budget) : block_(budget) {}

  /// Grows in small steps once it is large, since unused room counts against the limit too.
  void reserve(std::size_t count) {
    const std::size_t held = block_.bytes();
    if (count * sizeof(Value) <= held) return;
    block_.grow(std::max(count * sizeof(Value), held + (held < (1U << 18) ? held : held / 8)));
  }

  /// Values past the old size are zero only if they were never used.
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }

  void assign_zeros(std::size_t count) {
    if (count * sizeof(Value) > block_.bytes()) {
      release();
    } else {
      std::fill_n(data(), count, Value{});
    }
    resize(count);
  }

  void push_back(const Value& value) {
    resize(size_ + 1);
    data()[size_ - 1] = value;
  }

  void release() noexcept {
    block_.release();
    size_ = 0;
  }

  [[nodiscard]] Value* data() const { return static_cast<Value*>(block_.data()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<Value> span() const { return {data(), size_}; }
  Value& operator[](std::size_t index) const { return data()[index]; }

 private:
  Block block_;
  std::size_t size_ = 0;
};

}  // namespace parproof::detail
