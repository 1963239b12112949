#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "parproof/state_space.hpp"

namespace parproof::detail {

/// Owns the facets of one state space.
class FacetTable {
 public:
  FacetTable();
  FacetTable(const FacetTable&) = delete;
  FacetTable& operator=(const FacetTable&) = delete;
  ~FacetTable();

  template <class Facet>
  void add(Facet facet) {
    keep(Facet::name, std::make_shared<const Facet>(std::move(facet)));
  }

  [[nodiscard]] const StateSpace::Facet* find(std::string_view name) const;

 private:
  struct Entry;

  void keep(std::string_view name, std::shared_ptr<const StateSpace::Facet> facet);

  std::vector<Entry> entries_;
};

}  // namespace parproof::detail
