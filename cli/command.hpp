#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "exit_code.hpp"
#include "input/catalogue.hpp"
#include "output/console.hpp"
#include "parproof/adapter.hpp"
#include "parproof/detail/cluster.hpp"
#include "parproof/search.hpp"

namespace parproof::cli {

/// All that a command gets besides its options.
struct Environment {
  Adapters adapters;
  Console console;
  const std::atomic<bool>& interrupt;
  Extensions extensions{};
  /// Only in parproof-mpi.
  detail::Cluster* cluster = nullptr;
  /// The cluster's processes on this machine, which share its cores and memory.
  unsigned neighbours = 1;
  /// Set when outside rules are the only adapter: how to find their levels.
  std::optional<workflow::InputOptions> outside{};
};

/// A command's arguments, described without the parser's slow headers.
class Syntax {
 public:
  using Take = std::function<void(const std::string&)>;

  enum class Kind : std::uint8_t {
    flag,
    option,
    repeated_option,
    argument,
    arguments,
    optional_arguments
  };

  struct Parameter {
    Kind kind;
    std::string name;
    std::string value_name;
    std::string help;
    /// Gets each value, and may throw `UsageError`.
    Take take;
  };

  void flag(std::string name, std::string help, bool& value);
  /// A flag that makes the value false.
  void negation(std::string name, std::string help, bool& value);
  void option(std::string name, std::string value_name, std::string help, Take take);
  void option(std::string name, std::string value_name, std::string help, std::string& value);
  void repeated_option(std::string name, std::string value_name, std::string help, Take take);
  void repeated_option(std::string name, std::string value_name, std::string help,
                       std::vector<std::string>& values);
  void argument(std::string name, std::string help, std::string& value);
  void arguments(std::string name, std::string help, std::vector<std::string>& values,
                 Kind kind = Kind::arguments);

  void remove(std::string_view name);

  /// Gives the values of the parameter with this name, if there is one, to `listen` as well.
  void overhear(std::string_view name, const Take& listen);

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  std::vector<Parameter> parameters_;
};

struct Command {
  std::string name;
  std::string summary;
  /// Whole command lines, without the program's name.
  std::vector<std::string> examples;
  Syntax syntax{};
  std::function<ExitCode(Environment&)> run{};
};

/// Gives a command an options struct, which `declare` ties to the syntax and `run` then reads.
template <class CommandOptions>
Command with_options(Command command, void (*declare)(Syntax&, CommandOptions&),
                     ExitCode (*run)(const CommandOptions&, Environment&)) {
  auto options = std::make_shared<CommandOptions>();
  declare(command.syntax, *options);
  command.run = [options, run](Environment& environment) { return run(*options, environment); };
  return command;
}

}  // namespace parproof::cli
