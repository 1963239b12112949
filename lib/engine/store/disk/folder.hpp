#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>

#include "parproof/detail/space.hpp"
#include "store/disk/layer_file.hpp"

namespace parproof::detail {

/// The files of one search, in a folder that no other run can use while this lives. Files whose
/// names end neither in `.layer` nor in `.parproof` are left alone.
class Folder {
 public:
  /// One side's, by depth.
  using Layers = std::map<std::size_t, LayerFile>;

  /// Throws `DiskError` unless it holds no layers or, when resuming, only whole ones that have
  /// this fingerprint. Nothing has then been changed.
  Folder(std::filesystem::path path, Word fingerprint, bool resuming, Context& context);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] Layers& layers(Direction side) { return layers_[static_cast<std::size_t>(side)]; }
  [[nodiscard]] std::filesystem::path path_of(Direction side, std::size_t depth) const;

  /// Writes the layer that `index` describes: `fill` gets its writer.
  const LayerFile& add_layer(LayerIndex index, const std::function<void(LayerWriter&)>& fill);
  void remove_layer(Direction side, std::size_t depth);

  /// Removes all layers, in an order that leaves something to resume from at every moment.
  void clear();

  /// A file with no name, whose space comes back however the process ends.
  [[nodiscard]] std::unique_ptr<File> scratch_file() const;

 private:
  void take_up(const std::filesystem::path& file, Context& context);

  std::filesystem::path path_;
  Word fingerprint_;
  std::optional<File> lock_;
  std::array<Layers, 2> layers_;
};

}  // namespace parproof::detail
