#include "protocol/pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "input/files.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/errors.hpp"
#include "shell_process.hpp"

namespace parproof::rules {

namespace {

constexpr std::size_t most_reply_bytes = std::size_t{64} << 20;

/// One is worked on while the next waits in the pipe.
constexpr std::size_t calls_a_child = 2;

/// A request is sized to take about this long, so that only a hang runs out of patience.
constexpr std::chrono::milliseconds time_a_request(10);
constexpr std::size_t most_states_a_request = 512;

std::string shortened(std::string_view line) {
  constexpr std::size_t most_bytes = 400;
  if (line.empty()) return "(nothing)";
  return line.size() <= most_bytes ? std::string(line)
                                   : fmt::format("{}...", line.substr(0, most_bytes));
}

}  // namespace

struct Pool::Call {
  std::uint64_t id;
  std::string request;
  std::optional<std::string> reply{};
  Clock::duration taken{};
};

struct Pool::Child {
  explicit Child(const Launch& launch) : process(launch.command, launch.folder) {}

  detail::ShellProcess process;
  std::string unsent;
  std::string unread;
  std::deque<Call*> calls;
  /// When it could begin the first of those.
  Clock::time_point began;
};

/// Requests go to whichever child has the fewest, and replies are taken in the order of requests.
struct Pool::Exchange {
  /// Empty when there are no more.
  std::function<std::string()> next_request;
  std::function<void(Reply&, Clock::duration)> take;
  std::span<const std::unique_ptr<Child>> children;
  detail::Context* context = nullptr;
  std::deque<Call> calls{};
};

Pool::Pool(Launch launch) : launch_(std::move(launch)) {
  const Clock::time_point began = Clock::now();
  grow_to(1);
  starting_ = Clock::now() - began;
}

Pool::~Pool() {
  for (const auto& child : children_) {
    if (child->process.is_ours()) child->process.finish();
  }
}

void Pool::restart() {
  const std::scoped_lock lock(mutex_);
  children_.clear();
}

void Pool::grow_to(std::size_t processes) {
  if (!children_.empty() && !children_[0]->process.is_ours()) children_.clear();
  const std::size_t first = children_.size();
  if (first >= processes) return;
  std::vector<std::unique_ptr<Child>> started;
  while (first + started.size() < processes) started.push_back(std::make_unique<Child>(launch_));
  std::ranges::move(started, std::back_inserter(children_));
  std::size_t left = processes - first;
  run({[&] { return left == 0 ? "" : (--left, hello_request()); },
       [&](Reply& reply, Clock::duration /*taken*/) { greet(reply.greeting()); },
       std::span(children_).subspan(first)});
}

void Pool::greet(const Greeting& greeting) {
  if (!greeting_) {
    identity_ = digest_of_sources(greeting);
    greeting_ = greeting;
  } else if (greeting != *greeting_ ||
             (!identity_.empty() && digest_of_sources(greeting) != identity_)) {
    throw BadReply("have changed since the run began");
  }
}

std::string Pool::digest_of_sources(const Greeting& greeting) const {
  if (greeting.sources.empty()) return {};
  const workflow::Path folder =
      workflow::identity_of(launch_.folder.empty() ? "." : launch_.folder);
  std::string all = fmt::format("{}\n{}", launch_.command, folder.string());
  for (const std::string& source : greeting.sources) {
    try {
      workflow::require_ordinary(folder / source);
      all += '\n' + detail::digest_of(workflow::read_bytes(folder / source, SIZE_MAX));
    } catch (const InputError& error) {
      throw BadReply(
          fmt::format("list the source {}, but {}", quoted_briefly(source), error.what()));
    }
    // The process may be running what the file held before.
    if (std::filesystem::last_write_time(folder / source) >= launched_) return {};
  }
  return detail::digest_of(all);
}

void Pool::ask(std::string request, const std::function<void(Reply&)>& take) {
  const std::scoped_lock lock(mutex_);
  grow_to(1);
  run({[&] { return std::exchange(request, ""); },
       [&](Reply& reply, Clock::duration /*taken*/) { take(reply); },
       std::span(children_).first(1)});
}

void Pool::expand(std::size_t count, const std::function<std::string_view(std::size_t)>& state_at,
                  const Visit& visit, detail::Context* context) {
  const std::scoped_lock lock(mutex_);
  std::size_t threads = context != nullptr ? context->options().threads : 1;
  if (threads == 0) threads = detail::available_cores();
  // More processes are started once the work has cost as much as starting one.
  grow_to(expanding_ < starting_ ? 1 : std::clamp<std::size_t>(count / 4, 1, threads));
  const auto children = std::span(children_).first(std::min(threads, children_.size()));
  std::size_t sent = 0;
  std::size_t visited = 0;
  std::deque<std::size_t> sizes;
  std::vector<std::string_view> states;
  const auto next_request = [&] {
    // They shrink towards the end, so that the processes finish together.
    const std::size_t share =
        std::max<std::size_t>(16, (count - sent) / calls_a_child / children.size());
    const std::size_t end = std::min({count, sent + states_a_request_, sent + share});
    if (sent == end) return std::string();
    sizes.push_back(end - sent);
    for (states.clear(); sent < end; ++sent) states.push_back(state_at(sent));
    return expand_request(states);
  };
  const auto take = [&](Reply& reply, Clock::duration taken) {
    const std::size_t size = sizes.front();
    sizes.pop_front();
    expanding_ += taken;
    if (taken > 2 * time_a_request) states_a_request_ = std::max<std::size_t>(1, size / 2);
    if (taken < time_a_request)
      states_a_request_ = std::clamp(2 * size, states_a_request_, most_states_a_request);
    for (const Edges edges : reply.moves(size, greeting_->offers)) visit(visited++, edges);
  };
  run({next_request, take, children, context});
}

void Pool::run(Exchange exchange) {
  try {
    for (send(exchange); !exchange.calls.empty(); send(exchange)) {
      const Call& call = exchange.calls.front();
      if (!call.reply) {
        wait(exchange);
        continue;
      }
      try {
        reply_.read(*call.reply, call.id);
        exchange.take(reply_, call.taken);
      } catch (const BadReply& bad) {
        fail(bad.what(), call, *call.reply);
      }
      exchange.calls.pop_front();
    }
  } catch (const InputError&) {
    throw;  // That was a proper reply.
  } catch (...) {
    children_.clear();
    throw;
  }
}

void Pool::send(Exchange& exchange) {
  // Replies that wait for a slow one are held in memory.
  while (exchange.calls.size() < 4 * calls_a_child * exchange.children.size()) {
    Child& child = **std::ranges::min_element(exchange.children, {},
                                              [](const auto& each) { return each->calls.size(); });
    const std::string request = child.calls.size() < calls_a_child ? exchange.next_request() : "";
    if (request.empty()) return;
    ++last_id_;
    Call& call = exchange.calls.emplace_back(
        Call{last_id_, fmt::format(R"({{"id":{},{}}})", last_id_, request)});
    if (child.calls.empty()) child.began = Clock::now();
    child.calls.push_back(&call);
    child.process.write_some(child.unsent.append(call.request) += '\n');
  }
}

void Pool::wait(Exchange& exchange) {
  constexpr std::chrono::milliseconds time_a_check(20);
  std::vector<detail::ShellProcess::Watch> watches;
  for (const auto& child : exchange.children)
    watches.push_back({&child->process, !child->unsent.empty(), !child->calls.empty()});
  detail::ShellProcess::wait_for_any(watches, time_a_check);
  for (std::size_t index = 0; index < exchange.children.size(); ++index) {
    Child& child = *exchange.children[index];
    if (watches[index].to_write) child.process.write_some(child.unsent);
    if (watches[index].to_read) receive(child);
  }
  check_limits(exchange);
}

void Pool::receive(Child& child) {
  std::size_t end = child.unread.size();
  const Call& last = *child.calls.back();
  const bool is_open = child.process.read_some(child.unread);
  while ((end = child.unread.find('\n', end)) != std::string::npos) {
    if (child.calls.empty())
      fail("printed more lines than were asked for; print anything else to standard error", last,
           fmt::format("{} and then {}", last.reply->substr(0, 200), child.unread.substr(0, end)));
    Call& call = *child.calls.front();
    child.calls.pop_front();
    call.reply = child.unread.substr(0, end);
    child.unread.erase(0, std::exchange(end, 0) + 1);
    const Clock::time_point now = Clock::now();
    call.taken = now - std::exchange(child.began, now);
    slowest_reply_ = std::max(slowest_reply_, call.taken);
  }
  if (child.calls.empty()) return;
  if (!is_open) fail(child.process.finish(), *child.calls.front(), child.unread);
  if (child.unread.size() > most_reply_bytes)
    fail("printed 64 MiB without ending the line", *child.calls.front(), child.unread);
}

void Pool::check_limits(const Exchange& exchange) {
  const bool out_of_time =
      exchange.context != nullptr && exchange.context->reached() == Limit::time;
  for (const auto& child : exchange.children) {
    if (child->calls.empty()) continue;
    const std::chrono::duration<double> waited = Clock::now() - child->began;
    const bool seems_to_hang =
        waited > std::chrono::milliseconds(500) && waited > 10 * slowest_reply_;
    if (waited > launch_.patience || (out_of_time && seems_to_hang))
      fail(fmt::format("gave no reply in {:.1f} s; end each reply with a newline and flush it, or "
                       "raise --rules-timeout",
                       waited.count()),
           *child->calls.front(), child->unread);
  }
  if (exchange.context != nullptr) exchange.context->check();
  if (launch_.interrupt == nullptr || !*launch_.interrupt) return;
  if (exchange.context != nullptr) throw detail::Stopped(Limit::interrupt);
  // A stopped search still has its solution checked, which rules that work do at once.
  if (Clock::now() - exchange.children[0]->began > std::chrono::milliseconds(200))
    throw ContractError("interrupted while waiting for the rules");
}

void Pool::fail(std::string_view fault, const Call& call, std::string_view reply) const {
  throw ContractError(fmt::format("the rules {}; command: {}; request: {}; reply: {}", fault,
                                  launch_.command, shortened(call.request), shortened(reply)));
}

}  // namespace parproof::rules
