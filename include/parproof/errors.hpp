#pragma once

#include <stdexcept>
#include <string>

namespace parproof {

/// A file that cannot be read as what it should be. The message names neither file nor line.
class InputError : public std::runtime_error {
 public:
  InputError(int line, const std::string& message) : std::runtime_error(message), line_(line) {}

  /// Counted from 1; 0 when the fault belongs to no line.
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

/// A request that makes no sense, such as an unknown algorithm or one that the puzzle cannot run.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A puzzle or an outside algorithm has broken a promise, such as an ability that it does not have.
/// The message says which. No verdict is given for that level.
class ContractError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// A move that the rules forbid in this position. The message says why.
class IllegalMove : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Text that is not a move in the puzzle's notation at all.
class UnreadableMove : public IllegalMove {
 public:
  using IllegalMove::IllegalMove;
};

}  // namespace parproof
