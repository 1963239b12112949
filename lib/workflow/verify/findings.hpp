#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json.hpp"
#include "parproof/verify.hpp"

namespace parproof::workflow {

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
