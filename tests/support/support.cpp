#include "support/support.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <sstream>

namespace parproof::tests {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace

Path source_path(std::string_view relative) { return Path(PARPROOF_SOURCE) / relative; }

Path built_path(std::string_view relative) {
  return Path(PARPROOF_PROGRAM).parent_path() / relative;
}

Path shared_path(std::string_view relative) {
  return Path(PARPROOF_SOURCE).parent_path() / "shared" / relative;
}

std::string read_file(const Path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::map<std::string, std::string>> read_table(const Path& path) {
  std::vector<std::map<std::string, std::string>> rows;
  std::vector<std::string> names;
  for (const std::string& line : split(read_file(path), '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string> values = split(line, '\t');
    if (names.empty()) {
      names = values;
      continue;
    }
    auto& row = rows.emplace_back();
    for (std::size_t column = 0; column < names.size(); ++column) {
      row[names[column]] = column < values.size() ? values[column] : "";
    }
  }
  return rows;
}

const Adapter& adapter_named(std::string_view name) {
  static const Adapters adapters = built_in_adapters();
  for (const auto& adapter : adapters) {
    if (adapter->info().name == name) return *adapter;
  }
  throw std::runtime_error("no such adapter");
}

Level level_of(std::string_view puzzle, std::string text, const Settings& settings) {
  Level level = adapter_named(puzzle).read(Text(std::move(text)), settings).at(0);
  if (level.error) throw InputError(*level.error);
  return level;
}

std::string error_of(std::string_view puzzle, std::string text, const Settings& settings) {
  try {
    level_of(puzzle, std::move(text), settings);
  } catch (const InputError& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
  return {};
}

std::vector<Json> Output::objects() const {
  std::vector<Json> all;
  for (const std::string& line : split(out, '\n')) {
    const std::optional<Json> parsed = Json::parse(line);
    EXPECT_TRUE(parsed.has_value()) << line;
    all.push_back(parsed.value_or(Json()));
  }
  return all;
}

Json Output::object() const {
  const std::vector<Json> all = objects();
  EXPECT_EQ(all.size(), 1U) << out << err;
  return all.empty() ? Json() : all.front();
}

Sandbox::Sandbox() {
  std::string name = (std::filesystem::temp_directory_path() / "parproof-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  root_ = name;
  std::filesystem::create_directory(path());
}

Sandbox::~Sandbox() {
  std::error_code error;
  std::filesystem::remove_all(root_, error);
}

void Sandbox::write(const Path& relative, std::string_view bytes) const {
  std::filesystem::create_directories(path(relative).parent_path());
  std::ofstream(path(relative), std::ios::binary) << bytes;
}

Output Sandbox::shell(const std::string& line) const {
  std::string script = "cd " + word(path()) + "; exec >../out 2>../err </dev/null; export PATH=" +
                       word(PARPROOF_LAUNCHERS) + ":$PATH XDG_CACHE_HOME=" + word(root_ / "cache") +
                       "; " + line;
  std::string name = "bash";
  std::string flag = "-c";
  const std::array<char*, 4> arguments = {name.data(), flag.data(), script.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, name.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
    throw std::runtime_error("cannot start a shell");
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  Output output{WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                read_file(root_ / "out"), read_file(root_ / "err"),
                static_cast<std::size_t>(usage.ru_maxrss) * 1024};
  EXPECT_THAT(output.err, Not(HasSubstr("Sanitizer")));
  EXPECT_THAT(output.err, Not(HasSubstr("internal error")));
  return output;
}

std::string word(const Path& path) { return "'" + path.string() + "'"; }

}  // namespace parproof::tests
