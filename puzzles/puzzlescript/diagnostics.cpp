#include "diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::puzzlescript {
namespace {

constexpr std::size_t most_errors = 5;
constexpr std::size_t most_warnings = 200;

/// Returns whether it is new.
bool add_remark(std::vector<Remark>& remarks, int line, std::string message) {
  const auto is_same = [&](const Remark& old) {
    return old.line == line && old.message == message;
  };
  if (std::ranges::any_of(remarks, is_same)) return false;
  remarks.push_back({"untidy-source", line, std::move(message)});
  return true;
}

}  // namespace

void Diagnostics::warn(int line, std::string message) {
  if (remarks_.size() > most_warnings) return;
  if (remarks_.size() == most_warnings) message = "there are more warnings, which are not listed";
  add_remark(remarks_, line, std::move(message));
}

void Diagnostics::error(int line, std::string message) {
  if (!add_remark(errors_, line, std::move(message)) || errors_.size() <= most_errors) return;
  throw InputError(
      errors_.front().line,
      fmt::format("{}. PuzzleScript plays no game with more than {} errors, and the "
                  "next is on line {}: {}",
                  errors_[0].message, most_errors, errors_[1].line, errors_[1].message));
}

void Diagnostics::guess(int line, const std::string& message) {
  if (caveat_.empty()) caveat_ = fmt::format("the error on line {} leaves play undefined", line);
  error(line, message);
}

std::vector<Remark> Diagnostics::remarks() const {
  std::vector<Remark> all = errors_;
  all.insert(all.end(), remarks_.begin(), remarks_.end());
  std::ranges::stable_sort(all, {}, &Remark::line);
  return all;
}

void refuse_fork_word(int line, std::string_view word) {
  throw InputError(line, fmt::format("{} belongs to a fork of PuzzleScript (Plus or Next) and "
                                     "changes play; only the original language is read",
                                     in_quotes(word)));
}

}  // namespace parproof::puzzlescript
