#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json.hpp"

namespace parproof::workflow {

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

Json findings_json(const std::vector<Finding>& findings);

/// Which findings are errors.
struct Policy {
  bool strict = false;
  /// Codes that the user has made errors, and warnings. The latter win.
  std::vector<std::string> errors{};
  std::vector<std::string> allowed{};

  /// Throws `UsageError` for a code that does not exist.
  void check() const;

  [[nodiscard]] Severity severity_of(std::string_view code) const;
  [[nodiscard]] bool allows_undecided() const;
};

}  // namespace parproof::workflow
