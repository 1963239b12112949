#include "search/sweep.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "search/key_forest.hpp"

namespace parproof::detail {
namespace {

/// One thread's part of a sweep.
class alignas(64) Sweeper {
 public:
  Sweeper(const Side& side, const Sweep& sweep, Quotient& quotient, Context& context,
          unsigned worker)
      : direction_(side.direction()),
        sweep_(sweep),
        quotient_(quotient),
        context_(context),
        worker_(worker),
        width_(quotient.space().key_words()) {}

  /// Returns the path to the state that ended the sweep, or nothing.
  std::vector<Key> walk(Keys keys) {
    if (sweep_.moves == 0) {
      context_.check();
      std::vector<Word> copy(keys.begin(), keys.end());
      if (sweep_.reflected) quotient_.reflect(worker_, copy);
      const auto found = sweep_.visit(worker_, copy);
      return found ? std::vector<Key>{key_at(keys, *found, width_)} : std::vector<Key>{};
    }
    if (sweep_.moves == 1) return walk_last_move(keys);
    return walk_further(keys, sweep_.moves);
  }

 private:
  /// The first few keys, as many as the node limit allows.
  Keys take(Keys& keys) {
    constexpr std::size_t most = 128;
    std::size_t count = std::min(most, keys.size() / width_);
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
        quotient_.space().expand(direction_, parents, batch_);
        quotient_.reflect(worker_, batch_.writable_keys());
      } else {
        quotient_.expand(worker_, direction_, parents, batch_);
      }
      if (sweep_.counted) context_.count_generated(batch_.keys().size() / width_);
      const auto found = sweep_.visit(worker_, batch_.keys());
      if (!found) continue;
      Key child = key_at(batch_.keys(), *found, width_);
      if (sweep_.reflected) quotient_.unreflect(worker_, child);
      return {key_at(parents, batch_.parent_at(*found * width_), width_), child};
    }
    return {};
  }

  /// Keeps a small breadth-first search below some keys, which drops the sequences of moves that
  /// undo or repeat one another. That loses no shortest solution: a state that it drops has been
  /// met no later from the same layer. Where it would grow large, it is split.
  std::vector<Key> walk_further(Keys roots, std::size_t moves) {
    constexpr std::size_t most_roots = 1024;
    KeyForest forest(quotient_.space(), context_);
    forest.add_roots(roots);
    std::size_t first = 0;
    for (; moves > 1 && forest.size() - first <= most_roots; --moves) {
      const Keys newest = forest.keys(first, forest.size());
      const std::vector<Word> layer(newest.begin(), newest.end());
      for (Keys rest = layer; !rest.empty();) {
        const Keys parents = take(rest);
        quotient_.expand(worker_, direction_, parents, batch_);
        if (sweep_.counted) context_.count_generated(batch_.keys().size() / width_);
        forest.add(batch_.keys(),
                   [&](std::size_t index) { return first + batch_.parent_at(index * width_); });
        first += parents.size() / width_;
      }
    }
    for (; first < forest.size(); first += most_roots) {
      const Keys part = forest.keys(first, std::min(forest.size(), first + most_roots));
      std::vector<Key> path = moves == 1 ? walk_last_move(part) : walk_further(part, moves);
      if (path.empty()) continue;
      Trail back;
      forest.find(path.front(), [&](std::size_t /*index*/, std::uint32_t number) {
        forest.append_way_back(number, back);
      });
      for (std::size_t index = 0; index < back.size() / width_; ++index)
        path.insert(path.begin(), key_at(back, index, width_));
      return path;
    }
    return {};
  }

  Direction direction_;
  const Sweep& sweep_;
  Quotient& quotient_;
  Context& context_;
  unsigned worker_;
  std::size_t width_;
  Batch batch_;
};

}  // namespace

std::optional<std::vector<Key>> run_sweep(const Side& side, const Sweep& sweep, Quotient& quotient,
                                          Context& context) {
  std::deque<Sweeper> sweepers;
  for (unsigned worker = 0; worker < context.threads(); ++worker) {
    sweepers.emplace_back(side, sweep, quotient, context, worker);
  }
  std::mutex mutex;
  Trail found;
  side.store().scan(side.depth(), [&](unsigned worker, Keys keys) {
    std::vector<Key> path = sweepers[worker].walk(keys);
    if (path.empty()) return true;
    const std::scoped_lock lock(mutex);
    found.clear();
    for (const Key& key : path) found.insert(found.end(), key.begin(), key.end());
    return false;
  });
  found = side.store().agree(std::move(found));
  if (found.empty()) return std::nullopt;
  const std::size_t width = quotient.space().key_words();
  std::vector<Key> path(found.size() / width);
  for (std::size_t index = 0; index < path.size(); ++index)
    path[index] = key_at(found, index, width);
  return path;
}

}  // namespace parproof::detail
