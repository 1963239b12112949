#pragma once

// Text here is valid UTF-8.

#include <string>
#include <string_view>
#include <vector>

namespace parproof::puzzlescript {

std::vector<std::string_view> characters_of(std::string_view text);

std::string character_for(char32_t code);

std::string lower_case(std::string_view text);

}  // namespace parproof::puzzlescript
