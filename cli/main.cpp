#include "commands/commands.hpp"
#include "program.hpp"

int main(int count, char** arguments) {
  using namespace parproof::cli;
  Environment environment = make_environment();
  return static_cast<int>(run_program(all_commands(), std::span(arguments, count), environment));
}
