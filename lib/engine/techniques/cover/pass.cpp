#include "techniques/cover/pass.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "parproof/detail/instructions.hpp"
#include "parproof/detail/parallel.hpp"
#include "techniques/cover/overlap_index.hpp"
#include "techniques/cover/superset_index.hpp"

// Why an exhaustive pass misses nothing. Let m, within the limit, be the least cost of a whole
// part. Claim: for any part of cost k and p pieces that is used in making a whole one of cost m,
// the pass keeps a superset with the same cost and label and at most p pieces. By induction on k,
// then p. A superset can stand in for the part, so `rate` does not reject it.
// - A piece is grown from a cheaper part, for which a superset was kept and grown.
// - Otherwise the pieces touch in a connected graph. Root a spanning tree at the dearest piece, and
//   take a leaf as the side piece: it costs at most half of k, and the rest is connected. Supersets
//   of both were kept, and they touch. Their join is skipped only
//   - if the side piece adds nothing: leaving it out would then cost less than m;
//   - if its core touches the core of another piece: by early joining one piece can replace the
//     two, at the same cost since m is the least, and the claim holds for fewer pieces.
// - A part is dropped only for a superset with no more pieces.

namespace parproof::detail {
namespace {

/// Makes one label's parts at each cost. Its lists are reused.
class LevelMaker {
 public:
  LevelMaker(const Cover& cover, const PassLimits& limits, PartStore& store, Context& context,
             int label)
      : width_{cover.outline().words},
        cover_(cover),
        limits_(limits),
        store_(store),
        context_(context),
        label_(label),
        index_(width_.words(), context.memory()),
        candidates_(cover.outline().part_words(), context.memory()),
        kept_(cover.outline().part_words(), context.memory()),
        nearby_(cover.outline().part_words(), context.memory()),
        side_halos_(width_.words(), context.memory()),
        side_core_halos_(width_.words(), context.memory()),
        order_(context.memory()) {}

  /// `threads` is how many this call may use.
  void make(int cost, unsigned threads) {
    if (large_) context_.check();
    cost_ = cost;
    index_.clear();
    kept_.clear();
    grow_all();
    // A small index answers sooner than the puzzle does.
    const bool sift_first = candidates_.size() < many_parts;
    if (!sift_first) rate_all(candidates_, threads);
    sift();
    if (sift_first) rate_all(kept_, 1);
    if (cover_.outline().joining) {
      for (int side_cost = 1; 2 * side_cost <= cost; ++side_cost)
        with_width(words(), [&](auto width) { join_all(width, side_cost); });
      sift();
    }
    keep_best();
  }

  static constexpr std::size_t many_parts = 2048;

  std::uint64_t work = 0;
  bool exhaustive = true;

 private:
  /// The limits are looked at once for this many parts.
  static constexpr std::size_t stretch = 256;
  static constexpr std::size_t most_nearby = 48;

  [[nodiscard]] std::size_t words() const { return width_.words(); }

  [[nodiscard]] int rating_of(const Word* part) const {
    return cover_.rate(part, label_, limits_.cost - cost_).value_or(Origin::hopeless);
  }

  void grow_all() {
    std::array<int, Cover::most_growths> actions;
    for (int label = 0; label < cover_.outline().labels; ++label) {
      const PartList& parents = store_.at(cost_ - 1, label);
      for (std::uint32_t parent = 0; parent < parents.size(); ++parent) {
        if (parent % stretch == stretch - 1) context_.check();
        candidates_.reserve(Cover::most_growths);
        const std::size_t count = cover_.grow(parents.part(parent), label, label_,
                                              candidates_.part(candidates_.size()), actions.data());
        for (std::size_t child = 0; child < count; ++child) {
          candidates_.commit({.parent = parent,
                              .detail = static_cast<std::uint32_t>(actions[child]),
                              .parent_label_or_side_cost = static_cast<std::uint16_t>(label)});
        }
      }
    }
    work += candidates_.size();
    context_.count_generated(candidates_.size());
  }

  void rate_all(PartList& list, unsigned threads) {
    const auto rate_stretch = [&](unsigned /*worker*/, std::size_t number) {
      if (number != 0) context_.check();
      const std::size_t end = std::min(list.size(), (number + 1) * stretch);
      for (std::size_t index = number * stretch; index < end; ++index) {
        list.origin(index).rating = rating_of(list.part(index));
      }
      return true;
    };
    parallel_for(threads, (list.size() + stretch - 1) / stretch, std::cref(rate_stretch));
    list.drop_hopeless();
  }

  /// Fills `order_` with a list's indices in the low halves of words, sorted by the high halves.
  template <class Rank>
  void rank_all(const PartList& list, const Rank& rank) {
    order_.resize(list.size());
    run_fastest([&] {
      for (std::size_t index = 0; index < list.size(); ++index) {
        order_[index] = (Word{rank(list.part(index), list.origin(index))} << 32) | index;
      }
    });
    std::sort(order_.data(), order_.data() + order_.size());
  }

  /// Moves the candidates that nothing dominates to `kept_`. Those that could dominate go first.
  void sift() {
    rank_all(candidates_, [&](const Word* set, const Origin& origin) {
      std::uint32_t rank = (std::uint32_t{origin.pieces} << 16) | UINT16_MAX;
      for (std::size_t word = 0; word < words(); ++word) rank -= std::popcount(set[word]);
      return rank;
    });
    for (std::size_t place = 0; place < order_.size(); ++place) {
      if (place % stretch == stretch - 1) context_.check();
      const std::size_t index = order_[place] & UINT32_MAX;
      const Word* part = candidates_.part(index);
      if (index_.covers(part)) continue;
      index_.insert(part);
      kept_.add(part, candidates_.origin(index));
    }
    candidates_.clear();
  }

  /// Indexes the side pieces of one cost, and returns how many there are.
  std::size_t gather_sides(int side_cost) {
    const PartList& list = store_.at(side_cost, label_);
    std::size_t count = 0;
    for (; count < list.size() && list.origin(count).pieces == 1; ++count) {
      if (count == limits_.sides) {
        exhaustive = false;
        break;
      }
      side_halos_.put(count, list.part(count) + words());
      side_core_halos_.put(count, store_.core_of({side_cost, label_, count}) + words());
    }
    return count;
  }

  /// Visits those of the first `count` side pieces that touch a set, with cores that touch none of
  /// its.
  void for_each_suitable_side(const Word* set, const Word* cores, std::size_t count,
                              const auto& visit) {
    for (std::size_t block = 0; block * OverlapIndex::block_size < count; ++block) {
      const OverlapIndex::Block touching = side_halos_.overlapping(block, set);
      const OverlapIndex::Block crowding = side_core_halos_.overlapping(block, cores);
      for (std::size_t word = 0; word < touching.size(); ++word) {
        for_each_element((block * touching.size()) + word, touching[word] & ~crowding[word],
                         [&](std::uint32_t side) {
                           if (side < count) visit(side);
                         });
      }
    }
  }

  void join_all(auto width, int side_cost) {
    const std::size_t side_count = gather_sides(side_cost);
    const PartList& mains = store_.at(cost_ - side_cost, label_);
    std::vector<Word> cores(words());
    std::size_t unchecked = 0;
    for (std::uint32_t main = 0; side_count != 0 && main < mains.size(); ++main) {
      std::ranges::fill(cores, 0);
      store_.for_each_piece({cost_ - side_cost, label_, main}, [&](PartStore::Place piece) {
        const Word* core = store_.core_of(piece);
        for (std::size_t word = 0; word < words(); ++word) cores[word] |= core[word];
      });
      // Two pieces of one cost need to meet only once.
      const bool alike = 2 * side_cost == cost_ && main < side_count;
      const Word* set = mains.part(main);
      const std::size_t count = alike ? main : side_count;
      for_each_suitable_side(set, cores.data(), count, [&](std::uint32_t side) {
        join(width, {.parent = main,
                     .detail = side,
                     .pieces = static_cast<std::uint16_t>(mains.origin(main).pieces + 1),
                     .parent_label_or_side_cost = static_cast<std::uint16_t>(side_cost)});
      });
      flush_nearby();
      work += count / 32;
      unchecked += count;
      if (unchecked >= 64 * stretch) {
        unchecked = 0;
        context_.check();
      }
    }
  }

  /// The joins of one main part mostly include one another, so they are first compared among
  /// themselves.
  void join(auto width, const Origin& origin) {
    const int side_cost = origin.parent_label_or_side_cost;
    const Word* main = store_.at(cost_ - side_cost, label_).part(origin.parent);
    const Word* side = store_.at(side_cost, label_).part(origin.detail);
    if (is_subset(width, side, main)) return;
    nearby_.reserve(1);
    Word* joined = nearby_.part(nearby_.size());
    for (std::size_t word = 0; word < 2 * width.words(); ++word)
      joined[word] = main[word] | side[word];
    for (const Word* other = nearby_.part(0); other != joined; other += 2 * width.words()) {
      if (is_subset(width, joined, other)) return;
    }
    nearby_.commit(origin);
    if (nearby_.size() == most_nearby) flush_nearby();
  }

  void flush_nearby() {
    if (nearby_.size() == 0) return;
    for (std::size_t index = 0; index < nearby_.size(); ++index) {
      const Word* part = nearby_.part(index);
      Origin origin = nearby_.origin(index);
      if (index_.covers(part)) continue;
      origin.rating = rating_of(part);
      if (origin.rating != Origin::hopeless) candidates_.add(part, origin);
    }
    work += nearby_.size();
    context_.count_generated(nearby_.size());
    nearby_.clear();
  }

  /// Stores the most promising parts: the pieces, then the others, each with the best first.
  void keep_best() {
    PartList& level = store_.at(cost_, label_);
    rank_all(kept_, [](const Word* /*set*/, const Origin& origin) {
      return static_cast<std::uint32_t>(origin.rating);
    });
    exhaustive = exhaustive && kept_.size() <= limits_.width;
    const auto best = order_.span().first(std::min(kept_.size(), limits_.width));
    level.reserve(best.size());
    for (const bool pieces : {true, false}) {
      for (const Word entry : best) {
        const Origin& origin = kept_.origin(entry & UINT32_MAX);
        if ((origin.pieces == 1) == pieces) level.add(kept_.part(entry & UINT32_MAX), origin);
      }
    }
  }

  Width<> width_;
  const Cover& cover_;
  const PassLimits& limits_;
  PartStore& store_;
  Context& context_;
  int label_;
  bool large_ = width_.words() > 4;  // Then even a short list takes milliseconds.
  int cost_ = 0;

  SupersetIndex index_;
  PartList candidates_;
  PartList kept_;
  PartList nearby_;
  OverlapIndex side_halos_;
  OverlapIndex side_core_halos_;
  Buffer<Word> order_;
};

/// The whole parts of one cost, and one step from the first of them to each label that lacks one.
std::vector<PassOutcome::Solution> solutions_at(const Cover& cover, const PartStore& store,
                                                int cost) {
  const Cover::Outline& outline = cover.outline();
  std::vector<PassOutcome::Solution> solutions;
  std::vector<int> lacking;
  std::optional<PartStore::Place> first;
  for (int label = 0; label < outline.labels; ++label) {
    const PartList& list = store.at(cost, label);
    std::size_t index = 0;
    while (index < list.size() && list.origin(index).rating != 0) ++index;
    if (index == list.size()) {
      lacking.push_back(label);
      continue;
    }
    if (!first) first = {cost, label, index};
    solutions.push_back({label, store.plan_of({cost, label, index}).first});
  }
  if (!first) return {};

  std::vector<Word> parts(outline.part_words() * Cover::most_growths);
  std::array<int, Cover::most_growths> actions{};
  for (const int label : lacking) {
    const Word* whole = store.at(cost, first->label).part(first->index);
    if (cover.grow(whole, first->label, label, parts.data(), actions.data()) == 0) continue;
    auto [plan, site] = store.plan_of(*first);
    for (PlanStep& step : plan) ++step.next;  // From `none`, this leads to the new last step.
    plan.insert(plan.begin(), {site, actions[0], PlanStep::none, {whole, whole + outline.words}});
    solutions.push_back({label, std::move(plan)});
  }
  return solutions;
}

/// `make(cost, size)` makes a level from one of `size` parts.
std::vector<PassOutcome::Solution> climb(const Cover& cover, int most_cost, PartStore& store,
                                         Context& context,
                                         const std::function<void(int, std::size_t)>& make) {
  const Cover::Outline& outline = cover.outline();
  for (int label = 0; label < outline.labels; ++label) {
    PartList& seeds = store.at(0, label);
    for (std::size_t index = 0; index < seeds.size(); ++index) {
      seeds.origin(index).rating =
          cover.rate(seeds.part(index), label, most_cost).value_or(Origin::hopeless);
    }
    seeds.drop_hopeless();
  }
  std::size_t stored = 0;
  for (int cost = 0;; ++cost) {
    auto solutions = solutions_at(cover, store, cost);
    std::size_t size = 0;
    for (int label = 0; label < outline.labels; ++label) size += store.at(cost, label).size();
    context.note_stored(stored += size);
    // A join can skip a cost, so an empty level is the end only where there are none.
    const bool spent = outline.joining ? stored == 0 : size == 0;
    if (!solutions.empty() || spent || cost == most_cost) return solutions;
    for (std::size_t left = size; left != 0;) left -= context.claim(left);
    context.note_depth(cost + 1);
    store.add_level();
    make(cost + 1, outline.joining ? stored : size);
  }
}

}  // namespace

PassOutcome run_pass(const Cover& cover, const PassLimits& limits, Context& context) {
  const Cover::Outline& outline = cover.outline();
  PartStore store(outline, context.memory());
  std::vector<LevelMaker> makers;
  makers.reserve(outline.labels);
  for (int label = 0; label < outline.labels; ++label) {
    makers.emplace_back(cover, limits, store, context, label);
  }
  PassOutcome outcome;
  outcome.solutions = climb(cover, limits.cost, store, context, [&](int cost, std::size_t size) {
    const unsigned threads = size < LevelMaker::many_parts ? 1 : context.threads();
    // The label with the most parts takes longest, and so goes first.
    std::vector<int> labels(outline.labels);
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::sort(labels, std::greater{},
                      [&](int label) { return store.at(cost - 1, label).size(); });
    parallel_for(threads, makers.size(), [&](unsigned /*worker*/, std::size_t place) {
      makers[labels[place]].make(cost, std::max<unsigned>(1, threads / makers.size()));
      return true;
    });
  });
  for (const LevelMaker& maker : makers) {
    outcome.work += maker.work;
    outcome.exhaustive = outcome.exhaustive && maker.exhaustive;
  }
  return outcome;
}

}  // namespace parproof::detail
