#include "search/layered/sweep.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "core/state_registry.hpp"

namespace parproof::detail {
namespace {

/// One thread's part of a sweep.
class alignas(64) Sweeper {
 public:
  Sweeper(const Frontier& frontier, const Sweep& sweep, CanonicalForm& canonical, Context& context,
          unsigned worker)
      : direction_(frontier.direction()),
        sweep_(sweep),
        canonical_(canonical),
        context_(context),
        worker_(worker),
        width_(canonical.space().key_words()) {
    batch_.wanted.deadlocks = !sweep.skips_deadlocks;
  }

  /// Returns the path to the state that ended the sweep, or nothing.
  std::vector<Key> walk(Keys keys) {
    if (sweep_.moves == 0) {
      context_.check();
      std::vector<Word> copy(keys.begin(), keys.end());
      if (sweep_.reflected) canonical_.reflect(worker_, copy);
      const auto found = sweep_.visit(worker_, copy);
      return found ? std::vector<Key>{key_at(keys, *found, width_)} : std::vector<Key>{};
    }
    if (sweep_.moves == 1) return walk_last_move(keys);
    return walk_further(keys, sweep_.moves);
  }

 private:
  /// The first few keys, as many as the node limit allows.
  Keys take(Keys& keys) {
    std::size_t count = std::min(keys_a_batch(128, width_), keys.size() / width_);
    if (sweep_.counted) {
      count = context_.claim(count);
    } else {
      context_.check();
    }
    const Keys taken = keys.first(count * width_);
    keys = keys.subspan(taken.size());
    return taken;
  }

  std::vector<Key> walk_last_move(Keys keys) {
    while (!keys.empty()) {
      const Keys parents = take(keys);
      if (sweep_.reflected) {
        canonical_.space().expand(direction_, parents, batch_);
        canonical_.reflect(worker_, batch_.writable_keys());
      } else {
        canonical_.expand(worker_, direction_, parents, batch_);
      }
      if (sweep_.counted) context_.count_generated(batch_.keys().size() / width_);
      const auto found = sweep_.visit(worker_, batch_.keys());
      if (!found) continue;
      Key child = key_at(batch_.keys(), *found, width_);
      if (sweep_.reflected) canonical_.unreflect(worker_, child);
      return {key_at(parents, batch_.parent_at(*found * width_), width_), child};
    }
    return {};
  }

  /// Keeps a small breadth-first search below some keys, which drops the sequences of moves that
  /// undo or repeat one another. That loses no shortest solution: a state that it drops has been
  /// met no later from the same layer. Where it would grow large, it is split. It has a loop of its
  /// own because it expands classes, and may leave its work uncounted.
  std::vector<Key> walk_further(Keys roots, std::size_t moves) {
    constexpr std::size_t most_roots = 1024;
    StateRegistry registry(canonical_.space(), context_);
    registry.add_roots(roots);
    std::size_t first = 0;
    for (; moves > 1 && registry.size() - first <= most_roots; --moves) {
      const Keys newest = registry.keys(first, registry.size());
      const std::vector<Word> layer(newest.begin(), newest.end());
      for (Keys rest = layer; !rest.empty();) {
        const Keys parents = take(rest);
        canonical_.expand(worker_, direction_, parents, batch_);
        if (sweep_.counted) context_.count_generated(batch_.keys().size() / width_);
        registry.add_children(first, batch_);
        first += parents.size() / width_;
      }
    }
    for (; first < registry.size(); first += most_roots) {
      const Keys part = registry.keys(first, std::min(registry.size(), first + most_roots));
      std::vector<Key> path = moves == 1 ? walk_last_move(part) : walk_further(part, moves);
      if (path.empty()) continue;
      KeyPath back;
      registry.find(path.front(), [&](std::size_t /*index*/, std::uint32_t number) {
        registry.append_way_back(number, back);
      });
      for (std::size_t index = 0; index < back.size() / width_; ++index)
        path.insert(path.begin(), key_at(back, index, width_));
      return path;
    }
    return {};
  }

  Direction direction_;
  const Sweep& sweep_;
  CanonicalForm& canonical_;
  Context& context_;
  unsigned worker_;
  std::size_t width_;
  EdgeBatch batch_;
};

}  // namespace

std::optional<std::vector<Key>> run_sweep(const Frontier& frontier, const Sweep& sweep,
                                          CanonicalForm& canonical, Context& context) {
  std::deque<Sweeper> sweepers;
  for (unsigned worker = 0; worker < context.threads(); ++worker) {
    sweepers.emplace_back(frontier, sweep, canonical, context, worker);
  }
  std::mutex mutex;
  KeyPath found;
  frontier.store().scan(frontier.depth(), [&](unsigned worker, Keys keys) {
    std::vector<Key> path = sweepers[worker].walk(keys);
    if (path.empty()) return true;
    const std::scoped_lock lock(mutex);
    found.clear();
    for (const Key& key : path) found.insert(found.end(), key.begin(), key.end());
    return false;
  });
  found = frontier.store().agree(std::move(found));
  if (found.empty()) return std::nullopt;
  const std::size_t width = canonical.space().key_words();
  std::vector<Key> path(found.size() / width);
  for (std::size_t index = 0; index < path.size(); ++index)
    path[index] = key_at(found, index, width);
  return path;
}

}  // namespace parproof::detail
