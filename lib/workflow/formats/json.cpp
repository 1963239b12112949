#include "formats/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace parproof::workflow {

struct JsonConversion {
  using Library = nlohmann::ordered_json;
  using Kind = Json::Kind;

  static Library to_library(const Json& json) {
    switch (json.kind_) {
      case Kind::null:
        return nullptr;
      case Kind::boolean:
        return json.is_true();
      case Kind::integer:
        return json.integer_;
      case Kind::real:
        return json.real_;
      case Kind::text:
        return json.text_;
      case Kind::array:
      case Kind::object:
        break;
    }
    Library whole = json.kind_ == Kind::array ? Library::array() : Library::object();
    for (std::size_t index = 0; index < json.items_.size(); ++index) {
      Library& place = json.kind_ == Kind::array ? whole[index] : whole[json.names_[index]];
      place = to_library(json.items_[index]);
    }
    return whole;
  }

  static Json from_library(const Library& value) {
    if (value.is_null()) return {};
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number_integer()) return value.get<std::int64_t>();
    if (value.is_number()) {
      // Some programs write every number with a point.
      constexpr double most_exact = 0x1p53;
      Json number = value.get<double>();
      if (std::abs(number.real_) <= most_exact && number.real_ == std::trunc(number.real_))
        number.integer_ = static_cast<std::int64_t>(number.real_);
      return number;
    }
    if (value.is_string()) return value.get<std::string>();
    Json whole = value.is_array() ? Json::array() : Json::object();
    for (auto part = value.begin(); part != value.end(); ++part) {
      whole.items_.push_back(from_library(*part));
      if (value.is_object()) whole.names_.push_back(part.key());
    }
    return whole;
  }
};

Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::array() { return std::vector<Json>{}; }

Json Json::object(std::initializer_list<Member> members) {
  Json whole;
  whole.kind_ = Kind::object;
  for (const auto& [name, value] : members) whole.set(name, value);
  return whole;
}

std::optional<Json> Json::parse(std::string_view text) {
  const auto value = JsonConversion::Library::parse(text, nullptr, false);
  if (value.is_discarded()) return std::nullopt;
  return std::make_optional(JsonConversion::from_library(value));
}

std::string Json::dump() const {
  const std::string text = JsonConversion::to_library(*this).dump(
      -1, ' ', false, JsonConversion::Library::error_handler_t::replace);
  // JSON allows the controls from 7F to 9F as they are, and terminals obey them.
  std::string safe;
  safe.reserve(text.size());
  for (const char letter : text) {
    const int byte = letter & 0xFF;
    const bool is_second = byte >= 0x80 && byte < 0xA0 && safe.back() == '\xC2';
    if (is_second) safe.pop_back();
    if (is_second || byte == 0x7F) {
      safe += fmt::format("\\u{:04x}", byte);
    } else {
      safe += letter;
    }
  }
  return safe;
}

void Json::add(Json item) { items_.push_back(std::move(item)); }

void Json::set(std::string_view name, Json value) {
  if (const auto found = std::ranges::find(names_, name); found != names_.end()) {
    items_[found - names_.begin()] = std::move(value);
    return;
  }
  names_.emplace_back(name);
  items_.push_back(std::move(value));
}

const Json& Json::operator[](std::string_view name) const {
  static const Json missing;
  const auto found = std::ranges::find(names_, name);
  return found == names_.end() ? missing : items_[found - names_.begin()];
}

double Json::number() const { return kind_ == Kind::real ? real_ : static_cast<double>(integer_); }

std::vector<std::string> Json::texts() const {
  std::vector<std::string> all;
  all.reserve(items_.size());
  for (const Json& item : items_) all.push_back(item.text_);
  return all;
}

}  // namespace parproof::workflow
