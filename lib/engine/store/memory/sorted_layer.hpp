#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

#include "parproof/detail/keys.hpp"
#include "store/layer_store.hpp"
#include "store/memory/chunk_pool.hpp"

namespace parproof::detail {

/// A finished layer, ordered by the top bits of its keys' hashes. The first bits pick a partition,
/// which is a list of chunks; the next pick a bucket of about 16 keys in it. So any range of
/// hashes can be read from any layer, however many partitions it has.
template <class KeyWidth>
class SortedLayer {
 public:
  SortedLayer(KeyWidth width, int partition_bits, ChunkPool& pool)
      : width_(width),
        partition_bits_(partition_bits),
        pool_(pool),
        partitions_(std::size_t{1} << partition_bits) {}

  [[nodiscard]] std::size_t partition_count() const { return partitions_.size(); }

  /// Sets one partition; threads may set different ones. Returns the heap bytes that it took.
  std::size_t set_partition(std::size_t number, Keys keys) {
    Partition& partition = partitions_[number];
    const std::size_t count = keys.size() / width_.words();
    for (std::size_t left = keys.size(); left > 0; left -= std::min(left, pool_.chunk_words())) {
      partition.chunks.push_back(is_thin(left) ? pool_.keep(left) : pool_.take());
    }

    // A counting sort. Each start is first its bucket's end, and falls as keys are placed.
    partition.bucket_bits = static_cast<int>(std::bit_width(count / 24));
    std::vector<std::uint32_t>& starts = partition.starts;
    starts.assign((std::size_t{1} << partition.bucket_bits) + 1, 0);
    const auto bucket_of = [this, bits = partition.bucket_bits](const Word* key) {
      return top_bits(width_.hash(key) << partition_bits_, bits);
    };
    for (std::size_t word = 0; word < keys.size(); word += width_.words()) {
      ++starts[bucket_of(&keys[word])];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t word = 0; word < keys.size(); word += width_.words()) {
      width_.copy(&keys[word], key_at(partition, --starts[bucket_of(&keys[word])]));
    }
    return sizeof(SortedLayer) + sizeof(Partition) + (partition.chunks.capacity() * sizeof(Word*)) +
           (starts.size() * sizeof(std::uint32_t)) + 64;
  }

  /// Gives the whole chunks back. Nothing may be read afterwards.
  void release() {
    for (Partition& partition : std::exchange(partitions_, {})) {
      const std::size_t last_words = partition.starts.back() * width_.words() % pool_.chunk_words();
      if (last_words != 0 && is_thin(last_words)) partition.chunks.pop_back();
      pool_.give_back(partition.chunks);
    }
  }

  [[nodiscard]] bool contains(const Word* key, std::uint64_t hash) const {
    const Partition& partition = partitions_[top_bits(hash, partition_bits_)];
    const std::size_t bucket = top_bits(hash << partition_bits_, partition.bucket_bits);
    for (std::size_t index = partition.starts[bucket]; index < partition.starts[bucket + 1];
         ++index) {
      if (width_.equal(key_at(partition, index), key)) return true;
    }
    return false;
  }

  /// Appends runs that hold every key whose hash starts with the `bits` of `prefix`, and perhaps
  /// a few more.
  void collect(std::size_t prefix, int bits, std::vector<Keys>& runs) const {
    if (bits <= partition_bits_) {
      const int spare = partition_bits_ - bits;
      for (std::size_t number = prefix << spare; number < (prefix + 1) << spare; ++number) {
        collect_range(partitions_[number], 0, partitions_[number].starts.back(), runs);
      }
      return;
    }
    const int inner_bits = bits - partition_bits_;
    const Partition& partition = partitions_[prefix >> inner_bits];
    const std::uint64_t lowest = std::uint64_t{prefix} << (64 - inner_bits);
    const std::uint64_t highest = lowest | (UINT64_MAX >> inner_bits);
    collect_range(partition, partition.starts[top_bits(lowest, partition.bucket_bits)],
                  partition.starts[top_bits(highest, partition.bucket_bits) + 1], runs);
  }

  /// The runs of one partition.
  [[nodiscard]] std::vector<Keys> runs_of(std::size_t number) const {
    std::vector<Keys> runs;
    collect(number, partition_bits_, runs);
    return runs;
  }

 private:
  struct Partition {
    std::vector<Word*> chunks;
    std::vector<std::uint32_t> starts;  // Of each bucket, and then the number of keys.
    int bucket_bits = 0;
  };

  [[nodiscard]] bool is_thin(std::size_t words) const { return words < pool_.chunk_words() / 4; }

  [[nodiscard]] Word* key_at(const Partition& partition, std::size_t index) const {
    const std::size_t within = index & ((std::size_t{1} << key_bits_) - 1);
    return partition.chunks[index >> key_bits_] + (within * width_.words());
  }

  void collect_range(const Partition& partition, std::size_t begin, std::size_t end,
                     std::vector<Keys>& runs) const {
    while (begin < end) {
      const std::size_t stop = std::min(end, ((begin >> key_bits_) + 1) << key_bits_);
      runs.emplace_back(key_at(partition, begin), (stop - begin) * width_.words());
      begin = stop;
    }
  }

  KeyWidth width_;
  int partition_bits_;
  ChunkPool& pool_;
  int key_bits_ = pool_.key_bits();
  std::vector<Partition> partitions_;
};

}  // namespace parproof::detail
