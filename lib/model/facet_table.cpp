#include "parproof/detail/facet_table.hpp"

#include <algorithm>

namespace parproof::detail {

struct FacetTable::Entry {
  std::string_view name;
  std::shared_ptr<const StateSpace::Facet> facet;
};

FacetTable::FacetTable() = default;
FacetTable::~FacetTable() = default;

void FacetTable::keep(std::string_view name, std::shared_ptr<const StateSpace::Facet> facet) {
  entries_.push_back({name, std::move(facet)});
}

const StateSpace::Facet* FacetTable::find(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : found->facet.get();
}

}  // namespace parproof::detail
