#pragma once

#include <map>
#include <vector>

#include "formats/json.hpp"
#include "parproof/picture.hpp"

namespace parproof::workflow {

/// The pictures of one level, for the page's script. They share one list of tiles.
class PictureSet {
 public:
  Json frame(const Picture& picture);
  [[nodiscard]] const Json& tiles() const { return tiles_; }

 private:
  Json tiles_ = Json::array();
  std::map<std::string, std::vector<std::pair<Tile, std::size_t>>>
      known_;  // By label, with their numbers.
};

}  // namespace parproof::workflow
