#include "input/exclusions.hpp"

#include <algorithm>

#include "input_file.hpp"

namespace parproof::workflow {

Exclusions::Exclusions(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {
  for (std::string& pattern : patterns_) {
    while (pattern.size() > 1 && pattern.ends_with('/')) pattern.pop_back();
    if (pattern.starts_with("./")) pattern.erase(0, 2);
    if (pattern.starts_with("**/")) pattern.erase(0, 3);
  }
}

bool Exclusions::match(const Path& path) const {
  const std::string& text = path.native();
  return std::ranges::any_of(patterns_, [&](const std::string& pattern) {
    std::size_t tail = pattern.find('/') == std::string::npos ? text.rfind('/') + 1 : 0;
    while (
        !detail::matches_glob(pattern.c_str(), text.c_str() + tail, detail::LetterCase::counts)) {
      tail = text.find('/', tail) + 1;
      if (tail == 0) return false;
    }
    return true;
  });
}

bool Exclusions::cover(const Path& file, const Path& root) const {
  for (Path path = file; path.native().size() > root.native().size(); path = path.parent_path()) {
    if (match(path)) return true;
  }
  return false;
}

}  // namespace parproof::workflow
