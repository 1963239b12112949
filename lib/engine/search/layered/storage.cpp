#include "search/layered/storage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checksum.hpp"
#include "parproof/errors.hpp"
#include "store/cluster/cluster_store.hpp"
#include "store/disk/disk_store.hpp"

namespace parproof::detail {
namespace {

/// Stands for a search. Besides its description it takes in the keys along a short walk, so it
/// also changes with the rules, the packing, the choice of a class's key and the hash.
Word fingerprint_of(CanonicalForm& canonical, std::string_view description) {
  constexpr std::size_t walk = 32;
  const Space& space = canonical.space();
  const Width<> width{space.key_words()};
  std::vector<Word> seen = space.start();
  if (space.abilities().has(Ability::reversible)) {
    const std::vector<Word> goals = space.goals();
    seen.insert(seen.end(), goals.begin(), goals.end());
  }
  Key key = space.start();
  EdgeBatch batch;
  for (Word step = 0; step < walk; ++step) {
    canonical.expand(0, Direction::forward, key, batch);
    // The order in which a puzzle lists its moves makes no difference.
    Word sum = 0;
    Word least = UINT64_MAX;
    for (Keys rest = batch.keys(); !rest.empty(); rest = rest.subspan(width.words())) {
      const Word hash = width.hash(rest.data());
      sum += hash;
      if (std::rotl(hash, static_cast<int>(step)) >= least) continue;
      least = std::rotl(hash, static_cast<int>(step));
      width.copy(rest.data(), key.data());
    }
    seen.push_back(sum);
  }
  return checksum_of(std::as_bytes(std::span(seen)),
                     checksum_of(std::as_bytes(std::span(description))));
}

}  // namespace

Storage::Storage(CanonicalForm& canonical, const Plan& plan, Context& context)
    : space_(canonical.space()),
      plan_(plan),
      context_(context),
      pool_(space_.key_words(), context.memory()) {
  const Disk& disk = context.options().disk;
  Cluster* const cluster = context.cluster();
  if (!plan.may_spread || (disk.folder.empty() && cluster == nullptr)) return;
  if (!space_.abilities().has(Ability::packed))
    throw UsageError("only a puzzle with packed states can be searched on disk or on a cluster");

  const Word fingerprint = fingerprint_of(
      canonical,
      fmt::format("{} {} {} {}\n{}", plan.purpose, canonical.merges(), canonical.reflects(),
                  cluster != nullptr ? cluster->size() : 0, disk.identity));
  std::filesystem::path folder = disk.folder;
  if (cluster != nullptr) {
    const Messages all = cluster->tell_all({&fingerprint, 1});
    for (unsigned rank = 1; rank < cluster->size(); ++rank) {
      if (all.words[rank] != all.words.front())
        throw std::runtime_error(fmt::format("rank {} has another level or other options", rank));
    }
    exchange_.emplace(*cluster, space_.key_words(), context);
    folder /= fmt::format("rank-{}", cluster->rank());
  }
  if (disk.folder.empty()) return;
  folder_.emplace(folder, fingerprint + (cluster != nullptr ? cluster->rank() : 0), disk.resume,
                  context);
}

std::unique_ptr<LayerStore> Storage::open(Direction frontier) {
  if (!exchange_) return open_own(frontier);
  return make_cluster_store(open_own(frontier), space_.key_words(), *exchange_);
}

std::unique_ptr<LayerStore> Storage::open_own(Direction frontier) {
  const bool undoable = space_.abilities().has(Ability::undoable);
  if (folder_) {
    // An end has no way back, so it may come again at any depth.
    const bool checks_all_layers = !undoable || plan_.has_ends;
    settle_layers(frontier, checks_all_layers);
    return make_disk_store(*folder_, frontier, space_.key_words(), checks_all_layers, context_);
  }
  return undoable ? make_sorted_store(space_.key_words(), pool_, context_)
                  : make_table_store(space_.key_words(), context_);
}

/// Leaves the layers that all ranks have finished, and checks that none that is needed is missing.
void Storage::settle_layers(Direction frontier, bool checks_all_layers) {
  const Folder::Layers& layers = folder_->layers(frontier);
  const auto require = [&](std::size_t count) {
    for (std::size_t depth = count; depth-- > 0;) {
      if (!layers.contains(depth))
        throw DiskError(folder_->path_of(frontier, depth),
                        "is missing; remove the later layers, or use another folder");
      const bool is_last_needed =
          depth + 2 == count || (!exchange_ && layers.at(depth).index().blocks.empty());
      if (plan_.forgets && !checks_all_layers && is_last_needed) return;
    }
  };
  Word count = layers.empty() ? 0 : layers.rbegin()->first + 1;
  if (exchange_) {
    const Messages all = exchange_->cluster().tell_all({&count, 1});
    const auto [least, most] = std::ranges::minmax(all.words);
    // A rank can be caught one layer ahead of another, but no more.
    if (most > least + 1) {
      throw DiskError(context_.options().disk.folder,
                      "the layers of some rank are missing; use another folder");
    }
    count = least;
  }
  require(count);
  while (!layers.empty() && layers.rbegin()->first >= count)
    folder_->remove_layer(frontier, layers.rbegin()->first);
}

void Storage::discard() {
  if (!folder_) return;
  // No rank may lose its files while another could still fail.
  if (exchange_) exchange_->cluster().tell_all({});
  folder_->clear();
}

}  // namespace parproof::detail
