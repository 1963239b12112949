#include "parproof/detail/context.hpp"

#include <algorithm>
#include <limits>

#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

std::size_t memory_limit_of(const Options& options, const MemoryBudget* shared) {
  if (options.memory_limit) return *options.memory_limit;
  return shared != nullptr ? shared->limit() : default_memory_limit();
}

}  // namespace

Context::Context(Options options, MemoryBudget* shared, Cluster* cluster)
    : options_(std::move(options)),
      threads_(options_.threads != 0 ? options_.threads : available_cores()),
      memory_(memory_limit_of(options_, shared), shared),
      cluster_(cluster),
      deadline_(options_.time_limit ? options_.time_limit->count()
                                    : std::numeric_limits<double>::max()),
      node_limit_(options_.node_limit.value_or(UINT64_MAX)) {}

double Context::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

Limit Context::reached() const {
  if (options_.interrupt != nullptr && *options_.interrupt) return Limit::interrupt;
  if (elapsed() >= deadline_) return Limit::time;
  return expanded_ >= node_limit_ ? Limit::nodes : Limit::none;
}

void Context::check() {
  if (options_.interrupt != nullptr && *options_.interrupt) throw Stopped(Limit::interrupt);
  const double now = elapsed();
  if (now >= deadline_) throw Stopped(Limit::time);
  if (!options_.on_progress || now < next_report_) return;
  const std::unique_lock lock(reporting_, std::try_to_lock);
  if (!lock.owns_lock()) return;
  next_report_ = now + 0.1;
  options_.on_progress({depth_, lower_bound_, statistics()});
}

std::size_t Context::claim(std::size_t wanted) {
  check();
  std::uint64_t expanded = expanded_;
  std::uint64_t granted = 0;
  do {
    if (expanded >= node_limit_) throw Stopped(Limit::nodes);
    granted = std::min<std::uint64_t>(wanted, node_limit_ - expanded);
  } while (!expanded_.compare_exchange_weak(expanded, expanded + granted));
  return granted;
}

void Context::note_stored(std::uint64_t states) {
  std::uint64_t most = stored_;
  while (most < states && !stored_.compare_exchange_weak(most, states)) {
  }
}

Statistics Context::statistics() const {
  return {expanded_, generated_, stored_, elapsed(), memory_.peak(), setup_seconds_};
}

std::size_t next_stride(std::size_t stride, std::chrono::steady_clock::duration taken,
                        std::size_t most) {
  if (taken < std::chrono::milliseconds(1)) return std::min(2 * stride, most);
  return taken < std::chrono::milliseconds(8) ? stride : std::max<std::size_t>(1, stride / 8);
}

Context::Slice::Slice(Context& context, double share, std::uint64_t nodes)
    : context_(context), deadline_(context.deadline_), node_limit_(context.node_limit_) {
  const double now = context.elapsed();
  if (now < deadline_) context.deadline_ = now + ((deadline_ - now) * share);
  const std::uint64_t used = context.expanded_;
  std::uint64_t left = node_limit_ - std::min(node_limit_, used);
  if (share < 1 && node_limit_ != UINT64_MAX)
    left = static_cast<std::uint64_t>(static_cast<double>(left) * share);
  context.node_limit_ = used + std::min(left, nodes);
}

Context::Slice::~Slice() {
  context_.deadline_ = deadline_;
  context_.node_limit_ = node_limit_;
}

}  // namespace parproof::detail
