#include "program.hpp"

#include <algorithm>
#include <exception>

#include "cache/trimming.hpp"
#include "common_options.hpp"
#include "input/files.hpp"
#include "outside_rules.hpp"
#include "parproof/detail/quantities.hpp"
#include "parser.hpp"
#include "plugin/loader.hpp"
#include "terminal.hpp"

namespace parproof::cli {
namespace {

/// Those that a script may give to every command.
struct UniversalOptions {
  std::vector<std::string> plugins;
  RulesOptions rules;
  std::string cache;
  bool no_cache = false;
  std::optional<std::size_t> cache_limit;
  std::string unused_value;
  bool unused_flag = false;
};

void declare_universal(Syntax& syntax, UniversalOptions& options) {
  const auto lacks = [&](std::string_view name) {
    return std::ranges::count(syntax.parameters(), name, &Syntax::Parameter::name) == 0;
  };
  const bool has_cache = !lacks("--cache");
  syntax.overhear("--cache", [&](const std::string& folder) { options.cache = folder; });
  syntax.overhear("--no-cache", [&](const std::string& /*text*/) { options.no_cache = true; });
  if (has_cache) {
    const Syntax::Section section(syntax, Syntax::Topic::cache);
    syntax.option(
        "--cache-limit", "SIZE",
        "Afterwards, drop what was used least recently until it is this small",
        [&](const std::string& text) { options.cache_limit = detail::parse_bytes(text); });
  }

  const Syntax::Section idle(syntax, Syntax::Topic::idle);
  for (const char* name : {"--threads", "--time-limit", "--node-limit", "--memory-limit", "--cache",
                           "--cache-limit"}) {
    if (lacks(name)) syntax.option(name, "ANY", "", options.unused_value);
  }
  if (lacks("--no-cache")) syntax.flag("--no-cache", "", options.unused_flag);

  const Syntax::Section extensions(syntax, Syntax::Topic::extensions);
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
    environment.commands = commands;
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
    if (universal.cache_limit && !environment.interrupt && environment.cluster == nullptr)
      workflow::trim_cache(cache_folder(universal.cache, universal.no_cache),
                           *universal.cache_limit);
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
