#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "input/load.hpp"
#include "parproof/options.hpp"

namespace parproof::workflow {

/// `$XDG_CACHE_HOME/parproof`, else `~/.cache/parproof`; empty when neither variable is set.
Path default_cache_folder();

/// Results on disk, one file each. Any number of threads and processes may share the folder.
///
/// A file has four parts: a line with the format's version, a line with a checksum of the rest,
/// a line of JSON with the result and its limits, and then the whole question. A file that differs
/// in any of these is no answer, and is replaced.
class ResultCache {
 public:
  /// With an empty path it keeps nothing.
  explicit ResultCache(const Path& folder);

  /// All that an answer depends on, but for the limits. The moves `after` have led to `start`.
  [[nodiscard]] std::string question(const LoadedLevel& loaded, const Position& start,
                                     std::span<const std::string> after,
                                     const Options& options) const;

  /// A proof, or bounds from limits that were at least as wide. A solution has been replayed.
  [[nodiscard]] std::optional<Result<std::string>> find(const std::string& question,
                                                        const Position& start,
                                                        const Options& options) const;

  void keep(const std::string& question, const Options& options, const Result<std::string>& result);

  /// Why results could not be kept; empty if they all were.
  [[nodiscard]] std::string trouble() const;

 private:
  [[nodiscard]] Path file_for(const std::string& question) const;

  Path folder_;

  mutable std::mutex mutex_;
  std::string trouble_;
};

}  // namespace parproof::workflow
