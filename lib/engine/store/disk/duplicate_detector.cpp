#include "store/disk/duplicate_detector.hpp"

#include "core/key_table.hpp"

namespace parproof::detail {
namespace {

template <class KeyWidth>
class TableSieve final : public DuplicateDetector {
 public:
  TableSieve(KeyWidth width, std::size_t bytes, Context& context)
      : width_(width),
        // The keys with room to grow, four slots and a mark.
        capacity_(std::max<std::size_t>(2 * step, bytes / ((width.words() * 9) + 17))),
        table_(width, context),
        marks_(context.memory()) {}

  void sift(const Spill::Source& candidates, const Spill::Source& known, Wanted wanted,
            const Spill::Keep& keep) override {
    std::vector<Part> parts = {{}};
    while (!parts.empty()) {
      const Part part = parts.back();
      parts.pop_back();
      table_.reset(std::min(capacity_, table_.size() + (table_.size() / 8)));
      if (candidates([&](Keys keys) { return insert(keys, part); })) {
        mark(known);
        pass_on(wanted, keep);
        continue;
      }
      const std::uint64_t next_bit = part.mask + 1;
      if (next_bit == 0) throw Stopped(Limit::memory);
      parts.push_back({part.mask | next_bit, part.bits});
      parts.push_back({part.mask | next_bit, part.bits | next_bit});
    }
  }

 private:
  /// The keys whose hashes end in some bits. Those at the top pick partitions and slots.
  struct Part {
    std::uint64_t mask = 0;
    std::uint64_t bits = 0;
  };

  /// Keys that are handled at a time.
  static constexpr std::size_t step = 512;

  /// False when the table is full.
  bool insert(Keys keys, Part part) {
    if (part.mask != 0)
      keys = select(keys, [&](std::size_t /*index*/, const Word* key) {
        return (width_.hash(key) & part.mask) == part.bits;
      });
    while (!keys.empty() && table_.size() + step <= capacity_) {
      const Keys some = keys.first(std::min(keys.size(), step * width_.words()));
      table_.insert(some);
      keys = keys.subspan(some.size());
    }
    return keys.empty();
  }

  void mark(const Spill::Source& known) {
    marks_.assign_zeros(table_.size());
    if (table_.size() == 0) return;
    known([&](Keys keys) {
      table_.find(keys, [marks = marks_.data()](std::size_t /*index*/, std::uint32_t number) {
        marks[number] = true;
      });
      return true;
    });
  }

  void pass_on(Wanted wanted, const Spill::Keep& keep) {
    const std::size_t stride = std::max<std::size_t>(1, (1 << 16) / width_.words());
    for (std::size_t first = 0; first < table_.size(); first += stride) {
      keep(select(table_.keys(first, std::min(table_.size(), first + stride)),
                  [&](std::size_t index, const Word* /*key*/) {
                    return marks_[first + index] == (wanted == Wanted::present);
                  }));
    }
  }

  /// Without a branch, since the choice cannot be predicted.
  template <class Choose>
  Keys select(Keys keys, const Choose& choose) {
    selected_.resize(std::max(selected_.size(), keys.size()));
    Word* end = selected_.data();
    for (std::size_t index = 0; index < keys.size() / width_.words(); ++index) {
      const Word* key = &keys[index * width_.words()];
      width_.copy(key, end);
      end += choose(index, key) ? width_.words() : 0;
    }
    return {selected_.data(), end};
  }

  KeyWidth width_;
  std::size_t capacity_;
  KeyTable<KeyWidth> table_;
  Buffer<bool> marks_;  // For each key in the table, whether it is known.
  std::vector<Word> selected_;
};

}  // namespace

std::unique_ptr<DuplicateDetector> DuplicateDetector::make(std::size_t key_words, std::size_t bytes,
                                                           Context& context) {
  return with_width(key_words, [&](auto width) -> std::unique_ptr<DuplicateDetector> {
    return std::make_unique<TableSieve<decltype(width)>>(width, bytes, context);
  });
}

}  // namespace parproof::detail
