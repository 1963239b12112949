#pragma once

#include "stage.hpp"

namespace parproof::puzzlescript {

/// Reads from a key where a name is, among some cells. Of an aggregate it sees the last object
/// only.
class Locator {
 public:
  Locator() = default;

  Locator(const Stage& stage, const Meaning& name, const CellSet& cells) {
    const bool is_aggregate = name.kind == Meaning::Kind::aggregate;
    for (const int object : is_aggregate ? Objects{name.members.back()} : name.members) {
      (stage.reach.may_have(object) & cells).each([&](int cell) {
        const bool varies = stage.reach.may_lack(object).has(cell);
        probes_.push_back(varies ? stage.keys.probe(object, cell)
                                 : KeyFormat::Probe{cell, 0, 0, 0});
      });
    }
    // A property may list an object twice.
    const auto identity = [](const KeyFormat::Probe& probe) {
      return std::tuple(probe.cell, probe.word, probe.value);
    };
    std::ranges::sort(probes_, {}, identity);
    probes_.erase(std::ranges::unique(probes_, {}, identity).begin(), probes_.end());
  }

  /// Calls `visit(cell)` for each object of the name.
  void each(const Word* key, const auto& visit) const {
    for (const KeyFormat::Probe& probe : probes_) {
      if (probe.finds(key)) visit(probe.cell);
    }
  }

  [[nodiscard]] int count(const Word* key) const {
    int count = 0;
    for (const KeyFormat::Probe& probe : probes_) count += static_cast<int>(probe.finds(key));
    return count;
  }

 private:
  std::vector<KeyFormat::Probe> probes_;
};

}  // namespace parproof::puzzlescript
