#include "verify/ci_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "formats/markup.hpp"

namespace parproof::workflow {
namespace {

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char letter : text) {
    encoded += special.find(letter) == std::string_view::npos ? std::string(1, letter)
                                                              : fmt::format("%{:02X}", letter);
  }
  return printable(encoded);
}

/// GitHub finds a file by its path from the root of the checkout, wherever the step runs.
std::string path_in_checkout(const Path& file) {
  const char* root = std::getenv("GITHUB_WORKSPACE");
  std::error_code error;
  const Path inside =
      std::filesystem::absolute(file, error)
          .lexically_normal()
          .lexically_relative(root == nullptr || *root == 0 ? "" : identity_of(root));
  return inside.empty() || *inside.begin() == ".." ? file.lexically_normal() : inside;
}

std::string place_in_checkout(const Finding& finding) {
  return fmt::format("{}:{}", path_in_checkout(finding.file), std::max(finding.line, 1));
}

/// Plain text for one cell of a table, cut short if it is very long.
std::string markdown_text(std::string_view text) {
  constexpr std::size_t most_bytes = 2000;
  std::string escaped;
  for (const char letter : printable(text.substr(0, most_bytes))) {
    if (std::string_view("\\`*_[]<>|&~$").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return text.size() > most_bytes ? escaped + "..." : escaped;
}

}  // namespace

std::string github_annotation(const Finding& finding) {
  const auto property = [](std::string_view text) { return percent_encoded(text, "%\r\n:,"); };
  return fmt::format(
      "::{} file={},line={},title={}::{}", name_of(finding.severity),
      property(path_in_checkout(finding.file)), std::max(finding.line, 1), property(finding.code),
      percent_encoded(fmt::format("{}: {}", place_in_checkout(finding), finding.message), "%\r\n"));
}

std::string github_summary(std::string_view verdict, std::vector<Finding> findings) {
  // GitHub drops a summary of more than 1 MiB.
  constexpr std::size_t most_bytes = std::size_t{256} << 10;
  std::ranges::stable_partition(
      findings, [](const Finding& finding) { return finding.severity == Severity::error; });
  std::string text = fmt::format("\n### parproof verify\n\n{}\n", markdown_text(verdict));
  if (!findings.empty()) text += "\n| Place | Severity | Code | Message |\n|---|---|---|---|\n";
  std::size_t shown = 0;
  for (; shown < findings.size() && text.size() < most_bytes; ++shown) {
    const Finding& finding = findings[shown];
    text += fmt::format("| {} | {} | `{}` | {} |\n", markdown_text(place_in_checkout(finding)),
                        name_of(finding.severity), finding.code, markdown_text(finding.message));
  }
  if (shown < findings.size())
    text += fmt::format("\nThe log has {} more.\n", findings.size() - shown);
  return text;
}

void JunitReport::add(const std::string& name, std::string_view group, double seconds,
                      const Inspection& inspection, const Policy& policy) {
  std::string errors;
  std::string warnings;
  for (const Finding& finding : inspection.findings) {
    (finding.severity == Severity::error ? errors : warnings) +=
        markup_text(fmt::format("{}:{}: {}: {} [{}]", finding.file, finding.line,
                                name_of(finding.severity), finding.message, finding.code)) +
        '\n';
  }
  ++tests_;
  seconds_ += seconds;
  cases_ += fmt::format(R"(    <testcase name="{}" classname="{}" time="{:.3f}">)",
                        markup_text(name), markup_text(group), seconds);
  if (!errors.empty()) {
    const Finding& first =
        *std::ranges::find(inspection.findings, Severity::error, &Finding::severity);
    ++failures_;
    cases_ += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                          markup_text(first.code), markup_text(first.message), errors);
  } else if (!inspection.undecided.empty()) {
    ++(policy.allows_undecided() ? skipped_ : errors_);
    cases_ += fmt::format(R"(<{} message="{}"/>)",
                          policy.allows_undecided() ? "skipped" : R"(error type="unknown")",
                          markup_text(inspection.undecided));
  }
  if (!warnings.empty()) cases_ += fmt::format("<system-out>{}</system-out>", warnings);
  cases_ += "</testcase>\n";
}

std::string JunitReport::text() const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="parproof verify" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     tests_, failures_, errors_, skipped_, seconds_, cases_);
}

}  // namespace parproof::workflow
