#pragma once

#include <memory>

#include "store/disk/spill.hpp"

namespace parproof::detail {

/// Compares two streams of keys within a fixed amount of memory. For one thread.
class DuplicateDetector {
 public:
  enum class Wanted : std::uint8_t { absent, present };

  static std::unique_ptr<DuplicateDetector> make(std::size_t key_words, std::size_t bytes,
                                                 Context& context);

  virtual ~DuplicateDetector() = default;

  /// Passes on, once each, the candidates that are absent from the known keys or present there.
  /// Where the candidates do not fit, both streams are read again for each part of them.
  virtual void sift(const Spill::Source& candidates, const Spill::Source& known, Wanted wanted,
                    const Spill::Keep& keep) = 0;
};

}  // namespace parproof::detail
