#pragma once

#include "output/console.hpp"

namespace parproof::cli {

/// Prints an exploration from its JSON, and its listed solutions as they come, so that they need
/// not be kept.
class ExplorationPrinter {
 public:
  ExplorationPrinter(Console& console, bool json) : console_(console), json_(json) {}

  [[nodiscard]] bool has_begun() const { return has_begun_; }

  /// With the figures that are known before the solutions.
  void begin(const workflow::Json& figures);
  void add(const std::vector<std::string>& moves);
  void finish(const workflow::Json& figures);

 private:
  void print_stop(const workflow::Json& figures);

  Console& console_;
  bool json_;
  bool has_begun_ = false;
  bool has_listed_ = false;
  bool has_told_stop_ = false;
};

}  // namespace parproof::cli
