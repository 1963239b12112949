#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace parproof::workflow {

/// A JSON value whose objects keep their order. It hides a library that is slow to compile.
class Json {
 public:
  using Member = std::pair<std::string, Json>;

  Json() = default;
  Json(bool value) : kind_(Kind::boolean), integer_(value ? 1 : 0) {}
  Json(std::integral auto value)
      : kind_(Kind::integer), integer_(static_cast<std::int64_t>(value)) {}
  Json(double value) : kind_(Kind::real), real_(value) {}
  Json(std::string_view value) : kind_(Kind::text), text_(value) {}
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}

  template <class Value>
  Json(const std::vector<Value>& values)
      : kind_(Kind::array), items_(values.begin(), values.end()) {}

  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json array();
  static Json object(std::initializer_list<Member> members = {});

  /// Nothing unless the whole text is JSON.
  static std::optional<Json> parse(std::string_view text);

  /// On one line. Bytes that are not UTF-8 become replacement characters.
  [[nodiscard]] std::string dump() const;

  void add(Json item);
  void set(std::string_view name, Json value);

  // A missing member is null, and a value of another kind reads as zero or empty.
  const Json& operator[](std::string_view name) const;
  [[nodiscard]] const std::vector<Json>& items() const { return items_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool is_true() const { return kind_ == Kind::boolean && integer_ != 0; }
  [[nodiscard]] std::int64_t integer() const { return integer_; }
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::vector<std::string> texts() const;

 private:
  friend struct JsonConversion;
  enum class Kind : std::uint8_t { null, boolean, integer, real, text, array, object };

  Kind kind_ = Kind::null;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string text_;
  std::vector<Json> items_;         // Of an array, or the values of an object.
  std::vector<std::string> names_;  // Of an object.
};

}  // namespace parproof::workflow
