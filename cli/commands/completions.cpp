#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "commands/commands.hpp"
#include "solving/algorithm_table.hpp"

namespace parproof::cli {
namespace {

using Parameter = Syntax::Parameter;

constexpr std::array<std::string_view, 2> shell_names = {"bash", "zsh"};

struct CompletionsOptions {
  std::string shell;
};

void declare_completions(Syntax& syntax, CompletionsOptions& options) {
  syntax.argument("SHELL", "bash or zsh", options.shell);
  syntax.idle({"--rules", "--allow-rules", "--rules-timeout"});
}

bool is_listed_option(const Parameter& parameter) {
  return parameter.name.starts_with("--") && parameter.topic != Syntax::Topic::idle;
}

bool takes_path(const Parameter& parameter) {
  return parameter.value_name.starts_with("FILE") || parameter.value_name == "DIR";
}

/// The values that an option is known to take, with spaces between them.
std::string values_of(const Parameter& parameter, const Environment& environment) {
  std::set<std::string_view> values;
  if (parameter.name == "--format") values = {"github", "text"};
  if (parameter.name == "--algorithm") {
    for (const std::string_view name : workflow::algorithm_names()) values.insert(name);
    for (const auto& algorithm : environment.extensions.algorithms) values.insert(algorithm.name);
  }
  if (parameter.name == "--heuristic") {
    for (const auto& heuristic : environment.extensions.heuristics) values.insert(heuristic.name);
  }
  for (const auto& adapter : environment.adapters) {
    if (parameter.name == "--puzzle") values.insert(adapter->info().name);
    if (parameter.name != "--heuristic") continue;
    for (const Choice& choice : adapter->info().heuristics) values.insert(choice.name);
  }
  return fmt::format("{}", fmt::join(values, " "));
}

std::string bash_script(const Environment& environment) {
  std::vector<std::string_view> names;
  std::string values;
  std::string options;
  for (const Command& command : environment.commands) {
    names.push_back(command.name);
    std::string listed = "--help";
    for (const Parameter& parameter : command.syntax.parameters()) {
      if (!is_listed_option(parameter)) continue;
      listed += ' ' + parameter.name;
      if (const std::string words = values_of(parameter, environment); !words.empty())
        values += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, parameter.name, words);
    }
    options += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, listed);
  }
  return fmt::format(R"sh(# Completions for bash, written by: parproof completions bash
_parproof() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} command=${{COMP_WORDS[1]}} words=
  ((COMP_CWORD > 1)) || command=
  case $command:${{COMP_WORDS[COMP_CWORD - 1]}}:$typed in
    :*) words='--help --version {}' ;;
{}{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _parproof parproof
)sh",
                     fmt::join(names, " "), values, options);
}

/// For use between single quotes, in a description of zsh's.
std::string zsh_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("[]:\\").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return escaped;
}

std::string zsh_option(const Parameter& parameter, const Environment& environment) {
  const std::string help = zsh_text(parameter.help);
  if (parameter.kind == Syntax::Kind::flag) return fmt::format("{}[{}]", parameter.name, help);
  std::string action = takes_path(parameter) ? "_files" : " ";
  if (const std::string words = values_of(parameter, environment); !words.empty())
    action = fmt::format("({})", words);
  return fmt::format("{}{}=[{}]:{}:{}", parameter.kind == Syntax::Kind::repeated_option ? "*" : "",
                     parameter.name, help, parameter.value_name, action);
}

std::string zsh_script(const Environment& environment) {
  std::string summaries;
  std::string cases;
  for (const Command& command : environment.commands) {
    summaries += fmt::format("  '{}:{}'\n", command.name, zsh_text(command.summary));
    cases += fmt::format("  {}) _arguments '--help[Print the help]' '*:file:_files'", command.name);
    for (const Parameter& parameter : command.syntax.parameters()) {
      if (is_listed_option(parameter))
        cases += fmt::format(" \\\n    '{}'", zsh_option(parameter, environment));
    }
    cases += " ;;\n";
  }
  return fmt::format(R"sh(#compdef parproof
# Completions for zsh, written by: parproof completions zsh
local -a summaries=(
{})
if ((CURRENT == 2)); then
  _describe command summaries
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     summaries, cases);
}

ExitCode run_completions(const CompletionsOptions& options, Environment& environment) {
  if (std::ranges::count(shell_names, options.shell) == 0)
    throw UsageError(unknown_word("shell", options.shell, shell_names));
  environment.console.raw(options.shell == "bash" ? bash_script(environment)
                                                  : zsh_script(environment));
  return ExitCode::success;
}

}  // namespace

Command completions_command() {
  return with_options({"completions",
                       "Print a script that lets a shell complete commands and options",
                       {"completions bash"}},
                      declare_completions, run_completions);
}

}  // namespace parproof::cli
