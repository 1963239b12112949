#pragma once

#include <string>
#include <vector>

#include "parproof/adapter.hpp"

namespace parproof::puzzlescript {

/// What is odd about a source. PuzzleScript plays a game in spite of any warnings and a few errors.
class Diagnostics {
 public:
  void warn(int line, std::string message);

  /// Throws `InputError` at the error that is one too many.
  void error(int line, std::string message);

  /// An error after which PuzzleScript's play follows no rule that we could copy.
  void guess(int line, const std::string& message);

  /// In the order of their lines.
  [[nodiscard]] std::vector<Remark> remarks() const;

  /// About the first guess; empty if there was none.
  [[nodiscard]] const std::string& caveat() const { return caveat_; }

 private:
  std::vector<Remark> remarks_;
  std::vector<Remark> errors_;
  std::string caveat_;
};

/// Throws `InputError` for a word that only a fork of the language knows.
[[noreturn]] void refuse_fork_word(int line, std::string_view word);

}  // namespace parproof::puzzlescript
