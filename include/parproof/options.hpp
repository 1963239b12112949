#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace parproof {

struct Extensions;

struct Statistics {
  std::uint64_t expanded = 0;   ///< Times that a state's successors were made.
  std::uint64_t generated = 0;  ///< Successors made, duplicates included.
  std::uint64_t stored = 0;     ///< The most distinct states held at one time.
  double seconds = 0;
  std::size_t peak_bytes = 0;  ///< The most memory held by this search's tables.
  double setup_seconds = 0;    ///< The part of `seconds` that went to preparing a heuristic.
  std::map<std::string, std::uint64_t> counters{};  ///< An outside algorithm's own.
  /// Of A* and IDA*: the start, and the successors but for each state's parent.
  std::optional<std::uint64_t> generated_onward{};
  std::optional<int> start_bound{};  ///< The heuristic's value for the start.
};

/// A running search, as it stands.
struct Progress {
  int depth = 0;
  int lower_bound = 0;
  Statistics statistics;
};

/// What ended a search early.
enum class Limit : std::uint8_t { none, time, nodes, memory, interrupt };

/// What `auto` may use besides plain search. None of them changes an optimum.
struct Techniques {
  /// Store one state for each class of symmetric ones, and let one frontier serve as both.
  bool symmetry = true;
  /// Decide and construct by group theory.
  bool groups = true;
  /// Take a solution in a level's notes as an upper bound.
  bool notes = true;
  /// Where permutations fall into two classes, bound the moves of each by a table, and add the two.
  bool splits = true;
};

/// Makes breadth-first searches keep their layers in files. See docs/large-searches.md.
struct Disk {
  /// Empty for memory. A file that cannot be used or written throws `std::runtime_error`.
  std::string folder{};
  /// Go on from the layers that an earlier run left there.
  bool resume = false;
  /// Any text that differs between levels. Files that were written under another are refused.
  std::string identity{};
};

struct Options {
  /// A name and its parameters, as in `idastar:table=64M`. See docs/algorithms.md.
  std::string algorithm = "auto";
  /// Stop at the first solution, however long.
  bool any = false;
  /// 0 means all cores.
  unsigned threads = 0;
  std::optional<std::chrono::duration<double>> time_limit{};
  /// States expanded.
  std::optional<std::uint64_t> node_limit{};
  /// Bytes. The default is most of what the machine or container has free.
  std::optional<std::size_t> memory_limit{};
  std::uint64_t seed = 0;
  /// How many first moves to rank in `Result::top`. With 0 there is no list, but for an estimate.
  std::size_t top = 0;
  /// The games behind each figure of an estimate. 0 means a few thousand.
  std::uint64_t samples = 0;
  Techniques techniques{};
  /// Above 1 it asks for weighted A*, whose solution is at most this many times the optimum.
  double weight = 1;
  /// Outside algorithms and heuristics (<parproof/search.hpp>), and the name of one of the latter.
  const Extensions* extensions = nullptr;
  std::string heuristic{};
  /// Where tables that are costly to build may be kept between runs; empty for nowhere.
  std::string table_folder{};
  Disk disk{};
  /// Set the flag, from any thread or a signal handler, to stop the search.
  const std::atomic<bool>* interrupt = nullptr;
  /// Called about ten times a second, from any of the search's threads but from one at a time.
  std::function<void(const Progress&)> on_progress{};
  /// Prove the verdict again by plain search, within what is left of the limits. A disagreement
  /// throws `std::logic_error`.
  bool cross_check = false;
};

}  // namespace parproof
