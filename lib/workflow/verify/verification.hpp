#pragma once

#include <functional>

#include "verify/inspector.hpp"

namespace parproof::workflow {

/// One run of `verify`: which share of the levels it checks, and who hears of each inspection.
struct Verification {
  Policy policy{};
  int shard = 1;
  int shards = 1;
  std::function<void(const Outcome&, const Inspection&)> on_level{};
  std::function<void(const PackFile&, const Inspection&)> on_pack{};
  Baseline* baseline = nullptr;

  /// `solve` runs the inputs' levels past an observer. The first shard also checks the packs.
  void run(const Inputs& inputs, PackShelf& shelf, const Options& limits,
           const std::function<void(RunObserver)>& solve) const;
};

}  // namespace parproof::workflow
