#include "store/disk/disk_store.hpp"

#include <algorithm>
#include <array>

#include "parproof/detail/parallel.hpp"
#include "store/disk/duplicate_detector.hpp"
#include "store/key_filter.hpp"

namespace parproof::detail {
namespace {

/// Delayed duplicate detection. New keys are only piled up. Each partition of them is then sifted
/// against the same range of hashes in the earlier layers, so no file is read at random.
///
/// A meeting works alike: keys that pass a filter of the newest layer are piled up, and sifted
/// against that layer at the end.
class DiskStore final : public LayerStore {
 public:
  DiskStore(Folder& folder, Direction side, std::size_t key_words, bool checks_all_layers,
            Context& context)
      : folder_(folder),
        side_(side),
        layers_(folder.layers(side)),
        width_{key_words},
        checks_all_layers_(checks_all_layers),
        context_(context),
        filter_(context.memory()),
        bookkeeping_(context.memory()),
        workers_(context.threads()) {}

  Checkpoint resume() override {
    if (layers_.empty()) return {};
    const LayerIndex& index = newest().index();
    Checkpoint checkpoint{std::vector<std::uint64_t>(index.depth + 1), index.notes};
    for (auto& [depth, layer] : layers_) {
      size_ += checkpoint.sizes[depth] = charge(layer);
      layer.drop_notes();
    }
    return checkpoint;
  }

  void begin_layer(std::uint64_t expected) override {
    const std::uint64_t held = layers_.empty() ? 0 : newest().index().key_count();
    // Sifting a small pile would cost more time than its room is worth.
    const std::uint64_t most_keys =
        std::max(2 * (expected + held), std::uint64_t{context_.memory().limit()} / 2);
    fresh_.emplace(
        folder_, width_.words(), expected + held, most_keys,
        [this](unsigned worker, std::size_t partition, const auto& keys, const auto& keep) {
          sift_fresh(worker, partition, keys, keep);
        },
        context_);
    sieve_bytes_ = context_.memory().available() / 2 / context_.threads();
  }

  void add(unsigned worker, Keys keys) override { fresh_->add(worker, keys); }

  std::uint64_t finish_layer(std::span<const Word> notes) override {
    const LayerIndex index{.side = static_cast<Word>(side_),
                           .depth = layers_.empty() ? 0 : newest().index().depth + 1,
                           .key_words = width_.words(),
                           .partition_bits = fresh_->partition_bits(),
                           .notes = {notes.begin(), notes.end()}};
    const std::uint64_t count = charge(folder_.add_layer(index, [&](LayerWriter& writer) {
      drain(fresh_, [&](unsigned worker, std::size_t partition, const Spill::Source& keys) {
        sift_fresh(worker, partition, keys, [&](Keys kept) { writer.write(partition, kept); });
      });
    }));
    size_ += count;
    return count;
  }

  void scan(std::size_t depth, const Visit& visit) const override {
    const LayerFile& layer = layer_at(depth);
    const std::span blocks = layer.index().blocks;
    // The visitor may add keys, and dropping duplicates uses the workers' own buffers.
    std::vector<Worker> readers(context_.threads());
    parallel_for(threads_for(layer.index().key_count(), context_), blocks.size(),
                 [&](unsigned worker, std::size_t block) {
                   return layer.read(
                       blocks.subspan(block, 1), readers[worker].buffer,
                       [&](Keys run) { return visit_run(run, width_.words(), worker, visit); });
                 });
  }

  void forget(std::size_t depth) override {
    while (!checks_all_layers_ && layers_.begin()->first <= depth)
      folder_.remove_layer(side_, layers_.begin()->first);
  }

  [[nodiscard]] std::optional<std::size_t> find(std::size_t depth, Keys keys) const override {
    const LayerFile& layer = layer_at(depth);
    const int bits = layer.index().partition_bits;
    std::vector<Word> buffer;
    for (std::size_t word = 0; word < keys.size(); word += width_.words()) {
      const auto lacks_key = [&](Keys run) {
        for (std::size_t place = 0; place < run.size(); place += width_.words()) {
          if (width_.equal(&run[place], &keys[word])) return false;
        }
        return true;
      };
      const std::size_t partition = top_bits(width_.hash(&keys[word]), bits);
      if (!layer.read(layer.index().blocks_of(partition, bits), buffer, lacks_key))
        return word / width_.words();
    }
    return std::nullopt;
  }

  void prepare_to_meet() override {
    const LayerIndex& index = newest().index();
    const std::size_t partitions = std::size_t{1} << index.partition_bits;
    filter_.reset(index.key_count(), partitions);
    parallel_for(context_.threads(), partitions, [&](unsigned worker, std::size_t partition) {
      const auto blocks = index.blocks_of(partition, index.partition_bits);
      return newest().read(blocks, workers_[worker].buffer, [&](Keys run) {
        context_.check();
        with_width(width_.words(), [&](auto width) {
          for (std::size_t word = 0; word < run.size(); word += width.words())
            filter_.add(width.hash(&run[word]));
        });
        return true;
      });
    });
    // A filter that memory has kept small passes most keys.
    suspects_.emplace(folder_, width_.words(), index.key_count() / 8, UINT64_MAX, nullptr,
                      context_);
  }

  std::optional<std::size_t> meet(unsigned worker, Keys keys) override {
    std::vector<Word>& passed = workers_[worker].passed;
    passed.clear();
    with_width(width_.words(), [&](auto width) {
      std::ignore = filter_.find_passing(width, keys, [&](const Word* key, std::uint64_t /*hash*/) {
        passed.insert(passed.end(), key, key + width.words());
        return false;
      });
    });
    suspects_->add(worker, passed);
    return std::nullopt;
  }

  /// The least of all that meet, so that the answer does not depend on the threads.
  Key finish_meeting() override {
    filter_.release();
    sieve_bytes_ = context_.memory().available() / 2 / context_.threads();
    const int bits = suspects_->partition_bits();
    std::mutex mutex;
    Key least;
    const auto keep_least = [&](Keys met) {
      const std::scoped_lock lock(mutex);
      for (; !met.empty(); met = met.subspan(width_.words())) {
        const Keys key = met.first(width_.words());
        if (least.empty() || std::ranges::lexicographical_compare(key, least))
          least.assign(key.begin(), key.end());
      }
    };
    drain(suspects_, [&](unsigned worker, std::size_t partition, const Spill::Source& keys) {
      detector(worker).sift(keys, known(worker, 1, partition, bits),
                            DuplicateDetector::Wanted::present, keep_least);
    });
    return least;
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] bool delays_duplicates() const override { return true; }
  [[nodiscard]] bool checks_all_layers() const override { return checks_all_layers_; }

 private:
  struct alignas(64) Worker {
    std::vector<Word> buffer;
    std::vector<Word> passed;
    std::unique_ptr<DuplicateDetector> detector;
  };

  [[nodiscard]] const LayerFile& newest() const { return layers_.rbegin()->second; }

  [[nodiscard]] const LayerFile& layer_at(std::size_t depth) const { return layers_.at(depth); }

  /// Pays for a layer's index, and returns its size.
  std::uint64_t charge(const LayerFile& layer) {
    bookkeeping_.add(sizeof(layer) + (layer.index().blocks.capacity() * sizeof(LayerIndex::Block)));
    return layer.index().key_count();
  }

  DuplicateDetector& detector(unsigned worker) {
    std::unique_ptr<DuplicateDetector>& own = workers_[worker].detector;
    if (!own) own = DuplicateDetector::make(width_.words(), sieve_bytes_, context_);
    return *own;
  }

  /// A range of hashes in so many of the newest layers.
  Spill::Source known(unsigned worker, std::size_t count, std::size_t partition, int bits) {
    return [=, this](const Spill::Use& use) {
      std::size_t left = count;
      for (auto each = layers_.rbegin(); each != layers_.rend() && left-- > 0; ++each) {
        context_.check();
        const LayerFile& layer = each->second;
        layer.read(layer.index().blocks_of(partition, bits), workers_[worker].buffer, use);
      }
      return true;
    };
  }

  void sift_fresh(unsigned worker, std::size_t partition, const Spill::Source& keys,
                  const Spill::Keep& keep) {
    const std::size_t count = checks_all_layers_ ? layers_.size() : 2;
    detector(worker).sift(keys, known(worker, count, partition, fresh_->partition_bits()),
                          DuplicateDetector::Wanted::absent, keep);
  }

  /// Works through the partitions on all threads, and then frees the spill and the detectors.
  void drain(std::optional<Spill>& spill,
             const std::function<void(unsigned, std::size_t, const Spill::Source&)>& work) {
    parallel_for(context_.threads(), spill->partition_count(),
                 [&](unsigned worker, std::size_t partition) {
                   if (!spill->is_empty(partition))
                     work(worker, partition, spill->source(worker, partition));
                   return true;
                 });
    spill.reset();
    for (Worker& worker : workers_) worker.detector.reset();
  }

  Folder& folder_;
  Direction side_;
  Folder::Layers& layers_;
  Width<> width_;
  bool checks_all_layers_;
  Context& context_;

  std::uint64_t size_ = 0;
  std::optional<Spill> fresh_;
  KeyFilter filter_;
  std::optional<Spill> suspects_;
  std::size_t sieve_bytes_ = 0;
  Reservation bookkeeping_;
  std::vector<Worker> workers_;
};

}  // namespace

std::unique_ptr<LayerStore> make_disk_store(Folder& folder, Direction side, std::size_t key_words,
                                            bool checks_all_layers, Context& context) {
  return std::make_unique<DiskStore>(folder, side, key_words, checks_all_layers, context);
}

}  // namespace parproof::detail
