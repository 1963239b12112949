#pragma once

#include <sys/types.h>

#include <chrono>
#include <span>
#include <string>

namespace parproof::detail {

/// A shell command with pipes to its input and output. It gets a process group of its own, all of
/// which ends with this object, or with our process however that ends.
class ShellProcess {
 public:
  /// An empty folder is the current one. Throws `std::system_error`.
  ShellProcess(const std::string& command, const std::string& folder);
  ShellProcess(const ShellProcess&) = delete;
  ShellProcess& operator=(const ShellProcess&) = delete;
  ~ShellProcess();

  /// Says what is wanted of a process, and after `wait_for_any`, which of that it is ready for.
  struct Watch {
    const ShellProcess* process;
    bool to_write;
    bool to_read;
  };

  static void wait_for_any(std::span<Watch> watches, std::chrono::milliseconds longest);

  /// Neither this nor `read_some` blocks.
  /// Writes what fits of `bytes`, and removes that. All is dropped if nobody reads any more.
  void write_some(std::string& bytes) const;

  /// Appends what has arrived. Returns false at the end of the output.
  bool read_some(std::string& bytes) const;

  /// Closes the input, gives the command a moment to end, and says how it did.
  std::string finish();

  /// False in a copy of our process that `fork` has made.
  [[nodiscard]] bool is_ours() const;

 private:
  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    void close();
  };

  static void open_pipe(Descriptor& reading, Descriptor& writing);

  Descriptor input_;
  Descriptor output_;
  Descriptor lifeline_;  // The guard ends the group when this closes.
  pid_t owner_;
  pid_t guard_ = 0;
  pid_t command_ = 0;
};

}  // namespace parproof::detail
