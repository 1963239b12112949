#include "store/disk/folder.hpp"

#include <fmt/format.h>

#include <set>
#include <thread>

namespace parproof::detail {
namespace {

constexpr std::string_view lock_name = "lock.parproof";
constexpr std::string_view draft_name = "draft.parproof";
constexpr std::string_view scratch_name = "scratch.parproof";

void remove_file(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::remove(path, error);
  if (error) throw DiskError(path, "cannot be removed: " + error.message());
}

std::set<std::filesystem::path> layer_files_in(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".layer") files.insert(entry->path());
  }
  if (error) throw DiskError(folder, "cannot be read: " + error.message());
  return files;
}

}  // namespace

Folder::Folder(std::filesystem::path path, Word fingerprint, bool resuming, Context& context)
    : path_(std::move(path)), fingerprint_(fingerprint) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  // Processes that start together race to make the folders above their own.
  if (error && !std::filesystem::is_directory(path_))
    throw DiskError(path_, "cannot be made a folder: " + error.message());
  // A run that has just been killed keeps its lock while the system clears its memory away.
  for (int tries = 1; !lock_.emplace(path_ / lock_name, File::Use::lock).try_lock(); ++tries) {
    if (tries == 20) throw DiskError(path_, "is in use by another run; give each its own folder");
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  try {
    for (const std::filesystem::path& file : layer_files_in(path_)) {
      if (!resuming) {
        throw DiskError(file,
                        "is from an unfinished search; add --resume to go on with it, or use "
                        "another folder");
      }
      take_up(file, context);
    }
    remove_file(path_ / draft_name);
    remove_file(path_ / scratch_name);
  } catch (...) {
    std::filesystem::remove(path_ / lock_name, error);
    throw;
  }
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove(path_ / lock_name, ignored);
}

void Folder::take_up(const std::filesystem::path& file, Context& context) {
  LayerFile layer(file);
  const LayerIndex& index = layer.index();
  if (index.fingerprint != fingerprint_) {
    throw DiskError(file,
                    "belongs to another level, or to other options; repeat the command that wrote "
                    "it, or use another folder");
  }
  const Direction side = index.side == 0 ? Direction::forward : Direction::backward;
  const std::size_t depth = index.depth;
  if (file.filename() != path_of(side, depth).filename()) {
    throw DiskError(file, "was written as " + path_of(side, depth).filename().string());
  }
  std::vector<Word> buffer;
  layer.read(index.blocks, buffer, [&](Keys /*keys*/) {
    context.check();
    return true;
  });
  layers(side).emplace(depth, std::move(layer));
}

std::filesystem::path Folder::path_of(Direction side, std::size_t depth) const {
  return path_ /
         fmt::format("{}-{:04}.layer", side == Direction::forward ? "forward" : "backward", depth);
}

const LayerFile& Folder::add_layer(LayerIndex index,
                                   const std::function<void(LayerWriter&)>& fill) {
  const auto side = static_cast<Direction>(index.side);
  const std::size_t depth = index.depth;
  index.fingerprint = fingerprint_;
  LayerWriter writer(path_ / draft_name, std::move(index));
  fill(writer);
  writer.finish(path_of(side, depth));
  LayerFile& layer = layers(side).emplace(depth, path_of(side, depth)).first->second;
  layer.drop_notes();
  return layer;
}

void Folder::remove_layer(Direction side, std::size_t depth) {
  remove_file(path_of(side, depth));
  layers(side).erase(depth);
}

void Folder::clear() {
  for (const Direction side : {Direction::forward, Direction::backward}) {
    const Layers& left = layers(side);
    // A search can go on from its first layers. One that has forgotten them has ended with an empty
    // layer, which holds its result.
    const bool oldest_first = !left.contains(0);
    while (!left.empty())
      remove_layer(side, oldest_first ? left.begin()->first : left.rbegin()->first);
  }
}

std::unique_ptr<File> Folder::scratch_file() const {
  auto file = std::make_unique<File>(path_ / scratch_name, File::Use::create);
  remove_file(path_ / scratch_name);
  return file;
}

}  // namespace parproof::detail
