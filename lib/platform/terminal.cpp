#include "terminal.hpp"

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

namespace parproof::detail {

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::size_t terminal_width(std::FILE* stream) {
  winsize window{};
  ioctl(fileno(stream), TIOCGWINSZ, &window);
  return window.ws_col;
}

RawTerminal::RawTerminal() {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return;
  restore_ = [usual] { tcsetattr(STDIN_FILENO, TCSANOW, &usual); };
  end_key_ = usual.c_cc[VEOF];
  erase_key_ = usual.c_cc[VERASE];
  termios raw = usual;
  raw.c_lflag &= ~(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

RawTerminal::~RawTerminal() {
  if (restore_) restore_();
}

const std::atomic<bool>& catch_interrupts() {
  static std::atomic<bool> interrupted = false;
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it stays ignored.
  if (struct sigaction old{}; sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return interrupted;
}

}  // namespace parproof::detail
