#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace parproof::tests {

struct FuzzTarget {
  std::string_view name;
  /// Any exception that it lets out is a finding.
  std::function<void(std::string_view bytes)> run;
  /// Valid inputs to start from, besides the example levels.
  std::vector<std::string> seeds;
};

/// Screenshots: as files, and as painted pixels, which a decoder's checksums cannot turn away.
FuzzTarget picture_target();

/// The values of every command's options, entries of the cache, and indexes of layers on disk.
FuzzTarget options_target();

/// What outside rules send back.
FuzzTarget reply_target();

}  // namespace parproof::tests
