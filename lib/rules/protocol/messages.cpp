#include "protocol/messages.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <climits>
#include <deque>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::rules {

namespace {

using Element = simdjson::dom::element;

void append_string(std::string& json, std::string_view text) {
  json += '"';
  std::size_t copied = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const auto byte = static_cast<unsigned char>(text[place]);
    if (byte >= ' ' && byte != '"' && byte != '\\') continue;
    json.append(text.substr(copied, place - copied)) += '\\';
    copied = place + 1;
    if (byte == '\n') {
      json += 'n';
    } else if (byte < ' ') {
      json += fmt::format("u{:04x}", byte);
    } else {
      json += text[place];
    }
  }
  json.append(text.substr(copied)) += '"';
}

[[noreturn]] void refuse(Element value, std::string_view wanted) {
  throw BadReply(
      fmt::format("sent {} in place of {}", simdjson::minify(value).substr(0, 200), wanted));
}

template <class Value>
Value as(Element value, std::string_view wanted) {
  Value converted{};
  if (value.get(converted) != simdjson::SUCCESS) refuse(value, wanted);
  return converted;
}

std::string_view as_text(Element value) { return as<std::string_view>(value, "a string"); }
simdjson::dom::array as_list(Element value) { return as<simdjson::dom::array>(value, "a list"); }
simdjson::dom::object as_object(Element value) {
  return as<simdjson::dom::object>(value, "an object");
}

int as_number(Element value, std::string_view wanted, int least = 0) {
  const auto number = as<double>(value, wanted);
  if (number < least || number > INT_MAX || number != static_cast<int>(number))
    refuse(value, wanted);
  return static_cast<int>(number);
}

std::vector<std::string> as_texts(Element value) {
  std::vector<std::string> texts;
  for (const Element item : as_list(value)) texts.emplace_back(as_text(item));
  return texts;
}

/// People type moves with these between them, so a name has `_` in their place.
bool is_separator(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' || byte == ',' || byte == ';';
}

std::string as_one_word(std::string_view move) {
  std::string word(move);
  std::ranges::replace_if(word, is_separator, '_');
  return word;
}

// A misspelt "solved" would make a level unsolvable, so no member is passed over.
[[noreturn]] void refuse_member(std::string_view name) {
  throw BadReply(fmt::format("sent the unknown member {}", quoted_briefly(name)));
}

void require_offer(bool offered, std::string_view offer) {
  if (!offered)
    throw BadReply(fmt::format(R"(sent {0}, but did not list "{0}" in "offers")", offer));
}

void read_fact(std::string_view name, Element value, Offers offers, Facts& facts) {
  if (name == "solved") {
    if (as<bool>(value, "true or false")) facts.kind = StateKind::solution;
  } else if (name == "lost") {
    if (as<bool>(value, "true or false") && facts.kind == StateKind::normal)
      facts.kind = StateKind::failure;
  } else if (name == "bound") {
    require_offer(offers.bounds, "bounds");
    facts.bound = as_number(value, "a bound, which is a whole number from 0");
  } else if (name == "estimate") {
    require_offer(offers.estimates, "estimates");
    facts.estimate = as_number(value, "an estimate, which is a whole number", -INT_MAX);
  } else {
    refuse_member(name);
  }
  if (facts.kind == StateKind::solution && facts.bound != 0)
    throw BadReply(fmt::format("overestimate: they gave a solved state the bound {}", facts.bound));
}

LevelEntry read_level(Element level, Offers offers) {
  LevelEntry entry;
  bool has_state = false;
  for (const auto [name, value] : as_object(level)) {
    if (value.is_null()) continue;
    if (name == "state") {
      entry.state = as_text(value);
      has_state = true;
    } else if (name == "id") {
      entry.id = value.is_number() ? simdjson::minify(value) : std::string(as_text(value));
    } else if (name == "line") {
      entry.line = as_number(value, "a line's number");
    } else if (name == "par") {
      entry.par = as_number(value, "a par, which is a whole number from 0");
    } else if (name == "solutions") {
      for (const Element solution : as_list(value)) {
        for (std::string& move : entry.solutions.emplace_back(as_texts(solution)))
          move = as_one_word(move);
      }
    } else if (name == "error") {
      entry.error = as_text(value);
    } else {
      read_fact(name, value, offers, entry.facts);
    }
  }
  if (!has_state && !entry.error) refuse(level, R"(a level, which has a "state" or an "error")");
  return entry;
}

Edge read_edge(Element move, Offers offers) {
  constexpr std::string_view wanted = "a move, which is [NAME, STATE] or [NAME, STATE, {...}]";
  const auto parts = as<simdjson::dom::array>(move, wanted);
  if (parts.size() != 2 && parts.size() != 3) refuse(move, wanted);
  auto part = parts.begin();
  Edge edge{as<std::string_view>(*part, "a move's name, which is a string"), {}};
  if (edge.move.empty()) throw BadReply("sent a move with an empty name");
  edge.state = as<std::string_view>(*++part, "a state, which is a string");
  if (parts.size() == 2) return edge;
  for (const auto [name, value] : as_object(*++part)) {
    if (value.is_null()) continue;
    if (name == "cost") {
      require_offer(offers.costs, "costs");
      edge.cost = as_number(value, "a cost, which is a whole number from 0");
    } else {
      read_fact(name, value, offers, edge.facts);
    }
  }
  return edge;
}

LevelEdit read_edit(Element item) {
  LevelEdit edit;
  for (const auto [name, value] : as_object(item)) {
    if (value.is_null()) continue;
    if (name == "edit") {
      edit.description = as_text(value);
    } else if (name == "text") {
      edit.level_text = [text = std::string(as_text(value))] { return text; };
    } else if (name == "kind") {
      if (as_text(value) != "piece" && as_text(value) != "rule")
        refuse(value, R"("piece" or "rule")");
      if (as_text(value) == "rule") edit.kind = LevelEdit::Kind::rule;
    } else if (name == "adds") {
      edit.adds = as<bool>(value, "true or false");
    } else {
      refuse_member(name);
    }
  }
  if (edit.description.empty() || !edit.level_text)
    refuse(item, R"(an edit, which has an "edit" and a "text")");
  return edit;
}

Offers read_offers(Element list) {
  Offers offers;
  const std::map<std::string_view, bool*> flags = {
      {"bounds", &offers.bounds}, {"costs", &offers.costs},         {"draw", &offers.draw},
      {"edits", &offers.edits},   {"estimates", &offers.estimates}, {"write", &offers.write}};
  for (const Element offer : as_list(list)) {
    const auto flag = flags.find(as_text(offer));
    if (flag == flags.end())
      refuse(offer, "one of bounds, costs, draw, edits, estimates and write");
    *flag->second = true;
  }
  return offers;
}

}  // namespace

std::string hello_request() {
  return fmt::format(R"("op":"hello","version":{})", protocol_version);
}

std::string levels_request(std::string_view text,
                           const std::map<std::string, std::string>& options) {
  std::string json = R"("op":"levels","options":{)";
  for (const auto& [key, value] : options) {
    if (json.back() != '{') json += ',';
    append_string(json, key);
    append_string(json += ':', value);
  }
  append_string(json += R"(},"text":)", text);
  return json;
}

std::string expand_request(std::span<const std::string_view> states) {
  std::string json = R"("op":"expand","states":[)";
  for (const std::string_view state : states) {
    if (json.back() != '[') json += ',';
    append_string(json, state);
  }
  json += ']';
  return json;
}

std::string state_request(std::string_view operation, std::string_view state) {
  std::string json = fmt::format(R"("op":"{}","state":)", operation);
  append_string(json, state);
  return json;
}

std::string quoted_briefly(std::string_view text) {
  constexpr std::size_t most_bytes = 300;
  std::string json;
  append_string(json, text.substr(0, most_bytes));
  return text.size() > most_bytes ? json + "..." : json;
}

struct Reply::Parsed {
  simdjson::dom::parser parser;
  simdjson::dom::object members;
  std::vector<Edge> edges;
  std::vector<Edges> groups;
  std::deque<std::string> respelt;

  [[nodiscard]] std::optional<Element> find(std::string_view name) const {
    Element value;
    if (members[name].get(value) != simdjson::SUCCESS || value.is_null()) return std::nullopt;
    return value;
  }

  /// The member of a reply that may have no others.
  [[nodiscard]] Element only(std::string_view name) const {
    const Element found = at(name);
    for (const auto [other, value] : members) {
      if (other != name && other != "id" && !value.is_null()) refuse_member(other);
    }
    return found;
  }

  [[nodiscard]] Element at(std::string_view name) const {
    if (const auto error = find("error"))
      throw BadReply(fmt::format("failed: {}", as_text(*error)));
    if (const auto value = find(name)) return *value;
    throw BadReply(fmt::format("left \"{}\" out of their reply", name));
  }
};

Reply::Reply() : parsed_(std::make_unique<Parsed>()) {}

Reply::~Reply() = default;

void Reply::read(const std::string& line, std::uint64_t id) {
  if (parsed_->parser.parse(line).get(parsed_->members) != simdjson::SUCCESS)
    throw BadReply(
        "printed a line that is not a JSON object in UTF-8; print anything else to standard error");
  std::uint64_t echoed = 0;
  if (parsed_->members["id"].get(echoed) != simdjson::SUCCESS || echoed != id)
    throw BadReply(fmt::format("printed a line that lacks the request's \"id\", {}", id));
}

Greeting Reply::greeting() const {
  if (const int version = as_number(parsed_->at("version"), "a version");
      version != protocol_version)
    throw BadReply(fmt::format("speak version {} of the protocol, but this parproof speaks {}",
                               version, protocol_version));
  Greeting greeting;
  for (const auto [name, value] : parsed_->members) {
    if (value.is_null() || name == "id" || name == "version") continue;
    if (name == "name") {
      if (!as_text(value).empty()) greeting.name = as_one_word(as_text(value));
    } else if (name == "extensions") {
      greeting.extensions = as_texts(value);
    } else if (name == "sources") {
      greeting.sources = as_texts(value);
    } else if (name == "offers") {
      greeting.offers = read_offers(value);
    } else if (name == "options") {
      for (const auto [key, help] : as_object(value)) greeting.options.emplace(key, as_text(help));
    } else {
      refuse_member(name);
    }
  }
  return greeting;
}

std::vector<LevelEntry> Reply::levels(Offers offers) const {
  if (const auto error = parsed_->find("error")) {
    const auto line = parsed_->find("line");
    throw InputError(line ? as_number(*line, "a line's number") : 0, std::string(as_text(*error)));
  }
  std::vector<LevelEntry> entries;
  for (const Element level : as_list(parsed_->only("levels")))
    entries.push_back(read_level(level, offers));
  return entries;
}

std::span<const Edges> Reply::moves(std::size_t states, Offers offers) {
  Parsed& parsed = *parsed_;
  const simdjson::dom::array lists = as_list(parsed.only("moves"));
  if (lists.size() != states)
    throw BadReply(fmt::format("sent {} of moves for {}", counted(std::ssize(lists), "list"),
                               counted(static_cast<long long>(states), "state")));
  std::size_t total = 0;
  for (const Element list : lists) total += as_list(list).size();
  parsed.edges.clear();
  parsed.edges.reserve(total);  // The groups point into it.
  parsed.groups.clear();
  parsed.respelt.clear();
  for (const Element list : lists) {
    const std::size_t first = parsed.edges.size();
    for (const Element move : as_list(list)) {
      Edge& edge = parsed.edges.emplace_back(read_edge(move, offers));
      if (std::ranges::any_of(edge.move, is_separator))
        edge.move = parsed.respelt.emplace_back(as_one_word(edge.move));
    }
    // So the rules may list them in any order, as they will from a set.
    const std::span<Edge> group = std::span(parsed.edges).subspan(first);
    std::ranges::sort(group, {}, &Edge::move);
    if (const auto twin = std::ranges::adjacent_find(group, {}, &Edge::move); twin != group.end())
      throw BadReply(
          fmt::format("gave two moves of one state the name {}", quoted_briefly(twin->move)));
    parsed.groups.emplace_back(group);
  }
  return parsed.groups;
}

std::vector<std::string> Reply::rows() const { return as_texts(parsed_->only("rows")); }

std::string Reply::text() const { return std::string(as_text(parsed_->only("text"))); }

std::vector<LevelEdit> Reply::edits() const {
  std::vector<LevelEdit> edits;
  for (const Element item : as_list(parsed_->only("edits"))) edits.push_back(read_edit(item));
  return edits;
}

}  // namespace parproof::rules
