#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <functional>

namespace parproof::detail {

bool is_terminal(std::FILE* stream);

/// In characters; 0 when it is not known.
std::size_t terminal_width(std::FILE* stream);

/// While it lives, a terminal on standard input gives each key at once, and shows none.
class RawTerminal {
 public:
  RawTerminal();
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;
  ~RawTerminal();

  [[nodiscard]] bool is_terminal() const { return restore_ != nullptr; }
  [[nodiscard]] bool ends_input(unsigned char key) const { return key == end_key_; }
  [[nodiscard]] bool erases(unsigned char key) const { return key == erase_key_; }

 private:
  std::function<void()> restore_;
  int end_key_ = -1;
  int erase_key_ = -1;
};

/// From now on Ctrl-C, a request to end and a hang-up set the flag that this returns. A closed pipe
/// or a full quota only fails a write.
const std::atomic<bool>& catch_interrupts();

}  // namespace parproof::detail
