#include "packs/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::workflow {
namespace {

constexpr auto role_names =
    std::to_array<std::string_view>({"perfect", "three-star", "two-star", "level", "name"});

/// For each role, in their plain form. A JSON object's own key has the heading `{}`.
constexpr auto usual_headings = std::to_array<std::string_view>(
    {"perfect par optimum optimal best fourstar 4star star4 gold min minimum target "
     "[0] star[0] threshold[0] par[0] score[0] move",
     "threestar 3star star3 starthree three silver", "twostar 2star star2 startwo two bronze",
     "{} level file levelfile filename path levelid levelname id name key map puzzle stage",
     "displayname display title label name id"});

/// In lower case, without the marks between words, and in the singular.
std::string plain_heading(std::string_view heading) {
  std::string plain;
  for (const std::string_view word : split_words(heading, "-_./()\"'")) {
    for (const char letter : word)
      plain += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  for (const std::string_view plural : {"stars", "moves", "thresholds", "pars", "scores"}) {
    if (const std::size_t found = plain.find(plural); found != std::string::npos)
      plain.erase(found + plural.size() - 1, 1);
  }
  return plain;
}

/// `par_moves` and `Three-star score` are `par` and `threestar`.
bool is_heading_for(std::string_view usual, const std::string& plain) {
  return std::ranges::any_of(std::array{"", "move", "score", "threshold"}, [&](const char* ending) {
    return plain == std::string(usual) + ending;
  });
}

}  // namespace

void Headings::map(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || trim(text.substr(equals + 1)).empty())
    throw UsageError("expected ROLE=HEADING, such as perfect=Gold, not " + in_quotes(text));
  const std::string role = plain_heading(text.substr(0, equals));
  const auto* found =
      std::ranges::find(role_names, role == "par" ? "perfect" : role, plain_heading);
  if (found == role_names.end())
    throw UsageError(unknown_word("column", text.substr(0, equals), role_names));
  mappings_.push_back(
      {static_cast<Role>(found - role_names.begin()), std::string(trim(text.substr(equals + 1)))});
}

std::vector<std::size_t> Headings::find(Role role, std::span<const std::string> headings) const {
  std::vector<std::string> plain;
  for (const std::string& heading : headings) plain.push_back(plain_heading(heading));
  for (const Mapping& mapping : mappings_) {
    const auto found = std::ranges::find(plain, plain_heading(mapping.heading));
    if (found == plain.end()) continue;
    if (mapping.role == role) return {static_cast<std::size_t>(found - plain.begin())};
    found->clear();
  }
  std::vector<std::size_t> places;
  for (const std::string_view usual :
       split_words(usual_headings.at(static_cast<std::size_t>(role)))) {
    for (std::size_t place = 0; place < plain.size(); ++place) {
      // A score may lie in an object of its own, as `stars.gold` does.
      const std::size_t dot = headings[place].rfind('.');
      const bool is_nested = role < Role::level && dot != std::string::npos &&
                             !plain[place].empty() &&
                             plain_heading(headings[place].substr(dot + 1)) == usual;
      if (is_nested || is_heading_for(usual, plain[place])) places.push_back(place);
    }
  }
  return places;
}

bool Headings::has_mapped_one(std::span<const std::string> headings) const {
  return std::ranges::any_of(mappings_, [&](const Mapping& mapping) {
    return std::ranges::count(headings, plain_heading(mapping.heading), plain_heading) != 0;
  });
}

void Headings::meet(std::span<const std::string> headings) {
  for (Mapping& mapping : mappings_)
    mapping.is_met |=
        std::ranges::count(headings, plain_heading(mapping.heading), plain_heading) != 0;
}

void Headings::check_all_were_met() const {
  for (const Mapping& mapping : mappings_) {
    if (!mapping.is_met)
      throw UsageError(fmt::format("--column: no pack has the heading {} beside a level and a par",
                                   in_quotes(mapping.heading)));
  }
}

}  // namespace parproof::workflow
