#pragma once

#include <string_view>
#include <vector>

// Where the values of a JSON text lie, so that one can be replaced and every other byte kept. Only
// the brackets and quotes are checked here.

namespace parproof::workflow {

/// Takes the first value off a text, with any blanks and separators before it. It is empty at the
/// end, at a closing bracket, and for a value that is not closed or is nested very deeply.
std::string_view take_json_value(std::string_view& text);

struct JsonPart {
  /// With its quotes; empty in a list.
  std::string_view key;
  std::string_view value;
};

/// The members of an object or the items of a list; none for any other value.
std::vector<JsonPart> json_parts(std::string_view value);

}  // namespace parproof::workflow
