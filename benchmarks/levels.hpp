#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "parproof/adapter.hpp"

namespace parproof::benchmarks {

inline std::unique_ptr<Position> start_of(std::string_view puzzle, std::string text,
                                          const Settings& settings = {}) {
  for (const auto& adapter : built_in_adapters()) {
    if (adapter->info().name != puzzle) continue;
    return adapter->read(Text(std::move(text)), settings).at(0).start();
  }
  throw UsageError("no such puzzle");
}

}  // namespace parproof::benchmarks
