#include "names.hpp"

#include <fmt/format.h>

#include "characters.hpp"
#include "sprites.hpp"

namespace parproof::puzzlescript {
namespace {

/// Over all entries of the legend, which can double in size with each line.
constexpr std::size_t most_members = 1'000'000;

bool begins_sprite_row(std::string_view text) {
  return !text.empty() && (text[0] == '.' || (text[0] >= '0' && text[0] <= '9'));
}

bool is_sprite_row(std::string_view text) {
  return text.size() >= Object::sprite_side &&
         text.find_first_not_of(".0123456789") == std::string_view::npos;
}

bool can_begin_name(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
}

}  // namespace

Names::Names(const Source& source, Game& game, Diagnostics& diagnostics)
    : game_(game), diagnostics_(diagnostics) {
  read_objects(source.lines(Section::objects));
  if (game.objects.empty()) throw InputError(1, "the game has no section OBJECTS, or an empty one");
  read_legend(source.lines(Section::legend));
  read_layers(source.lines(Section::collision_layers));
  find_roles();
  list_glyphs();
}

std::optional<int> Names::find(std::string_view name) const {
  const auto found = numbers_.find(name);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

void Names::name(const SourceLine& line, std::string_view word, int number) {
  if (const auto [old, is_new] = numbers_.emplace(word, number); !is_new) {
    const std::string text =
        fmt::format("the name {} is taken, and keeps its first meaning", in_quotes(word));
    old->second == number ? diagnostics_.warn(line.number, text)
                          : diagnostics_.error(line.number, text);
  } else if (characters_of(word).size() == 1) {
    const std::vector<std::string_view> words = split_words(line.raw, "=()");
    const auto written = std::ranges::find(words, word, lower_case);
    characters_.push_back(
        {std::string(word), std::string(written == words.end() ? word : *written), {}});
  }
}

void Names::read_objects(std::span<const SourceLine> lines) {
  while (!lines.empty()) {
    const SourceLine& line = lines.front();
    lines = lines.subspan(1);
    if (line.text.empty()) continue;
    if (!can_begin_name(line.text[0])) {
      diagnostics_.warn(line.number, "this is neither a name nor part of a sprite, and is ignored");
      continue;
    }
    declare_object(line);
    read_sprite(lines);
  }
}

void Names::declare_object(const SourceLine& line) {
  if (game_.objects.size() == most_objects)
    throw InputError(line.number, fmt::format("a game may have at most {} objects", most_objects));
  const std::vector<std::string_view> words = split_words(line.text);
  const int number = static_cast<int>(game_.objects.size());
  game_.objects.push_back({std::string(words[0]), line.number});
  meanings_.push_back({.members = {number}});
  for (const std::string_view word : words) name(line, word, number);
}

void Names::read_sprite(std::span<const SourceLine>& lines) {
  Object& object = game_.objects.back();
  if (lines.empty() || lines.front().text.empty()) {
    diagnostics_.error(object.line, fmt::format("{} has no colour", in_quotes(object.name)));
    return;
  }
  std::vector<std::optional<Colour>> colours;
  for (const std::string_view word : split_words(lines.front().text)) {
    colours.push_back(colour_named(word));
    if (!colours.back() && word != "transparent")
      diagnostics_.warn(lines.front().number, fmt::format("{} is no colour", in_quotes(word)));
  }
  std::vector<std::string_view> rows;
  for (lines = lines.subspan(1); !lines.empty(); lines = lines.subspan(1)) {
    const std::string& text = lines.front().text;
    const bool goes_on = rows.empty()                        ? begins_sprite_row(text)
                         : rows.size() < Object::sprite_side ? !text.empty()
                                                             : is_sprite_row(text);
    if (!goes_on) break;
    rows.push_back(text);
  }
  const auto fits = [](std::string_view row) { return row.size() == Object::sprite_side; };
  if (!rows.empty() && (rows.size() != Object::sprite_side || !std::ranges::all_of(rows, fits))) {
    diagnostics_.warn(object.line,
                      fmt::format("the sprite of {} is not 5 by 5", in_quotes(object.name)));
  }
  paint_sprite(object, colours, rows);
}

/// A name that is used before its own line is an error, but is still understood.
void Names::read_legend(std::span<const SourceLine> lines) {
  std::vector<const SourceLine*> early;
  for (const SourceLine& line : lines) {
    if (!line.text.empty() && !define(line, false)) early.push_back(&line);
  }
  for (const SourceLine* line : early) define(*line, true);
}

/// Returns false if the line must wait for a later one.
bool Names::define(const SourceLine& line, bool is_last_try) {
  const std::size_t equals = line.text.find('=');
  const std::string_view text = line.text;
  const std::vector<std::string_view> named = split_words(text.substr(0, equals));
  std::vector<std::string_view> words =
      split_words(equals == std::string::npos ? "" : text.substr(equals + 1));
  if (words.size() % 2 == 0 && !words.empty() && !can_begin_name(words.back()[0])) {
    diagnostics_.error(line.number, fmt::format("{} is ignored", in_quotes(words.back())));
    words.pop_back();
  }
  if (named.size() != 1 || words.size() % 2 == 0) {
    diagnostics_.error(line.number,
                       "this line is dropped; write 'A = B', 'A = B or C' or 'A = B and C'");
    return true;
  }
  for (std::size_t index = 0; index < words.size(); index += 2) {
    if (find(words[index])) continue;
    diagnostics_.error(line.number,
                       fmt::format("{} is not defined above", in_quotes(words[index])));
    if (!is_last_try) return false;
  }
  if (words.size() == 1 && !find(words[0])) return true;
  if (words.size() == 1 && meanings_[*find(words[0])].kind == Meaning::Kind::object) {
    name(line, named[0], *find(words[0]));
    return true;
  }
  Meaning meaning = words.size() == 1 ? meanings_[*find(words[0])] : join(line.number, words);
  members_ += meaning.members.size();
  if (members_ > most_members)
    throw InputError(line.number,
                     fmt::format("the legend may list at most {} objects", most_members));
  if (meaning.members.empty()) return true;
  name(line, named[0], static_cast<int>(meanings_.size()));
  meanings_.push_back(std::move(meaning));
  return true;
}

/// Has no members if the words mean nothing.
Meaning Names::join(int line, std::span<const std::string_view> words) {
  if (words[1] != "or" && words[1] != "and") {
    diagnostics_.error(
        line, fmt::format("this line is dropped; {} should be 'or' or 'and'", in_quotes(words[1])));
    return {};
  }
  Meaning joined{words[1] == "or" ? Meaning::Kind::property : Meaning::Kind::aggregate};
  for (std::size_t index = 0; index < words.size() && joined.members.size() <= most_members;
       index += 2) {
    if (index > 0 && words[index - 1] != words[1])
      diagnostics_.error(line,
                         fmt::format("'and' and 'or' are mixed; all count as '{}'", words[1]));
    const auto number = find(words[index]);
    if (!number && joined.kind == Meaning::Kind::aggregate) return {};
    if (!number) continue;
    const Meaning& part = meanings_[*number];
    if (part.kind != Meaning::Kind::object && part.kind != joined.kind) {
      diagnostics_.guess(line, fmt::format("this line is dropped; {} cannot be joined by '{}'",
                                           in_quotes(words[index]), words[1]));
      return {};
    }
    joined.members.insert(joined.members.end(), part.members.begin(), part.members.end());
  }
  return joined;
}

void Names::read_layers(std::span<const SourceLine> lines) {
  for (const SourceLine& line : lines) {
    if (line.text.empty()) continue;
    if (game_.layers.size() == most_layers)
      throw InputError(line.number, fmt::format("a game may have at most {} layers", most_layers));
    for (const std::string_view word : split_words(line.text, ","))
      place_in_layer(line.number, word, static_cast<int>(game_.layers.size()));
    game_.layers.emplace_back();
  }
  for (int number = 0; const Object& object : game_.objects) {
    if (object.layer != Object::no_layer) game_.layers[object.layer].push_back(number);
    ++number;
  }
  if (std::ranges::all_of(game_.layers, &Objects::empty))
    throw InputError(game_.objects[0].line,
                     "no object is in a layer; list them under COLLISIONLAYERS");
  for (int number = 0; const Object& object : game_.objects) {
    if (find(object.name) == number++ && object.layer == Object::no_layer) {
      diagnostics_.error(
          object.line,
          fmt::format("{} is in no collision layer, so it never appears", in_quotes(object.name)));
    }
  }
}

void Names::place_in_layer(int line, std::string_view name, int layer) {
  const auto number = find(name);
  if (!number || meanings_[*number].kind == Meaning::Kind::aggregate) {
    diagnostics_.error(line, fmt::format("{} is left out of this layer, since it is {}",
                                         in_quotes(name), number ? "an aggregate" : "not defined"));
    return;
  }
  for (const int member : meanings_[*number].members) {
    Object& object = game_.objects[member];
    if (object.layer != Object::no_layer && object.layer != layer) {
      diagnostics_.warn(line, fmt::format("{} is in an earlier layer too; this one counts",
                                          in_quotes(object.name)));
    }
    object.layer = layer;
  }
}

void Names::find_roles() {
  const auto has_no_layer = [&](int object) { return game_.layer_of(object) == Object::no_layer; };
  if (const auto player = find("player")) game_.player = meanings_[*player];
  std::erase_if(game_.player.members, has_no_layer);
  if (game_.player.members.empty())
    diagnostics_.error(game_.objects[0].line, "nothing is called 'player', so keys move nothing");
  const auto background = find("background");
  if (background && !has_no_layer(meanings_[*background].members[0])) {
    game_.background = meanings_[*background].members[0];
    const auto is_apart = [&](int object) {
      return game_.layer_of(object) != game_.layer_of(game_.background);
    };
    if (std::ranges::any_of(meanings_[*background].members, is_apart)) {
      diagnostics_.error(game_.objects[game_.background].line,
                         "the background's objects are in several layers; this one's counts");
    }
    return;
  }
  game_.background = std::ranges::find_if_not(game_.layers, &Objects::empty)->front();
  diagnostics_.guess(game_.objects[0].line,
                     fmt::format("nothing in a layer is called 'background', so {} is taken for it",
                                 in_quotes(game_.objects[game_.background].name)));
}

void Names::list_glyphs() {
  for (Glyph& glyph : characters_) {
    const Meaning& meaning = meanings_[*find(glyph.character)];
    if (meaning.kind == Meaning::Kind::property) continue;

    Layers taken = {Object::no_layer};
    for (const int object : meaning.members) {
      if (!contains(taken, game_.layer_of(object))) {
        taken.push_back(game_.layer_of(object));
        glyph.objects.push_back(object);
      } else if (game_.layer_of(object) != Object::no_layer && !contains(glyph.objects, object)) {
        diagnostics_.error(
            game_.objects[object].line,
            fmt::format("{} is left out of {}, which has another object of its layer",
                        in_quotes(game_.objects[object].name), in_quotes(glyph.written)));
      }
    }
    game_.glyphs.push_back(std::move(glyph));
  }
}

}  // namespace parproof::puzzlescript
