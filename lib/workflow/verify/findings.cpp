#include "verify/findings.hpp"

#include <algorithm>
#include <array>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

std::string_view parproof::name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

namespace parproof::workflow {
namespace {

constexpr auto error_codes = std::to_array<std::string_view>(
    {"invalid", "unsolvable", "par-unreachable", "thresholds-out-of-order", "missing-thresholds",
     "missing-level", "can-trap"});

constexpr auto warning_codes = std::to_array<std::string_view>(
    {"par-beatable", "par-unconfirmed", "bad-note", "surplus-cells", "unpaired-bond",
     "game-misreads", "unlisted-level", "duplicate-level", "unsure-cell", "untidy-source",
     "ambiguous", "idle-rule", "optimum-changed", "solution-broken"});

constexpr std::string_view undecided = "unknown";

bool has_code(const auto& codes, std::string_view code) {
  return std::ranges::any_of(codes, [&](std::string_view each) { return same_word(each, code); });
}

}  // namespace

Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.add(Json::object({{"code", finding.code},
                           {"severity", name_of(finding.severity)},
                           {"file", finding.file},
                           {"line", finding.line},
                           {"message", finding.message}}));
  }
  return list;
}

void Policy::check() const {
  std::vector<std::string_view> codes(error_codes.begin(), error_codes.end());
  codes.insert(codes.end(), warning_codes.begin(), warning_codes.end());
  for (const auto* given : {&errors, &allowed}) {
    for (const std::string& code : *given) {
      if (!has_code(codes, code)) throw UsageError(unknown_word("finding", code, codes));
    }
    codes.push_back(undecided);  // It can only be allowed.
  }
}

Severity Policy::severity_of(std::string_view code) const {
  if (has_code(allowed, code)) return Severity::warning;
  return strict || has_code(errors, code) || has_code(error_codes, code) ? Severity::error
                                                                         : Severity::warning;
}

bool Policy::allows_undecided() const { return has_code(allowed, undecided); }

}  // namespace parproof::workflow
