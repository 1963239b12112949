#pragma once

#include <functional>
#include <string>

#include "input/files.hpp"

namespace parproof::detail {
class Analysis;
class MemoryBudget;
}  // namespace parproof::detail

namespace parproof::workflow {

/// A best move, and what is left to do, for each state that can be solved and is not. A name that
/// ends in `.json` gets a list of objects, and any other CSV with the same fields.
class HintsFile {
 public:
  /// Throws `OutputError`, as the others do.
  HintsFile(const Path& path, bool names_levels, bool has_costs);

  /// The level to which the next hints belong.
  void begin_level(std::string name) { level_ = std::move(name); }

  /// `check` is called for each hint, and may throw to leave the level out.
  void add(const detail::Analysis& analysis, detail::MemoryBudget& memory,
           const std::function<void()>& check);

  /// Until this, and if no level was added whole, an older file stays as it was.
  void finish();

 private:
  [[nodiscard]] std::string row(const std::string& state, const std::string& move, int left) const;

  OutputFile file_;
  bool is_json_;
  bool names_levels_;
  std::string left_name_;
  std::string level_;
  bool has_rows_ = false;
  bool has_level_ = false;
};

}  // namespace parproof::workflow
