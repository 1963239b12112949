#pragma once

#include <cstdint>
#include <vector>

#include "parproof/random.hpp"
#include "techniques/group/stabiliser_chain.hpp"

namespace parproof::detail {

/// A member of a group, with a sequence of the generators' numbers that makes it.
struct Product {
  Permutation permutation;
  std::vector<std::uint16_t> moves;
};

/// A short sequence of moves for each coset of a stabiliser chain, by Minkwitz's method: short
/// products are sifted through the table, which keeps the shortest that it sees for each coset.
class ShortWords {
 public:
  /// The inverse of each generator must be among them. All arguments must outlive this.
  ShortWords(const std::vector<Permutation>& generators, const StabiliserChain& chain,
             Context& context);

  /// Works until every coset has a sequence and a little longer, but stops after about `most_work`
  /// steps, each the move of one cell. Returns whether all have one. Throws `Stopped`.
  bool fill(std::uint64_t most_work);

  /// Like the chain's.
  [[nodiscard]] const Product& transversal(std::size_t level, std::size_t place) const {
    return table_[level][place].product;
  }

 private:
  struct Entry {
    Product product;
    bool is_new = false;
  };

  void append(Product& first, const Product& second);
  [[nodiscard]] Product inverted(const Product& product) const;
  void keep(std::size_t level, std::size_t place, Product product);
  void sift(std::size_t level, Product product);
  void sift_random_products();
  void sift_pairs(std::size_t level);
  void extend_orbit(std::size_t level);

  const std::vector<Permutation>& generators_;
  Context& context_;
  Reservation reservation_;
  std::vector<std::uint16_t> inverses_;
  std::vector<std::vector<Entry>> table_;
  std::size_t missing_ = 0;
  std::size_t longest_ = 8;  // Longer products are dropped.
  std::uint64_t work_ = 0;
  Random random_;
};

}  // namespace parproof::detail
