#pragma once

#include <string>
#include <vector>

#include "input/files.hpp"

namespace parproof::workflow {

/// The patterns of `--exclude`. One without a slash matches a name, and one with a slash any tail
/// of a path.
class Exclusions {
 public:
  explicit Exclusions(std::vector<std::string> patterns = {});

  [[nodiscard]] bool match(const Path& path) const;

  /// Whether the file matches, or a folder between it and `root`.
  [[nodiscard]] bool cover(const Path& file, const Path& root) const;

 private:
  std::vector<std::string> patterns_;
};

}  // namespace parproof::workflow
