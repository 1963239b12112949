#pragma once

// What `parproof verify` does. See docs/ci.md.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parproof/adapter.hpp"
#include "parproof/result.hpp"

namespace parproof {

enum class Severity : std::uint8_t { warning, error };

std::string_view name_of(Severity severity);

struct Finding {
  std::string code;
  std::string file;
  /// 0 when it belongs to no line.
  int line = 0;
  std::string message;
  Severity severity = Severity::warning;
};

struct VerifyRequest {
  /// Levels, packs or folders.
  std::vector<std::string> paths;
  /// Patterns of files and folders to leave out.
  std::vector<std::string> excluded{};
  /// An adapter's name, or empty to go by each file's content.
  std::string puzzle{};
  Settings settings{};
  /// Make every warning an error.
  bool strict = false;
  /// The folder of the cache; empty for none.
  std::string cache{};
  /// A file with the output of an earlier `verify --json`, to compare with; empty for none.
  std::string baseline{};
  /// Unusual headings of packs that are CSV or JSON, each as `ROLE=HEADING`.
  std::vector<std::string> columns{};
};

/// One level, or one pack that has findings of its own.
struct Verified {
  std::string name;
  /// None for a pack, and for a level that cannot be read.
  std::optional<Result<std::string>> result{};
  std::vector<Finding> findings{};
  /// The question that a limit left open, if any.
  std::string undecided{};
};

/// The limits hold for each level. Throws `UsageError`.
std::vector<Verified> verify(const VerifyRequest& request, const Options& options = {},
                             const Adapters& adapters = built_in_adapters());

}  // namespace parproof
