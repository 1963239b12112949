#include "store/disk/layer_file.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "checksum.hpp"

namespace parproof::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

using LayerHeading = std::array<char, 24>;
constexpr LayerHeading layer_heading = {"parproof layer 1\n"};
constexpr std::string_view any_layer_heading = "parproof layer ";

constexpr std::size_t fixed_index_words = 6;
constexpr std::size_t words_per_block_entry = 4;

using Trailer = std::array<Word, 2>;

DiskError damaged(const std::filesystem::path& path) {
  return {path, "is damaged; remove it and the later layers, or use another folder"};
}

}  // namespace

std::optional<LayerIndex> LayerIndex::parse(Keys words) {
  if (words.size() < fixed_index_words) return std::nullopt;
  const Keys rest = words.subspan(fixed_index_words);
  const Word note_count = words[5];
  if (words[3] == 0 || words[3] > UINT32_MAX || words[4] > most_partition_bits ||
      note_count > rest.size() || (rest.size() - note_count) % words_per_block_entry != 0) {
    return std::nullopt;
  }
  LayerIndex index{words[0], words[1], words[2], words[3], static_cast<int>(words[4])};
  index.notes.assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(note_count));
  for (std::size_t word = note_count; word < rest.size(); word += words_per_block_entry) {
    const Block block{rest[word], rest[word + 1], rest[word + 2], rest[word + 3]};
    if (block.partition >> index.partition_bits != 0 || block.words > index.block_words() ||
        block.words % index.key_words != 0) {
      return std::nullopt;
    }
    index.blocks.push_back(block);
  }
  if (!std::ranges::is_sorted(index.blocks, {}, &Block::partition)) return std::nullopt;
  return index;
}

std::vector<Word> LayerIndex::words() const {
  std::vector<Word> words = {fingerprint,          side,        depth, key_words,
                             Word(partition_bits), notes.size()};
  words.insert(words.end(), notes.begin(), notes.end());
  for (const Block& block : blocks) {
    words.insert(words.end(), {block.partition, block.offset, block.words, block.checksum});
  }
  return words;
}

std::size_t LayerIndex::block_words() const {
  return std::max<std::size_t>(1, (std::size_t{1} << 14) / key_words) * key_words;
}

std::uint64_t LayerIndex::key_count() const {
  std::uint64_t total = 0;
  for (const Block& block : blocks) total += block.words;
  return total / key_words;
}

std::span<const LayerIndex::Block> LayerIndex::blocks_of(std::size_t prefix, int bits) const {
  const Word first = (prefix << partition_bits) >> bits;
  const Word last = (((prefix + 1) << partition_bits) - 1) >> bits;
  return {std::ranges::lower_bound(blocks, first, {}, &Block::partition),
          std::ranges::upper_bound(blocks, last, {}, &Block::partition)};
}

LayerFile::LayerFile(std::filesystem::path path) : path_(std::move(path)) {
  const File file(path_, File::Use::read);
  const std::uint64_t size = file.size();
  if (size < sizeof(LayerHeading) + sizeof(Trailer)) throw damaged(path_);
  LayerHeading heading{};
  file.read(0, std::as_writable_bytes(std::span(heading)));
  if (heading != layer_heading) {
    if (!std::string_view(heading.data(), heading.size()).starts_with(any_layer_heading))
      throw damaged(path_);
    throw DiskError(path_, "is damaged, or in the format of a later release");
  }

  Trailer trailer{};
  file.read(size - sizeof(trailer), std::as_writable_bytes(std::span(trailer)));
  const auto [index_words, checksum] = trailer;
  const std::uint64_t body = size - sizeof(heading) - sizeof(trailer);
  if (index_words > body / sizeof(Word)) throw damaged(path_);
  std::vector<Word> words(index_words);
  const std::uint64_t block_bytes = body - (index_words * sizeof(Word));
  file.read(sizeof(heading) + block_bytes, std::as_writable_bytes(std::span(words)));
  std::optional<LayerIndex> index = LayerIndex::parse(words);
  if (checksum_of(std::as_bytes(std::span(words))) != checksum || !index ||
      index->key_count() * index->key_words * sizeof(Word) != block_bytes) {
    throw damaged(path_);
  }
  index_ = std::move(*index);
}

bool LayerFile::read(std::span<const LayerIndex::Block> blocks, std::vector<Word>& buffer,
                     const Use& use) const {
  if (blocks.empty()) return true;
  const File file(path_, File::Use::read);
  for (const LayerIndex::Block& block : blocks) {
    buffer.resize(std::max<std::size_t>(buffer.size(), block.words));
    const std::span<Word> keys(buffer.data(), block.words);
    file.read(block.offset, std::as_writable_bytes(keys));
    if (checksum_of(std::as_bytes(keys)) != block.checksum) throw damaged(path_);
    if (!use(keys)) return false;
  }
  return true;
}

LayerWriter::LayerWriter(std::filesystem::path draft, LayerIndex index)
    : draft_(std::move(draft)),
      file_(draft_, File::Use::create),
      index_(std::move(index)),
      end_(sizeof(LayerHeading)) {}

LayerWriter::~LayerWriter() {
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
}

void LayerWriter::write(std::size_t partition, Keys keys) {
  constexpr std::size_t blocks_between_flushes = 256;
  while (!keys.empty()) {
    const Keys part = keys.first(std::min(keys.size(), index_.block_words()));
    const Word checksum = checksum_of(std::as_bytes(part));
    std::unique_lock lock(mutex_);
    const std::uint64_t offset = std::exchange(end_, end_ + part.size_bytes());
    index_.blocks.push_back({partition, offset, part.size(), checksum});
    const bool flushing = index_.blocks.size() % blocks_between_flushes == 0;
    lock.unlock();
    file_.write(offset, std::as_bytes(part));
    if (flushing) file_.begin_writing_out();
    keys = keys.subspan(part.size());
  }
}

void LayerWriter::finish(const std::filesystem::path& path) {
  std::ranges::stable_sort(index_.blocks, {}, &LayerIndex::Block::partition);
  std::vector<Word> words = index_.words();
  const Trailer trailer = {words.size(), checksum_of(std::as_bytes(std::span(words)))};
  words.insert(words.end(), trailer.begin(), trailer.end());
  file_.write(0, std::as_bytes(std::span(layer_heading)));
  file_.write(end_, std::as_bytes(std::span(words)));
  file_.synchronise();
  std::error_code error;
  std::filesystem::rename(draft_, path, error);
  if (error) throw DiskError(path, "cannot be written: " + error.message());
  File(path.parent_path(), File::Use::folder).synchronise();
}

}  // namespace parproof::detail
