#pragma once

#include <cstddef>
#include <functional>

namespace parproof::detail {

/// The cores that this process may use.
unsigned available_cores();

/// Calls `task(worker, index)` for each index below `count`, handed out in order to up to
/// `threads` workers, of which the caller is number 0. When a task returns false or throws, no
/// more are begun; the first exception is rethrown. Returns whether all returned true.
bool parallel_for(unsigned threads, std::size_t count,
                  const std::function<bool(unsigned worker, std::size_t index)>& task);

}  // namespace parproof::detail
