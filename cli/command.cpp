#include "command.hpp"

namespace parproof::cli {
namespace {

Syntax::Take assigning(std::string& value) {
  return [&value](const std::string& text) { value = text; };
}

Syntax::Take appending(std::vector<std::string>& values) {
  return [&values](const std::string& text) { values.push_back(text); };
}

}  // namespace

void Syntax::flag(std::string name, std::string help, bool& value) {
  parameters_.push_back({Kind::flag, std::move(name), "", std::move(help),
                         [&value](const std::string& /*text*/) { value = true; }});
}

void Syntax::negation(std::string name, std::string help, bool& value) {
  flag(std::move(name), std::move(help), value);
  parameters_.back().take = [&value](const std::string& /*text*/) { value = false; };
}

void Syntax::option(std::string name, std::string value_name, std::string help, Take take) {
  parameters_.push_back(
      {Kind::option, std::move(name), std::move(value_name), std::move(help), std::move(take)});
}

void Syntax::option(std::string name, std::string value_name, std::string help,
                    std::string& value) {
  option(std::move(name), std::move(value_name), std::move(help), assigning(value));
}

void Syntax::repeated_option(std::string name, std::string value_name, std::string help,
                             Take take) {
  option(std::move(name), std::move(value_name), std::move(help), std::move(take));
  parameters_.back().kind = Kind::repeated_option;
}

void Syntax::repeated_option(std::string name, std::string value_name, std::string help,
                             std::vector<std::string>& values) {
  repeated_option(std::move(name), std::move(value_name), std::move(help), appending(values));
}

void Syntax::argument(std::string name, std::string help, std::string& value) {
  parameters_.push_back({Kind::argument, std::move(name), "", std::move(help), assigning(value)});
}

void Syntax::arguments(std::string name, std::string help, std::vector<std::string>& values,
                       Kind kind) {
  parameters_.push_back({kind, std::move(name), "", std::move(help), appending(values)});
}

void Syntax::overhear(std::string_view name, const Take& listen) {
  for (Parameter& parameter : parameters_) {
    if (parameter.name != name) continue;
    parameter.take = [take = std::move(parameter.take), listen](const std::string& text) {
      take(text);
      listen(text);
    };
  }
}

void Syntax::remove(std::string_view name) {
  std::erase_if(parameters_, [&](const Parameter& parameter) { return parameter.name == name; });
}

}  // namespace parproof::cli
