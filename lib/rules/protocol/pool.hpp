#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <mutex>

#include "parproof/detail/context.hpp"
#include "protocol/messages.hpp"

namespace parproof::rules {

struct Launch {
  std::string command;
  /// Where it runs; empty for the current folder.
  std::string folder{};
  /// How long one reply may take.
  std::chrono::duration<double> patience = std::chrono::seconds(20);
  const std::atomic<bool>* interrupt = nullptr;
};

/// The processes that run a game's rules. Whatever they do wrong becomes a `ContractError` that
/// quotes the request and the reply; they are then ended, and start again when next needed. Calls
/// from several threads take turns.
class Pool {
 public:
  using Visit = std::function<void(std::size_t index, Edges edges)>;

  explicit Pool(Launch launch);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] const Greeting& greeting() const { return *greeting_; }

  /// Stands for the rules' code; empty unless we can know when that changes.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  void ask(std::string request, const std::function<void(Reply&)>& take);

  /// Visits each state's edges in order; `visit` may throw `BadReply`. With a search's context, it
  /// uses a process for each thread, and keeps to the limits.
  void expand(std::size_t count, const std::function<std::string_view(std::size_t)>& state_at,
              const Visit& visit, detail::Context* context = nullptr);

  /// What follows is answered by new processes.
  void restart();

 private:
  using Clock = std::chrono::steady_clock;
  struct Child;
  struct Call;
  struct Exchange;

  void grow_to(std::size_t processes);
  void greet(const Greeting& greeting);
  void run(Exchange exchange);
  void send(Exchange& exchange);
  void wait(Exchange& exchange);
  void receive(Child& child);
  void check_limits(const Exchange& exchange);
  [[nodiscard]] std::string digest_of_sources(const Greeting& greeting) const;
  [[noreturn]] void fail(std::string_view fault, const Call& call, std::string_view reply) const;

  Launch launch_;
  std::filesystem::file_time_type launched_ = std::filesystem::file_time_type::clock::now();
  std::mutex mutex_;
  std::vector<std::unique_ptr<Child>> children_;
  std::optional<Greeting> greeting_;
  std::string identity_;
  Reply reply_;
  std::uint64_t last_id_ = 0;
  std::size_t states_a_request_ = 1;
  Clock::duration slowest_reply_{};
  /// What starting a process took, and what expanding has taken in all.
  Clock::duration starting_{};
  Clock::duration expanding_{};
};

}  // namespace parproof::rules
