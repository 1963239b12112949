#include "techniques/group/stabiliser_chain.hpp"

#include <utility>

namespace parproof::detail {

Cells orbits_of(const std::vector<Permutation>& generators, std::size_t size) {
  Cells orbits = identity(size);
  for (std::size_t least = 0; least < size; ++least) {
    if (orbits[least] != least) continue;
    for (std::vector<std::size_t> waiting = {least}; !waiting.empty();) {
      const std::size_t place = waiting.back();
      waiting.pop_back();
      for (const Permutation& generator : generators) {
        const std::size_t next = generator[place];
        if (std::exchange(orbits[next], least) != least) waiting.push_back(next);
      }
    }
  }
  return orbits;
}

StabiliserChain::StabiliserChain(const std::vector<Permutation>& generators, std::size_t size,
                                 Context& context)
    : context_(context), reservation_(context.memory()) {
  reservation_.add(size * size * (sizeof(Permutation) + 4));
  for (std::size_t level = 0; level < size; ++level) {
    levels_.push_back({{}, std::vector<Permutation>(size), {}});
    levels_.back().transversal[level] = identity(size);
  }
  for (const Permutation& generator : generators) add(0, generator);
  for (Level& level : levels_) level.orbits = orbits_of(level.generators, size);
}

bool StabiliserChain::contains(std::size_t level, Permutation permutation) const {
  for (; level < size(); ++level) {
    if (permutation[level] == level) continue;
    const Permutation& back = transversal(level, permutation[level]);
    if (back.empty()) return false;
    follow_with(permutation, back);
  }
  return true;
}

/// Every product of a coset's representative and a generator either opens a new coset, or gives a
/// member of the next level (Schreier's lemma), and all of those generate that level.
void StabiliserChain::add(std::size_t level, const Permutation& generator) {
  if (contains(level, generator)) return;
  Level& own = levels_[level];
  own.generators.push_back(generator);
  std::vector<std::pair<std::size_t, std::size_t>> products;  // A place and a generator.
  for (std::size_t place = level; place < size(); ++place) {
    if (!own.transversal[place].empty()) products.emplace_back(place, own.generators.size() - 1);
  }
  for (std::size_t next = 0; next < products.size(); ++next) {
    if (next % 16 == 0) context_.check();
    const auto [from, factor] = products[next];
    const Permutation product = followed_by(inverse(own.transversal[from]), own.generators[factor]);
    const std::size_t place = product[level];
    if (!own.transversal[place].empty()) {
      add(level + 1, followed_by(product, own.transversal[place]));
      continue;
    }
    reservation_.add(size() * sizeof(std::uint16_t));
    own.transversal[place] = inverse(product);
    for (std::size_t each = 0; each < own.generators.size(); ++each)
      products.emplace_back(place, each);
  }
}

}  // namespace parproof::detail
