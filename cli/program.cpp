#include "program.hpp"

#include <algorithm>
#include <exception>

#include "input/files.hpp"
#include "outside_rules.hpp"
#include "parser.hpp"
#include "plugin/loader.hpp"
#include "terminal.hpp"

namespace parproof::cli {
namespace {

/// Those that a script may give to every command.
struct UniversalOptions {
  std::vector<std::string> plugins;
  RulesOptions rules;
  std::string unused_value;
  bool unused_flag = false;
};

void declare_universal(Syntax& syntax, UniversalOptions& options) {
  const auto lacks = [&](std::string_view name) {
    return std::ranges::count(syntax.parameters(), name, &Syntax::Parameter::name) == 0;
  };
  for (const char* name :
       {"--threads", "--time-limit", "--node-limit", "--memory-limit", "--cache"}) {
    if (lacks(name)) syntax.option(name, "ANY", "No effect on this command", options.unused_value);
  }
  if (lacks("--no-cache"))
    syntax.flag("--no-cache", "No effect on this command", options.unused_flag);
  syntax.repeated_option("--plugin", "FILE.so", "Load more puzzles, algorithms or heuristics",
                         options.plugins);
  declare_rules(syntax, options.rules);
}

}  // namespace

Environment make_environment() { return {built_in_adapters(), {}, detail::catch_interrupts()}; }

ExitCode run_program(std::vector<Command> commands, std::span<char* const> arguments,
                     Environment& environment) {
  Console& console = environment.console;
  ExitCode code = ExitCode::bad_input;
  try {
    UniversalOptions universal;
    for (Command& each : commands) declare_universal(each.syntax, universal);
    const Command* command = parse_arguments(commands, arguments, console);
    for (const std::string& path : universal.plugins) {
      if (!workflow::load_plugin(path, environment.adapters, environment.extensions))
        console.warn(path,
                     "it was built without optimisation, so it runs several times slower; add -O2, "
                     "or -DCMAKE_BUILD_TYPE=Release");
    }
    if (command != nullptr) adopt_rules(universal.rules, environment);
    const ExitCode outcome = command != nullptr ? command->run(environment) : ExitCode::success;
    console.flush();
    code = outcome;
  } catch (const std::runtime_error& error) {
    console.complain("parproof", error.what());
  } catch (const ContractError& error) {
    console.complain("parproof", error.what());
  } catch (const std::bad_alloc&) {
    console.complain("parproof", "out of memory; give a lower --memory-limit");
    code = ExitCode::limit;
  } catch (const std::exception& error) {
    console.complain("parproof: internal error", error.what());
  }
  return environment.interrupt ? ExitCode::interrupted : code;
}

}  // namespace parproof::cli
