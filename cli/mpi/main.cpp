#include <fmt/format.h>

#include <cstring>
#include <set>

#include "commands/commands.hpp"
#include "mpi/mpi_network.hpp"
#include "program.hpp"

namespace parproof::cli {
namespace {

/// Tells rank 0 what the others would have complained of, and gives all one exit code: that of
/// rank 0, which has printed the answer, unless some rank was interrupted.
ExitCode conclude(detail::Network& network, ExitCode own, Console& console) {
  const std::string complaint = console.last_complaint();
  std::vector<Word> words((complaint.size() / sizeof(Word)) + 1);
  std::memcpy(words.data(), complaint.c_str(), complaint.size() + 1);
  const detail::Messages all = network.tell_all(words, static_cast<Word>(own));

  auto code = static_cast<ExitCode>(all.messages.front().label);
  std::set<std::string_view> said = {"", complaint};
  for (unsigned rank = 1; rank < network.size(); ++rank) {
    const std::string_view text = reinterpret_cast<const char*>(all.content(rank).data());
    if (said.insert(text).second) console.complain(fmt::format("rank {}", rank), text);
    if (static_cast<ExitCode>(all.messages[rank].label) == ExitCode::interrupted)
      code = ExitCode::interrupted;
  }
  // mpirun ends the job when the first rank exits with a failure, so none may before this is said.
  network.tell_all({});
  return code;
}

}  // namespace
}  // namespace parproof::cli

int main(int count, char** arguments) {
  using namespace parproof::cli;
  MpiNetwork network(count, arguments);
  parproof::detail::Cluster cluster(network);
  Environment environment = make_environment();
  environment.cluster = &cluster;
  environment.neighbours = network.neighbours();
  if (network.rank() != 0) environment.console.mute();

  const ExitCode code =
      run_program({solve_command(), explore_command()}, std::span(arguments, count), environment);
  cluster.finish(code == ExitCode::limit ? parproof::Limit::memory : parproof::Limit::none);
  return static_cast<int>(conclude(network, code, environment.console));
}
