#pragma once

#include <atomic>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "exit_code.hpp"
#include "input/catalogue.hpp"
#include "output/console.hpp"
#include "parproof/adapter.hpp"
#include "parproof/detail/cluster.hpp"
#include "parproof/search.hpp"

namespace parproof::cli {

struct Command;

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
  std::span<const Command> commands{};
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

  /// Where the help lists an option, in this order. One that is idle is accepted but not listed.
  enum class Topic : std::uint8_t { own, reading, search, limits, cache, extensions, idle };

  /// While it lives, the options that are declared get its topic.
  class Section {
   public:
    Section(Syntax& syntax, Topic topic)
        : syntax_(syntax), outer_(std::exchange(syntax.topic_, topic)) {}
    Section(const Section&) = delete;
    Section& operator=(const Section&) = delete;
    ~Section() { syntax_.topic_ = outer_; }

   private:
    Syntax& syntax_;
    Topic outer_;
  };

  struct Parameter {
    Kind kind;
    std::string name;
    std::string value_name;
    std::string help;
    /// Gets each value, and may throw `UsageError`.
    Take take;
    Topic topic;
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

  /// Marks options, declared by now or later, that do nothing for this command.
  void idle(std::initializer_list<std::string_view> names);

  /// Gives the values of the parameter with this name, if there is one, to `listen` as well.
  void overhear(std::string_view name, const Take& listen);

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  void add(Kind kind, std::string name, std::string value_name, std::string help, Take take);

  std::vector<Parameter> parameters_;
  std::vector<std::string> idle_;
  Topic topic_ = Topic::own;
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
