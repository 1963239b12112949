#include "store/cluster/cluster_store.hpp"

#include <algorithm>
#include <numeric>

namespace parproof::detail {
namespace {

class ClusterStore final : public LayerStore {
 public:
  ClusterStore(std::unique_ptr<LayerStore> own, std::size_t key_words, AllToAll& exchange)
      : own_(std::move(own)),
        key_words_(key_words),
        exchange_(exchange),
        cluster_(exchange.cluster()),
        adding_(
            exchange.open_channel([this](unsigned worker, Keys keys) { own_->add(worker, keys); })),
        meeting_(
            exchange.open_channel([this](unsigned worker, Keys keys) { look(worker, keys); })) {}

  Checkpoint resume() override {
    Checkpoint checkpoint = own_->resume();
    sum(checkpoint.sizes);
    size_ = std::accumulate(checkpoint.sizes.begin(), checkpoint.sizes.end(), std::uint64_t{0});
    return checkpoint;
  }

  void begin_layer(std::uint64_t expected) override {
    own_->begin_layer((expected / cluster_.size()) + 1);
  }

  void add(unsigned worker, Keys keys) override { exchange_.send(worker, adding_, keys); }

  std::uint64_t finish_layer(std::span<const Word> notes) override {
    exchange_.drain();
    std::uint64_t count = own_->finish_layer(notes);
    sum({&count, 1});
    size_ += count;
    return count;
  }

  void scan(std::size_t layer, const Visit& visit) const override {
    own_->scan(layer, [&](unsigned worker, Keys keys) {
      if (!visit(worker, keys)) exchange_.call_off();
      return !exchange_.is_called_off();
    });
    exchange_.drain();
  }

  void forget(std::size_t layer) override { own_->forget(layer); }

  [[nodiscard]] std::optional<std::size_t> find(std::size_t layer, Keys keys) const override {
    const Word own = own_->find(layer, keys).value_or(SIZE_MAX);
    const Word first = std::ranges::min(cluster_.tell_all({&own, 1}).words);
    return first == SIZE_MAX ? std::nullopt : std::optional(first);
  }

  void prepare_to_meet() override { own_->prepare_to_meet(); }

  std::optional<std::size_t> meet(unsigned worker, Keys keys) override {
    exchange_.send(worker, meeting_, keys);
    return std::nullopt;
  }

  Key finish_meeting() override {
    Key late = own_->finish_meeting();
    return agree(late.empty() ? std::exchange(met_, {}) : std::move(late));
  }

  [[nodiscard]] std::vector<Word> agree(std::vector<Word> found) const override {
    const Messages all = cluster_.tell_all(found);
    for (unsigned rank = 0; rank < cluster_.size(); ++rank) {
      if (const Keys first = all.content(rank); !first.empty()) return {first.begin(), first.end()};
    }
    return {};
  }

  void sum(std::span<std::uint64_t> counts) const override {
    const Messages all = cluster_.tell_all(counts);
    std::ranges::fill(counts, 0);
    for (unsigned rank = 0; rank < cluster_.size(); ++rank)
      std::ranges::transform(counts, all.content(rank), counts.begin(), std::plus{});
  }

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] bool delays_duplicates() const override { return own_->delays_duplicates(); }
  [[nodiscard]] bool checks_all_layers() const override { return own_->checks_all_layers(); }

 private:
  void look(unsigned worker, Keys keys) {
    const std::optional<std::size_t> found = own_->meet(worker, keys);
    if (!found) return;
    const Keys key = keys.subspan(*found * key_words_, key_words_);
    const std::scoped_lock lock(mutex_);
    met_.assign(key.begin(), key.end());
    exchange_.call_off();
  }

  std::unique_ptr<LayerStore> own_;
  std::size_t key_words_;
  AllToAll& exchange_;
  Cluster& cluster_;
  std::size_t adding_;
  std::size_t meeting_;
  std::uint64_t size_ = 0;
  std::mutex mutex_;
  Key met_;
};

}  // namespace

std::unique_ptr<LayerStore> make_cluster_store(std::unique_ptr<LayerStore> own,
                                               std::size_t key_words, AllToAll& exchange) {
  return std::make_unique<ClusterStore>(std::move(own), key_words, exchange);
}

}  // namespace parproof::detail
