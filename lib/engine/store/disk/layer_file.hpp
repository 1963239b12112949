#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "disk_file.hpp"
#include "parproof/detail/context.hpp"
#include "parproof/detail/keys.hpp"

// A layer on disk, in format 1. All numbers are little-endian words of 64 bits.
//
//   heading  "parproof layer 1\n", and zeros up to 24 bytes
//   blocks   keys, end to end; those of one block have the same top bits in their hashes
//   index    fingerprint, side, depth, key words, partition bits, the number of notes, the notes,
//            and for each block its partition, its offset in bytes, its words and its checksum
//   trailer  the words of the index, and its checksum

namespace parproof::detail {

struct LayerIndex {
  struct Block {
    Word partition;
    Word offset;
    Word words;
    Word checksum;
  };

  static constexpr int most_partition_bits = 12;

  Word fingerprint = 0;
  Word side = 0;
  Word depth = 0;
  Word key_words = 1;
  int partition_bits = 0;
  std::vector<Word> notes{};
  /// In the order of their partitions.
  std::vector<Block> blocks{};

  /// Nothing for words that are no index.
  static std::optional<LayerIndex> parse(Keys words);
  [[nodiscard]] std::vector<Word> words() const;

  /// The most words in one block.
  [[nodiscard]] std::size_t block_words() const;
  [[nodiscard]] std::uint64_t key_count() const;

  /// Those that hold every key whose hash starts with the `bits` of `prefix`, and perhaps more.
  [[nodiscard]] std::span<const Block> blocks_of(std::size_t prefix, int bits) const;
};

/// A finished layer. It holds no descriptor, since a search may have thousands of layers.
class LayerFile {
 public:
  using Use = std::function<bool(Keys)>;

  /// Reads the index. Throws `DiskError` unless the file is a layer of a known format.
  explicit LayerFile(std::filesystem::path path);

  [[nodiscard]] const LayerIndex& index() const { return index_; }
  void drop_notes() { index_.notes = {}; }

  /// Checks each block and passes it on, until `use` returns false. Returns whether it never did.
  bool read(std::span<const LayerIndex::Block> blocks, std::vector<Word>& buffer,
            const Use& use) const;

 private:
  std::filesystem::path path_;
  LayerIndex index_;
};

/// Writes a layer under the name of a draft, which is removed unless it is finished.
class LayerWriter {
 public:
  /// `index` has no blocks yet.
  LayerWriter(std::filesystem::path draft, LayerIndex index);
  LayerWriter(const LayerWriter&) = delete;
  LayerWriter& operator=(const LayerWriter&) = delete;
  ~LayerWriter();

  /// Any threads.
  void write(std::size_t partition, Keys keys);

  /// The file is whole on the device before it gets its name.
  void finish(const std::filesystem::path& path);

 private:
  std::filesystem::path draft_;
  File file_;
  std::mutex mutex_;
  LayerIndex index_;
  std::uint64_t end_;
};

}  // namespace parproof::detail
