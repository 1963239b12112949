#include "techniques/group/short_words.hpp"

#include <algorithm>
#include <stdexcept>

namespace parproof::detail {

ShortWords::ShortWords(const std::vector<Permutation>& generators, const StabiliserChain& chain,
                       Context& context)
    : generators_(generators),
      context_(context),
      reservation_(context.memory()),
      random_(context.options().seed) {
  for (const Permutation& generator : generators) {
    const auto undoing = std::ranges::find(generators, inverse(generator));
    if (undoing == generators.end()) throw std::logic_error("a permuting move has no inverse");
    inverses_.push_back(static_cast<std::uint16_t>(undoing - generators.begin()));
  }
  reservation_.add(chain.size() * chain.size() * sizeof(Entry));
  table_.assign(chain.size(), std::vector<Entry>(chain.size()));
  for (std::size_t level = 0; level < chain.size(); ++level) {
    table_[level][level].product.permutation = identity(chain.size());
    for (std::size_t place = level + 1; place < chain.size(); ++place) {
      missing_ += chain.transversal(level, place).empty() ? 0 : 1;
    }
  }
}

bool ShortWords::fill(std::uint64_t most_work) {
  constexpr int rounds_once_full = 2;
  for (int polished = 0; polished <= rounds_once_full && work_ < most_work;) {
    sift_random_products();
    for (std::size_t level = 0; level < table_.size() && work_ < most_work; ++level) {
      sift_pairs(level);
      extend_orbit(level);
    }
    if (missing_ == 0) {
      ++polished;
    } else {
      longest_ += longest_ / 4;
    }
  }
  return missing_ == 0;
}

void ShortWords::append(Product& first, const Product& second) {
  work_ += first.permutation.size();
  follow_with(first.permutation, second.permutation);
  auto rest = second.moves.begin();
  for (;
       rest != second.moves.end() && !first.moves.empty() && inverses_[first.moves.back()] == *rest;
       ++rest) {
    first.moves.pop_back();
  }
  first.moves.insert(first.moves.end(), rest, second.moves.end());
}

Product ShortWords::inverted(const Product& product) const {
  Product result{inverse(product.permutation), {product.moves.rbegin(), product.moves.rend()}};
  for (std::uint16_t& move : result.moves) move = inverses_[move];
  return result;
}

void ShortWords::keep(std::size_t level, std::size_t place, Product product) {
  Entry& entry = table_[level][place];
  if (entry.product.permutation.empty()) {
    reservation_.add((product.permutation.size() + product.moves.capacity()) *
                     sizeof(std::uint16_t));
    --missing_;
  } else if (entry.product.moves.size() <= product.moves.size()) {
    return;
  }
  entry = {std::move(product), true};
}

void ShortWords::sift(std::size_t level, Product product) {
  for (; level < table_.size() && !product.moves.empty() && product.moves.size() <= longest_;
       ++level) {
    const std::size_t place = product.permutation[level];
    if (place == level) continue;
    const Product& known = transversal(level, place);
    if (!known.permutation.empty() && known.moves.size() <= product.moves.size()) {
      append(product, known);
      continue;
    }
    const Product displaced = known;
    keep(level, place, inverted(product));
    if (displaced.permutation.empty()) return;
    append(product, displaced);
  }
}

void ShortWords::sift_random_products() {
  for (std::size_t count = 0; count < 4 * table_.size() * table_.size(); ++count) {
    if (count % 64 == 0) context_.check();
    Product product{identity(table_.size()), {}};
    for (int length = random_.between(1, 6); length > 0; --length) {
      const auto move = static_cast<std::uint16_t>(random_.below(generators_.size()));
      append(product, {generators_[move], {move}});
    }
    sift(0, std::move(product));
  }
}

void ShortWords::sift_pairs(std::size_t level) {
  std::vector<Entry> entries;
  for (Entry& entry : table_[level]) {
    if (!entry.product.moves.empty()) entries.push_back(entry);
    entry.is_new = false;
  }
  for (const Entry& first : entries) {
    context_.check();
    const Product outward = inverted(first.product);
    for (const Entry& second : entries) {
      if (!first.is_new && !second.is_new) continue;
      for (const Product* start : {&first.product, &outward}) {
        if (start->moves.size() + second.product.moves.size() > longest_) continue;
        Product product = *start;
        append(product, second.product);
        sift(level, std::move(product));
      }
    }
  }
}

/// A deeper level's member may carry a place to one that this level can already bring home.
void ShortWords::extend_orbit(std::size_t level) {
  for (std::size_t deeper = level + 1; deeper < table_.size(); ++deeper) {
    context_.check();
    for (const Entry& entry : table_[deeper]) {
      const Product& first = entry.product;
      for (std::size_t place = deeper; !first.moves.empty() && place < table_.size(); ++place) {
        const Product& second = transversal(level, first.permutation[place]);
        const std::size_t length = first.moves.size() + second.moves.size();
        const Product& known = transversal(level, place);
        if (second.permutation.empty() || length > longest_) continue;
        if (!known.permutation.empty() && known.moves.size() <= length) continue;
        Product product = first;
        append(product, second);
        keep(level, place, std::move(product));
      }
      work_ += first.moves.empty() ? 0 : table_.size();
    }
  }
}

}  // namespace parproof::detail
