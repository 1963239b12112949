#pragma once

#include <memory>

#include "parproof/adapter.hpp"
#include "protocol/pool.hpp"

namespace parproof::rules {

/// The puzzle that a pool's processes play. It recognises no file, so it must be chosen.
class OutsideAdapter final : public Adapter {
 public:
  explicit OutsideAdapter(Launch launch);

  [[nodiscard]] const AdapterInfo& info() const override { return info_; }
  [[nodiscard]] Recognition recognise(const Text& /*head*/) const override {
    return Recognition::no;
  }
  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override;
  /// Throws `UsageError`: only the author has levels.
  [[nodiscard]] std::string sample_level(Random& random) const override;
  /// The position after a few random moves.
  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override;
  [[nodiscard]] std::vector<LevelEdit> edits(const Text& text, const Level& level,
                                             const Settings& settings) const override;

  [[nodiscard]] Pool& pool() const { return *pool_; }
  [[nodiscard]] std::vector<LevelEntry> entries_in(const Text& text,
                                                   const Settings& settings) const;

 private:
  std::shared_ptr<Pool> pool_;
  std::vector<std::string> extensions_;
  std::string summary_;
  AdapterInfo info_;
};

}  // namespace parproof::rules
