#include "parser.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "parproof/version.hpp"

namespace parproof::cli {
namespace {

using Kind = Syntax::Kind;

/// For each `Syntax::Topic`. CLI11 does not list a group without a name.
constexpr std::array headings = {"Options", "Reading levels", "Searching", "Limits",
                                 "Cache",   "Other games",    ""};

/// CLI11 takes `[a,b]` for a list, `++` for a command's end, and `--name=` for an option whose
/// value is still to come. With this mark after them they are plain words.
constexpr char shield = '\x1F';

/// In the reverse order, which CLI11 wants.
std::vector<std::string> shielded(std::span<char* const> arguments) {
  std::vector<std::string> words(arguments.rbegin(), arguments.rend() - 1);
  for (std::string& word : words) {
    const bool lacks_value = word.starts_with("--") && word.ends_with('=');
    if (lacks_value || word == "++" || (word.starts_with('[') && word.ends_with(']')))
      word += shield;
  }
  return words;
}

CLI::Option* add_parameter(CLI::App& app, const Syntax::Parameter& parameter) {
  if (parameter.kind == Kind::flag)
    return app.add_flag_callback(
        parameter.name, [&parameter] { parameter.take(""); }, parameter.help);
  const auto take_all = [&parameter](const CLI::results_t& values) {
    try {
      for (const std::string& value : values)
        parameter.take(value.substr(0, value.size() - (value.ends_with(shield) ? 1 : 0)));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", parameter.name, error.what()));
    }
    return true;
  };
  CLI::Option* option = app.add_option(parameter.name, CLI::callback_t(take_all), parameter.help);
  option->type_name(parameter.value_name);
  option->required(parameter.kind == Kind::argument || parameter.kind == Kind::arguments);
  if (parameter.kind == Kind::option) option->take_last();
  if (parameter.kind == Kind::repeated_option) option->take_all();
  if (parameter.kind == Kind::arguments || parameter.kind == Kind::optional_arguments) {
    option->expected(1, -1)->allow_extra_args()->take_all();
  }
  return option;
}

/// The help lists the groups in the order in which they are first met.
void add_parameters(CLI::App& app, const Syntax& syntax) {
  app.get_help_ptr()->group(headings.front());
  for (std::size_t topic = 0; topic < headings.size(); ++topic) {
    for (const Syntax::Parameter& parameter : syntax.parameters()) {
      if (static_cast<std::size_t>(parameter.topic) == topic)
        add_parameter(app, parameter)->group(headings.at(topic));
    }
  }
}

const Command* chosen_command(const CLI::App& app, std::span<const Command> commands) {
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return &command;
  }
  return nullptr;
}

/// The examples are no footer, which newer releases of CLI11 would reflow.
std::string help_text(const CLI::App& app, std::span<const Command> commands) {
  std::string text = app.help();
  text.resize(text.find_last_not_of('\n') + 1);
  text += "\n\nExamples:\n";
  const auto add = [&](const std::string& example) { text += "  parproof " + example + '\n'; };
  if (const Command* command = chosen_command(app, commands)) {
    std::ranges::for_each(command->examples, add);
  } else {
    for (const Command& each : commands) add(each.examples.at(0));
  }
  return text;
}

/// The parser only says that it did not expect a word. This names the nearest valid one.
void check_words(std::span<const Command> commands, std::span<char* const> arguments) {
  if (arguments.size() < 2 || *arguments[1] == '-') return;
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.push_back(command.name);
  const auto command = std::ranges::find(commands, std::string_view(arguments[1]), &Command::name);
  if (command == commands.end()) throw UsageError(unknown_word("command", arguments[1], names));

  names = {"--help"};
  for (const Syntax::Parameter& parameter : command->syntax.parameters()) {
    if (parameter.name.starts_with("--")) names.push_back(parameter.name);
  }
  for (const std::string_view argument : arguments.subspan(2)) {
    const std::string_view name = argument.substr(0, argument.find('='));
    if (name.size() > 2 && name.starts_with("--") && std::ranges::count(names, name) == 0) {
      throw UsageError(unknown_word("option", name, names));
    }
  }
}

}  // namespace

const Command* parse_arguments(std::span<const Command> commands, std::span<char* const> arguments,
                               Console& console) {
  CLI::App app("Finds the best solution of a puzzle and proves that it is the best.", "parproof");
  app.set_version_flag("--version", "parproof " PARPROOF_VERSION);
  app.require_subcommand(0, 1);
  for (const Command& command : commands)
    add_parameters(*app.add_subcommand(command.name, command.summary), command.syntax);

  try {
    app.parse(shielded(arguments));
  } catch (const CLI::CallForVersion& version) {
    console.line(version.what());
    return nullptr;
  } catch (const CLI::Success&) {
    console.raw(help_text(app, commands));
    return nullptr;
  } catch (const CLI::ParseError& error) {
    check_words(commands, arguments);
    throw UsageError(fmt::format("{}; see --help", error.what()));
  }
  if (const Command* command = chosen_command(app, commands)) return command;
  throw UsageError("name a command; see --help");
}

}  // namespace parproof::cli
