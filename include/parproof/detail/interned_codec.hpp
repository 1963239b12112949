#pragma once

#include <absl/hash/hash.h>

#include <memory>
#include <new>
#include <type_traits>

#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// Gives each distinct state a number, whatever its type. Any threads. Numbers go by arrival, so
/// one thread always gives the same ones.
class Interner {
 public:
  struct Type {
    std::size_t size;
    std::size_t alignment;
    bool may_own_memory;
    bool (*equal)(const void* left, const void* right);
    void (*copy)(const void* from, void* to);
    void (*destroy)(void* state);
  };

  Interner(const Type& type, Context& context);
  Interner(const Interner&) = delete;
  Interner& operator=(const Interner&) = delete;
  ~Interner();

  /// Throws `Stopped`.
  Word number_of(const void* state, std::size_t hash) const;
  [[nodiscard]] const void* state_at(Word number) const;

 private:
  class Tables;
  std::unique_ptr<Tables> tables_;
};

/// The key of a state with no packed form is its number.
template <class P>
class InternedCodec {
 public:
  using State = typename P::State;

  InternedCodec(const P& /*puzzle*/, Context& context)
      : interner_({sizeof(State), alignof(State), !std::is_trivially_copyable_v<State>,
                   [](const void* left, const void* right) -> bool {
                     return as_state(left) == as_state(right);
                   },
                   [](const void* from, void* to) { new (to) State(as_state(from)); },
                   [](void* state) { static_cast<State*>(state)->~State(); }},
                  context) {}

  [[nodiscard]] static constexpr std::size_t words() { return 1; }

  void encode(const State& state, Word* key) const {
    *key = interner_.number_of(&state, absl::Hash<State>{}(state));
  }

  const State& decode(const Word* key) const { return as_state(interner_.state_at(*key)); }

 private:
  static const State& as_state(const void* state) { return *static_cast<const State*>(state); }

  Interner interner_;
};

}  // namespace parproof::detail
