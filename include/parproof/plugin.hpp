#pragma once

// Shared objects for `--plugin`. See docs/plugins.md.

#include <array>

#include "parproof/detail/header_digest.hpp"
#include "parproof/parproof.hpp"
#include "parproof/search.hpp"
#include "parproof/toolkit/keyword_file.hpp"
#include "parproof/version.hpp"

namespace parproof {

/// What a plug-in adds.
struct Plugin : Extensions {
  Adapters adapters{};
};

/// The adapter of a puzzle that is one struct. Besides being `Playable`, it has static functions
/// `info()`, `read(text, settings)` and `sample_level(random)`, like those of `Adapter`. Its files
/// begin with the puzzle's name, below any title and comments, unless it has a static `recognise`.
/// It may have a static `variant`, `with_note` and `edits` too.
template <Playable P>
class PuzzleAdapter final : public Adapter {
 public:
  PuzzleAdapter() {
    info_.abilities = detail::declared_abilities<P>();
    info_.single_threaded = detail::is_single_threaded<P>;
  }

  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    if constexpr (requires {
                    { P::recognise(head) } -> std::same_as<Recognition>;
                  }) {
      return P::recognise(head);
    } else {
      return toolkit::recognise_header(head, info_.name);
    }
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return P::read(text, settings);
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    return P::sample_level(random);
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    if constexpr (requires { P::variant(variation, random); }) {
      return P::variant(variation, random);
    } else {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::optional<std::string> with_note(
      const Text& text, const Level& level, std::span<const std::string> moves) const override {
    if constexpr (requires { P::with_note(text, level, moves); }) {
      return P::with_note(text, level, moves);
    } else {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::vector<LevelEdit> edits(const Text& text, const Level& level,
                                             const Settings& settings) const override {
    if constexpr (requires { P::edits(text, level, settings); }) {
      return P::edits(text, level, settings);
    } else {
      return {};
    }
  }

 private:
  AdapterInfo info_ = P::info();
};

namespace detail {

/// Differs between builds whose headers differ. The sizes catch what a digest of the text cannot,
/// such as another standard library or its debug mode.
constexpr std::array<std::uint64_t, 8> interface_stamp = {
    PARPROOF_HEADER_DIGEST, sizeof(Level),   sizeof(AdapterInfo), sizeof(Step),
    sizeof(Tile),           sizeof(Context), sizeof(Verdict),     sizeof(Plugin)};

#ifdef __OPTIMIZE__
constexpr bool is_optimised = true;
#else
constexpr bool is_optimised = false;
#endif

}  // namespace detail
}  // namespace parproof

/// Begins the function that fills in a `parproof::Plugin` of this name. The version and the stamp
/// are read through C functions before anything else in the plug-in is called.
#define PARPROOF_PLUGIN(plugin)                                                     \
  extern "C" [[gnu::visibility("default")]] const char* parproof_version() {        \
    return PARPROOF_VERSION;                                                        \
  }                                                                                 \
  extern "C" [[gnu::visibility("default")]] const std::uint64_t* parproof_stamp() { \
    return parproof::detail::interface_stamp.data();                                \
  }                                                                                 \
  extern "C" [[gnu::visibility("default")]] bool parproof_is_optimised() {          \
    return parproof::detail::is_optimised;                                          \
  }                                                                                 \
  extern "C" [[gnu::visibility("default")]] void parproof_register(parproof::Plugin&(plugin))

/// The whole of a plug-in for one puzzle.
#define PARPROOF_PUZZLE_PLUGIN(Puzzle)                      \
  PARPROOF_PLUGIN(plugin) {                                 \
    using Adapter = parproof::PuzzleAdapter<Puzzle>;        \
    plugin.adapters.push_back(std::make_unique<Adapter>()); \
  }
