#include "store/disk/spill.hpp"

#include <algorithm>
#include <bit>

#include "store/layer_store.hpp"

namespace parproof::detail {
namespace {

constexpr std::size_t least_chunk_words = 1 << 10;
constexpr std::size_t most_chunk_words = 1 << 13;

/// In words, for each thread.
std::size_t room_for_chunks(Context& context) {
  return context.memory().available() / 8 * 3 / sizeof(Word) / context.threads();
}

/// Many partitions make each fit the cache when it is sifted, but slow the piling down. So there
/// are more than 1,024 only for a very large layer.
int choose_partition_bits(std::uint64_t expected_words, Context& context) {
  const auto bits_for = [](std::uint64_t count) { return static_cast<int>(std::bit_width(count)); };
  const int for_speed =
      std::max(std::min(10, bits_for(expected_words >> 12)), bits_for(expected_words >> 17));
  const int for_memory = bits_for(room_for_chunks(context) / least_chunk_words / 2);
  return std::min({for_speed, for_memory, LayerIndex::most_partition_bits});
}

}  // namespace

Spill::Spill(const Folder& folder, std::size_t key_words, std::uint64_t expected,
             std::uint64_t most_keys, DropDuplicates drop_duplicates, Context& context)
    : folder_(folder),
      key_words_(key_words),
      drop_duplicates_(std::move(drop_duplicates)),
      context_(context),
      partition_bits_(choose_partition_bits(expected * key_words, context)),
      chunk_words_(key_words *
                   std::max<std::size_t>(
                       1, std::min(most_chunk_words, room_for_chunks(context) >> partition_bits_) /
                              key_words)),
      open_chunks_(context.memory()),
      workers_(context.threads()),
      piles_(std::size_t{1} << partition_bits_),
      scratch_(std::min(16U, context.threads())),
      bookkeeping_(context.memory()) {
  // One cache line between chunks keeps those that fill in step from sharing cache sets.
  const std::size_t stride = chunk_words_ + 8;
  open_chunks_.resize(stride * piles_.size() * workers_.size());
  bookkeeping_.add(workers_.size() *
                   ((piles_.size() * sizeof(ChunkCursor)) + (chunk_words_ * sizeof(Word))));
  Word* chunk = open_chunks_.data();
  for (Worker& worker : workers_) {
    for (; worker.cursors.size() < piles_.size(); chunk += stride)
      worker.cursors.push_back({chunk, chunk + chunk_words_});
  }
  for (Pile& pile : piles_)
    pile.drop_duplicates_at = (most_keys / piles_.size() / (chunk_words_ / key_words)) + 2;
}

void Spill::add(unsigned worker, Keys keys) {
  with_width(key_words_, [&, bits = partition_bits_](auto width) {
    scatter(keys, width, bits, workers_[worker].cursors.data(),
            [&](std::size_t partition) { flush(worker, partition); });
  });
}

Keys Spill::open_chunk(const Worker& worker, std::size_t partition) const {
  const ChunkCursor& cursor = worker.cursors[partition];
  return {cursor.end - chunk_words_, cursor.next};
}

void Spill::flush(unsigned worker, std::size_t partition) {
  const Chunk written = write_chunk(worker, open_chunk(workers_[worker], partition));
  workers_[worker].cursors[partition].next -= chunk_words_;
  Pile& pile = piles_[partition];
  const std::scoped_lock lock(pile.mutex);
  pile.chunks.push_back(written);
  if (pile.chunks.size() < pile.drop_duplicates_at) return;

  const std::vector<Chunk> old = std::exchange(pile.chunks, {});
  drop_duplicates_(
      worker, partition, [&](const Use& use) { return read_chunks(worker, old, use); },
      [&](Keys kept) {
        for (std::size_t word = 0; word < kept.size(); word += chunk_words_) {
          pile.chunks.push_back(
              write_chunk(worker, kept.subspan(word, std::min(chunk_words_, kept.size() - word))));
        }
      });
  pile.drop_duplicates_at = std::max(pile.drop_duplicates_at, 2 * pile.chunks.size());
  const std::scoped_lock freeing(slots_mutex_);
  for (const Chunk chunk : old) scratch_[chunk.file].free_slots.push_back(chunk.slot);
}

Spill::Chunk Spill::write_chunk(unsigned worker, Keys keys) {
  Chunk chunk{};
  chunk.words = keys.size();
  chunk.file = worker % scratch_.size();
  Scratch& scratch = scratch_[chunk.file];
  {
    const std::scoped_lock lock(slots_mutex_);
    if (!scratch.file) scratch.file = folder_.scratch_file();
    if (scratch.free_slots.empty()) {
      bookkeeping_.add(2 * (sizeof(Chunk) + sizeof(chunk.slot)));
      scratch.free_slots.push_back(scratch.slot_count++);
    }
    chunk.slot = scratch.free_slots.back();
    scratch.free_slots.pop_back();
  }
  scratch.file->write(chunk.slot * chunk_words_ * sizeof(Word), std::as_bytes(keys));
  return chunk;
}

bool Spill::read_chunks(unsigned worker, const std::vector<Chunk>& chunks, const Use& use) {
  std::vector<Word>& buffer = workers_[worker].reading;
  buffer.resize(chunk_words_);
  return std::ranges::all_of(chunks, [&](const Chunk chunk) {
    context_.check();
    const std::span<Word> keys(buffer.data(), chunk.words);
    scratch_[chunk.file].file->read(chunk.slot * chunk_words_ * sizeof(Word),
                                    std::as_writable_bytes(keys));
    return use(keys);
  });
}

Spill::Source Spill::source(unsigned worker, std::size_t partition) {
  return [this, worker, partition](const Use& use) {
    return read_chunks(worker, piles_[partition].chunks, use) &&
           std::ranges::all_of(
               workers_, [&](const Worker& each) { return use(open_chunk(each, partition)); });
  };
}

bool Spill::is_empty(std::size_t partition) const {
  return piles_[partition].chunks.empty() && std::ranges::all_of(workers_, [&](const Worker& each) {
           return open_chunk(each, partition).empty();
         });
}

}  // namespace parproof::detail
