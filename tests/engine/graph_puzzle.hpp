#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "parproof/parproof.hpp"

namespace parproof::tests {

/// A seeded random graph whose distances are known. Keys have any width, and the bound is
/// admissible but not consistent.
class GraphPuzzle {
 public:
  using State = std::size_t;
  using Move = std::size_t;
  static constexpr Abilities abilities = {Ability::packed, Ability::undoable, Ability::reversible,
                                          Ability::bounded, Ability::failing};
  static constexpr int unreachable = 1'000'000;

  struct Shape {
    std::size_t states;
    std::size_t edges;
    bool undirected;
    std::size_t key_words;
    std::size_t goals = 1;
  };

  GraphPuzzle(const Shape& shape, std::uint64_t seed)
      : shape_(shape),
        after_(shape.states),
        before_(shape.states),
        distances_(shape.states, unreachable) {
    Random random(seed);
    const auto link = [&](State from, State to) {
      after_[from].push_back(to);
      before_[to].push_back(from);
    };
    for (std::size_t edge = 0; edge < shape.edges; ++edge) {
      const State from = random.below(shape.states);
      const State to = random.below(shape.states);
      link(from, to);
      if (shape.undirected) link(to, from);
    }
    std::deque<State> waiting;
    goals([&](State goal) { distances_[waiting.emplace_back(goal)] = 0; });
    for (; !waiting.empty(); waiting.pop_front()) {
      for (const State earlier : before_[waiting.front()]) {
        if (distances_[earlier] != unreachable || failed(earlier)) continue;
        distances_[earlier] = distances_[waiting.front()] + 1;
        waiting.push_back(earlier);
      }
    }
  }

  [[nodiscard]] int optimum() const { return distances_[start()]; }

  [[nodiscard]] Abilities applicable() const {
    return shape_.undirected ? abilities : abilities.without(Ability::undoable);
  }

  [[nodiscard]] State start() const { return shape_.states - 1; }
  [[nodiscard]] bool solved(State state) const { return state < shape_.goals; }
  [[nodiscard]] bool failed(State state) const { return state % 17 == 16 && state != start(); }

  void goals(const auto& emit) const {
    for (State goal = 0; goal < shape_.goals; ++goal) emit(goal);
  }
  void successors(State state, const auto& emit) const {
    for (const State next : after_[state]) emit(next, next);
  }
  void predecessors(State state, const auto& emit) const {
    for (const State earlier : before_[state]) emit(earlier);
  }

  [[nodiscard]] int lower_bound(State state) const {
    return state % 3 == 0 && distances_[state] != unreachable ? distances_[state] : 0;
  }

  /// Keys differ only in their last word, so a search that compares less goes wrong.
  [[nodiscard]] std::size_t key_words() const { return shape_.key_words; }
  void pack(State state, Word* key) const {
    std::fill_n(key, key_words(), 0);
    key[key_words() - 1] = state;
  }
  [[nodiscard]] State unpack(const Word* key) const { return key[key_words() - 1]; }

 private:
  Shape shape_;
  std::vector<std::vector<State>> after_;
  std::vector<std::vector<State>> before_;
  std::vector<int> distances_;
};

}  // namespace parproof::tests
