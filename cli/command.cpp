#include "command.hpp"

#include <algorithm>

namespace parproof::cli {
namespace {

Syntax::Take assigning(std::string& value) {
  return [&value](const std::string& text) { value = text; };
}

Syntax::Take appending(std::vector<std::string>& values) {
  return [&values](const std::string& text) { values.push_back(text); };
}

}  // namespace

void Syntax::add(Kind kind, std::string name, std::string value_name, std::string help, Take take) {
  const Topic topic = std::ranges::count(idle_, name) != 0 ? Topic::idle : topic_;
  parameters_.push_back(
      {kind, std::move(name), std::move(value_name), std::move(help), std::move(take), topic});
}

void Syntax::flag(std::string name, std::string help, bool& value) {
  add(Kind::flag, std::move(name), "", std::move(help),
      [&value](const std::string& /*text*/) { value = true; });
}

void Syntax::negation(std::string name, std::string help, bool& value) {
  flag(std::move(name), std::move(help), value);
  parameters_.back().take = [&value](const std::string& /*text*/) { value = false; };
}

void Syntax::option(std::string name, std::string value_name, std::string help, Take take) {
  add(Kind::option, std::move(name), std::move(value_name), std::move(help), std::move(take));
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
  add(Kind::argument, std::move(name), "", std::move(help), assigning(value));
}

void Syntax::arguments(std::string name, std::string help, std::vector<std::string>& values,
                       Kind kind) {
  add(kind, std::move(name), "", std::move(help), appending(values));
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

void Syntax::idle(std::initializer_list<std::string_view> names) {
  idle_.insert(idle_.end(), names.begin(), names.end());
  for (Parameter& parameter : parameters_) {
    if (std::ranges::count(names, parameter.name) != 0) parameter.topic = Topic::idle;
  }
}

void Syntax::remove(std::string_view name) {
  std::erase_if(parameters_, [&](const Parameter& parameter) { return parameter.name == name; });
}

}  // namespace parproof::cli
