#pragma once

// The sections that give names their meaning: objects, legend and collision layers.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game.hpp"
#include "source.hpp"

namespace parproof::puzzlescript {

/// Each meaning has a number, which for an object is its own. An object's synonyms share it.
class Names {
 public:
  /// Fills in the game's objects, layers, glyphs, player and background.
  Names(const Source& source, Game& game, Diagnostics& diagnostics);

  [[nodiscard]] std::optional<int> find(std::string_view name) const;
  [[nodiscard]] const Meaning& operator[](int number) const { return meanings_[number]; }

 private:
  void read_objects(std::span<const SourceLine> lines);
  void declare_object(const SourceLine& line);
  void read_sprite(std::span<const SourceLine>& lines);
  void read_legend(std::span<const SourceLine> lines);
  bool define(const SourceLine& line, bool is_last_try);
  Meaning join(int line, std::span<const std::string_view> words);
  void read_layers(std::span<const SourceLine> lines);
  void place_in_layer(int line, std::string_view name, int layer);
  void find_roles();
  void list_glyphs();
  void name(const SourceLine& line, std::string_view word, int number);

  Game& game_;
  Diagnostics& diagnostics_;
  std::vector<Meaning> meanings_;
  std::map<std::string, int, std::less<>> numbers_;
  /// Names of one character, as they were defined.
  std::vector<Glyph> characters_;
  std::size_t members_ = 0;
};

}  // namespace parproof::puzzlescript
