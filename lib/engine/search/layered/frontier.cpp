#include "search/layered/frontier.hpp"

#include <bit>
#include <climits>
#include <mutex>
#include <stdexcept>

#include "parproof/errors.hpp"

namespace parproof::detail {

Frontier::Frontier(Direction direction, Keys ends, std::unique_ptr<LayerStore> store,
                   CanonicalForm& canonical, Context& context)
    : direction_(direction),
      store_(std::move(store)),
      canonical_(canonical),
      context_(context),
      sizes_(store_->resume().sizes) {
  if (!sizes_.empty()) return;
  store_->begin_layer(ends.size() / canonical.space().key_words());
  store_->add(0, ends);
  finish_layer();
}

double Frontier::growth() const {
  if (sizes_.size() < 2) return 4;
  return static_cast<double>(sizes_.back()) / static_cast<double>(sizes_[depth() - 1]);
}

std::vector<Key> Frontier::path_to_end(const Key& newest) const {
  std::vector<Key> path = {newest};
  for (std::size_t layer = depth(); layer-- > 0;) path.push_back(parent_of(layer, path.back()));
  return path;
}

Key Frontier::parent_of(std::size_t layer, const Key& child) const {
  if (const std::optional<Key> parent = look_up_parent(layer, child)) return *parent;
  // A move seldom changes much of a key, and comparing keys costs far less than expanding them.
  for (int nearest = 0; const int farthest : {4, 12, 36, INT_MAX - 1}) {
    Key parent = scan_for_parent(layer, child, std::exchange(nearest, farthest + 1), farthest);
    if (!parent.empty()) return parent;
  }
  throw ContractError("a stored state has no parent, so one of the puzzle's abilities is false");
}

std::optional<Key> Frontier::look_up_parent(std::size_t layer, const Key& child) const {
  const Abilities abilities = canonical_.space().abilities();
  if (!abilities.has(Ability::reversible) && !abilities.has(Ability::undoable)) return {};
  EdgeBatch batch;
  canonical_.expand(0, opposite(direction_), child, batch);
  const auto found = store_->find(layer, batch.keys());
  if (!found) return {};
  return key_at(batch.keys(), *found, child.size());
}

Key Frontier::scan_for_parent(std::size_t layer, const Key& child, int nearest,
                              int farthest) const {
  const Width<> width{child.size()};
  std::vector<WorkerBatch> batches(context_.threads());
  std::mutex mutex;
  Key parent;
  store_->scan(layer, [&](unsigned worker, Keys all) {
    context_.check();
    std::vector<Word> keys;
    for (; !all.empty(); all = all.subspan(child.size())) {
      int distance = 0;
      for (std::size_t word = 0; word < child.size(); ++word)
        distance += std::popcount(all[word] ^ child[word]);
      if (distance < nearest || distance > farthest) continue;
      const Keys key = all.first(child.size());
      keys.insert(keys.end(), key.begin(), key.end());
    }
    EdgeBatch& batch = batches[worker];
    canonical_.expand(worker, direction_, keys, batch);
    for (std::size_t word = 0; word < batch.keys().size(); word += width.words()) {
      if (!width.equal(&batch.keys()[word], child.data())) continue;
      const std::scoped_lock lock(mutex);
      parent = key_at(keys, batch.parent_at(word), width.words());
      return false;
    }
    return true;
  });
  return store_->agree(std::move(parent));
}

}  // namespace parproof::detail
