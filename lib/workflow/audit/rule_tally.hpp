#pragma once

#include <map>
#include <string>
#include <vector>

#include "audit/audit.hpp"

namespace parproof::workflow {

/// Which of the rules that a file's levels share are used by the best solutions of any.
class RuleTally {
 public:
  void add(const Audit& audit);

  [[nodiscard]] int levels() const { return levels_; }
  [[nodiscard]] bool has_rules() const { return !rules_.empty(); }

  /// As the edits that switch them off. With `open`, those that no level is known to use, and that
  /// a limit left open in some.
  [[nodiscard]] std::vector<std::string> unused(bool open) const;

  /// Those of them without which some level has a better solution, so that they matter after all.
  [[nodiscard]] std::vector<std::string> barring() const;

 private:
  struct Rule {
    std::string edit;
    bool is_used = false;
    bool is_open = false;
    bool bars_a_way = false;
  };

  std::vector<Rule> rules_;
  std::map<std::string, std::size_t> places_;
  int levels_ = 0;
};

}  // namespace parproof::workflow
