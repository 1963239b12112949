#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "store/disk/folder.hpp"
#include "store/scatter.hpp"

namespace parproof::detail {

/// Keys piled up by the top bits of their hashes, duplicates and all. Each thread fills one chunk
/// in memory for each partition, and full chunks go to scratch files.
class Spill {
 public:
  using Use = std::function<bool(Keys)>;
  /// Passes keys on until `use` returns false, and returns whether it never did. It can be called
  /// again, and then starts over.
  using Source = std::function<bool(const Use& use)>;
  using Keep = std::function<void(Keys)>;
  /// Passes on those of a partition's keys that are still needed.
  using DropDuplicates =
      std::function<void(unsigned worker, std::size_t partition, const Source&, const Keep&)>;

  /// `expected` is a guess at the number of distinct keys. Beyond about `most_keys`, partitions are
  /// rid of duplicates to spare the disk. It takes 3/8 at most of the memory that is free.
  Spill(const Folder& folder, std::size_t key_words, std::uint64_t expected,
        std::uint64_t most_keys, DropDuplicates drop_duplicates, Context& context);

  [[nodiscard]] int partition_bits() const { return partition_bits_; }
  [[nodiscard]] std::size_t partition_count() const { return piles_.size(); }

  /// Any threads, each with its own number.
  void add(unsigned worker, Keys keys);

  /// For one thread, once none is adding.
  [[nodiscard]] Source source(unsigned worker, std::size_t partition);
  [[nodiscard]] bool is_empty(std::size_t partition) const;

 private:
  /// A place in one of the scratch files, and how much of it is used.
  struct Chunk {
    std::uint32_t slot;
    std::uint32_t words : 24;
    std::uint32_t file : 8;
  };

  struct Scratch {
    std::unique_ptr<File> file;
    std::vector<std::uint32_t> free_slots;
    std::uint32_t slot_count = 0;
  };

  struct Pile {
    std::mutex mutex;
    std::vector<Chunk> chunks;
    std::size_t drop_duplicates_at = 0;  // In chunks.
  };

  struct alignas(64) Worker {
    std::vector<ChunkCursor> cursors;
    std::vector<Word> reading;
  };

  void flush(unsigned worker, std::size_t partition);
  Chunk write_chunk(unsigned worker, Keys keys);
  bool read_chunks(unsigned worker, const std::vector<Chunk>& chunks, const Use& use);
  [[nodiscard]] Keys open_chunk(const Worker& worker, std::size_t partition) const;

  const Folder& folder_;
  std::size_t key_words_;
  DropDuplicates drop_duplicates_;
  Context& context_;
  int partition_bits_;
  std::size_t chunk_words_;
  Buffer<Word> open_chunks_;
  std::vector<Worker> workers_;
  std::vector<Pile> piles_;

  std::mutex slots_mutex_;
  std::vector<Scratch> scratch_;  // Several, because writes to one file take turns.
  Reservation bookkeeping_;
};

}  // namespace parproof::detail
