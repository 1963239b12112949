#pragma once

#include <string>
#include <vector>

#include "verify/inspector.hpp"

namespace parproof::workflow {

/// A GitHub Actions workflow command that annotates the finding's line. The message repeats the
/// place, since the log shows nothing else.
std::string github_annotation(const Finding& finding);

/// Markdown for the page of a GitHub job: the verdict, and a table with the errors first.
std::string github_summary(std::string_view verdict, std::vector<Finding> findings);

/// A JUnit XML report with one test case for each level or pack.
class JunitReport {
 public:
  /// An undecided level is an `error`, or `skipped` where that is allowed.
  void add(const std::string& name, std::string_view group, double seconds,
           const Inspection& inspection, const Policy& policy);

  [[nodiscard]] std::string text() const;

 private:
  std::string cases_;
  int tests_ = 0;
  int failures_ = 0;
  int errors_ = 0;
  int skipped_ = 0;
  double seconds_ = 0;
};

}  // namespace parproof::workflow
