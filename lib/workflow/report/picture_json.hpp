#pragma once

#include <map>
#include <vector>

#include "formats/json.hpp"
#include "parproof/picture.hpp"

namespace parproof::workflow {

/// The pictures of one level, for the page's script. They share one list of tiles and of graphs.
class PictureSet {
 public:
  Json frame(const Picture& picture);
  [[nodiscard]] const Json& tiles() const { return tiles_; }
  [[nodiscard]] const Json& graphs() const { return graphs_; }

 private:
  Json tiles_ = Json::array();
  std::map<std::string, std::vector<std::pair<Tile, std::size_t>>>
      known_;  // By label, with their numbers.
  Json graphs_ = Json::array();
  std::vector<std::pair<int, int>> last_edges_;
};

Json briefing_json(const Briefing& briefing, PictureSet& pictures);

}  // namespace parproof::workflow
