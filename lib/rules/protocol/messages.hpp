#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/adapter.hpp"

namespace parproof::rules {

// The messages of docs/rules.md. A request here is its members after `id`.

constexpr int protocol_version = 1;

/// A reply that is not what was asked for. The message completes "the rules ...".
class BadReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Offers {
  bool costs = false;
  bool bounds = false;
  bool estimates = false;
  bool draw = false;
  bool write = false;
  bool edits = false;

  bool operator==(const Offers&) const = default;
};

struct Greeting {
  std::string name = "rules";
  std::vector<std::string> extensions{};
  /// With their help.
  std::map<std::string, std::string> options{};
  std::vector<std::string> sources{};
  Offers offers{};

  bool operator==(const Greeting&) const = default;
};

/// What the rules say about a state.
struct Facts {
  StateKind kind = StateKind::normal;
  int bound = 0;
  int estimate = 0;

  bool operator==(const Facts&) const = default;
};

struct Edge {
  std::string_view move;
  std::string_view state;
  Facts facts{};
  int cost = 1;

  bool operator==(const Edge&) const = default;
};

/// One state's, sorted by move.
using Edges = std::span<const Edge>;

struct LevelEntry {
  std::string state{};
  Facts facts{};
  std::string id{};
  int line = 1;
  std::optional<int> par{};
  std::vector<std::vector<std::string>> solutions{};
  std::optional<std::string> error{};
};

std::string hello_request();
std::string levels_request(std::string_view text,
                           const std::map<std::string, std::string>& options);
std::string expand_request(std::span<const std::string_view> states);
/// `operation` is `draw`, `write` or `edits`.
std::string state_request(std::string_view operation, std::string_view state);

/// As a JSON string, cut short if it is long.
std::string quoted_briefly(std::string_view text);

/// Parses one reply after another. All functions throw `BadReply`, and views last until the next
/// `read`.
class Reply {
 public:
  Reply();
  ~Reply();

  void read(const std::string& line, std::uint64_t id);

  [[nodiscard]] Greeting greeting() const;
  /// Throws `InputError` if the rules refuse the whole file.
  [[nodiscard]] std::vector<LevelEntry> levels(Offers offers) const;
  [[nodiscard]] std::span<const Edges> moves(std::size_t states, Offers offers);
  [[nodiscard]] std::vector<std::string> rows() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<LevelEdit> edits() const;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace parproof::rules
