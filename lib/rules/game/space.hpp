#pragma once

#include "game/state_table.hpp"
#include "parproof/detail/facets/costly.hpp"
#include "parproof/state_space.hpp"
#include "protocol/pool.hpp"

namespace parproof::rules {

Abilities abilities_of(Offers offers);

/// A level whose moves come from a pool, a batch at a time.
class OutsideSpace final : public StateSpace {
 public:
  OutsideSpace(Pool& pool, std::string start, Facts facts, detail::Context& context);

  [[nodiscard]] Traits traits() const override;
  [[nodiscard]] std::vector<Word> start() const override { return {key_of(start_, start_facts_)}; }
  void expand(Worker& worker, std::span<const Word> keys, EdgeBatch& edges) const override;
  void classify(Worker& worker, std::span<const Word> keys,
                std::span<StateKind> kinds) const override;
  [[nodiscard]] const Facet* facet(std::string_view name) const override;

  /// Throws `ContractError` if the state came with other facts before.
  [[nodiscard]] Word key_of(std::string_view state, Facts facts) const;
  [[nodiscard]] const StateTable& table() const { return table_; }

 private:
  /// An expansion that is asked for again later, when it must come out the same.
  struct Witness {
    Word key;
    std::string edges;
  };

  /// Adds the edges of each key to `links_`, and where they begin to `places`.
  void fetch(std::span<const Word> keys, std::vector<std::uint32_t>& places) const;

  Pool& pool_;
  detail::Context& context_;
  Offers offers_;
  std::string start_;
  Facts start_facts_;
  detail::CostlyFacet costly_;
  HeuristicFacet heuristic_;
  mutable StateTable table_;
  /// For each expansion, the number of edges, then each one's key and, with costs, its cost.
  mutable detail::Buffer<std::uint32_t> links_;
  mutable std::vector<Witness> witnesses_;
  mutable std::uint64_t batches_ = 0;
  mutable std::uint64_t unchecked_ = 0;
};

/// All that the rules said about a state's moves, for people to compare.
std::string summary_of(Edges edges);

/// Throws `BadReply` unless the summaries are equal.
void require_same_moves(std::string_view state, const std::string& first,
                        const std::string& second);

}  // namespace parproof::rules
