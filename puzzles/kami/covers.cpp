#include "covers.hpp"

#include <algorithm>

#include "flood_rules.hpp"
#include "parproof/detail/instructions.hpp"

namespace parproof::kami {
namespace {

/// One island of a position, whose merged regions are the elements.
struct Island {
  Graph graph;
  /// For each element, one of the level's regions in it.
  std::vector<int> sites;
};

std::vector<Island> islands_in(const Grouping& merged) {
  std::vector<Island> islands;
  for (Grouping& island : islands_of(merged.graph)) {
    for (int& node : island.first_node) node = merged.first_node[node];
    islands.push_back({std::move(island.graph), std::move(island.first_node)});
  }
  return islands;
}

/// What the two games share: their steps are paints in the real game.
class PaintingCover : public Cover {
 public:
  PaintingCover(const Design& design, const Island& island, KeyPainter painter)
      : design_(design), sites_(island.sites), painter_(std::move(painter)) {}

  [[nodiscard]] const Outline& outline() const final { return outline_; }

  void perform(Word* key, int site, int action, Word* held) const final {
    const Colouring colours = painter_(key, site, action);
    if (!outline_.joining) return;
    std::fill_n(held, outline_.words, 0);
    for (const int region : region_at(design_.regions.graph, colours, site)) {
      const auto found = std::ranges::lower_bound(sites_, region);
      if (found == sites_.end() || *found != region) continue;
      const auto element = found - sites_.begin();
      held[element / 64] |= Word{1} << (element % 64);
    }
  }

 protected:
  /// Returns where to write the seed's part.
  Word* add_seed(int element, int label) {
    outline_.seeds.push_back({sites_[element], label, std::vector<Word>(outline_.part_words())});
    return outline_.seeds.back().part.data();
  }

  Outline outline_;

 private:
  const Design& design_;
  std::vector<int> sites_;  // In rising order.
  KeyPainter painter_;
};

/// Kami with every merged region played on a board of its own, so that none is in another's way.
/// A step paints a part, which takes in the regions that touch it and began with that colour.
///
/// Relaxation. By induction, each region that a real game forms lies within a part of its colour
/// that costs the moves spent on it: a move grows the painted region's part, which takes in the
/// untouched neighbours of the new colour, and the other neighbours of that colour are joined.
///
/// Dominance. A superset takes in no less, and touches no less.
///
/// Early joining. If A and B touch, then instead of painting each in colour c, paint A in B's
/// colour, join them, and paint the union in c. That is two steps again, and takes in no less.
template <std::size_t Words>
class KamiCover final : public PaintingCover {
  using Set = RegionSet<Words>;

 public:
  KamiCover(const Design& design, const Island& island, const KeyPainter& painter)
      : PaintingCover(design, island, painter), quilt_(island.graph, design.colour_count()) {
    outline_ = {Words, design.colour_count(), true, design.target};
    beyond_.resize(quilt_.size() * (most_radius + 1));
    for (int element = 0; element < quilt_.size(); ++element) {
      Word* seed = add_seed(element, quilt_.colour_of(element));
      Set ball = Set::of(element);
      for (int radius = 0; radius <= most_radius; ++radius) {
        if (radius <= 1) ball.store(seed + (radius * Words));
        beyond_[(element * (most_radius + 1)) + radius] = quilt_.all() - ball;
        if (ball != quilt_.all()) ball = quilt_.halo(ball);
      }
    }
  }

  std::size_t grow(const Word* part, int label, int new_label, Word* parts,
                   int* actions) const override {
    if (label == new_label) return 0;
    const Set set = Set::load(part);
    const Set halo = Set::load(part + Words);
    const Set taken = (halo - set) & quilt_.with_colour(new_label);
    (set | taken).store(parts);
    (halo | quilt_.halo(taken)).store(parts + Words);
    actions[0] = new_label;
    return 1;
  }

  /// The rating is the sum of the squared distances to the regions that are left.
  [[nodiscard]] std::optional<int> rate(const Word* part, int label, int steps) const override {
    const int rating = detail::run_fastest([&] {
      RingRoom room;
      Rings& outside = room.rings;
      outside[0] = quilt_.all() - Set::load(part);
      if (outside[0].empty()) return 0;
      if (steps == 0 || colour_bound(outside[0], label) > steps) return -1;
      int sum = outside[0].size();
      Set left = quilt_.all() - Set::load(part + Words);
      Set ring = outside[0] - left;
      for (int depth = 1;; ++depth) {
        if (depth <= most_radius) {
          outside[depth] = left;
          if (depth == steps && !has_centre(outside, steps)) return -1;
        }
        if (left.empty()) return sum;
        sum += ((2 * depth) + 1) * left.size();
        ring = quilt_.halo(ring) & left;
        left -= ring;
      }
    });
    return rating < 0 ? std::nullopt : std::optional(rating);
  }

 private:
  static constexpr int most_radius = 40;
  /// The regions that are further than 0, 1, 2 and so on from some place.
  using Rings = std::array<Set, most_radius + 1>;

  /// Spares a rating the clearing of rings that it never reads.
  union RingRoom {
    RingRoom() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
    Rings rings;
  };

  /// The further steps needed for the colours that are left outside a part.
  ///
  /// Let r more steps use s more seeds, and so s joins. Count the part's own last step with them.
  /// A join ties two of these r + 1 steps to one colour, so they have at most r + 1 - s colours,
  /// and any other colour that is left must be all seeds. That makes r + 1 colours at most; and
  /// that many only if the label is one of them, and a seed is the last region of another colour.
  [[nodiscard]] int colour_bound(const Set& outside, int label) const {
    int colours = 0;
    bool has_lone_region = false;
    for (int colour = 0; colour < quilt_.colour_count(); ++colour) {
      const int size = (outside & quilt_.with_colour(colour)).size();
      colours += size != 0 ? 1 : 0;
      has_lone_region |= size == 1 && colour != label;
    }
    return colours - (has_lone_region && !(outside & quilt_.with_colour(label)).empty() ? 1 : 0);
  }

  /// Whether, with the part shrunk to a point, some centre has every region within `steps`, and
  /// those at exactly that distance in one colour. Without one the part cannot be completed.
  ///
  /// Count the given part as free. Any part of cost k built on it or apart from it has a centre
  /// with all of it within k, and all but its *rim* within k - 1; the rim is what has the part's
  /// label as its own colour, and the given part while it has not been painted again. A step keeps
  /// this true. No rim touches another from outside, so joined parts of costs a and b have centres
  /// at most a + b apart, and a point between, within b of the first and a of the second, serves.
  [[nodiscard]] bool has_centre(const Rings& outside, int steps) const {
    const auto suits = [&](const Set& beyond, const Set& rim) {
      return beyond.empty() &&
             (rim.empty() || (rim - quilt_.with_colour(quilt_.colour_of(rim.first()))).empty());
    };
    if (suits(outside[steps], outside[steps - 1])) return true;
    // A path from the centre runs either through the part or past it. The farther out the centre
    // is, the more regions it must reach past the part, and a few of those mostly rule out all.
    Set centres = outside[0];
    Set reached;
    const auto rules_out_all = [&](int region) {
      centres -= beyond_[(region * (most_radius + 1)) + steps];
      return centres.empty();
    };
    for (int distance = 1; distance <= steps; ++distance) {
      const Set& far = outside[steps - distance];
      if ((far - reached).any_of(rules_out_all)) return false;
      reached = far;
      const Set& nearly_far = outside[std::max(0, steps - distance - 1)];
      const auto is_centre = [&](int centre) {
        return suits({}, nearly_far & beyond_[(centre * (most_radius + 1)) + steps - 1]);
      };
      if ((centres - outside[distance]).any_of(is_centre)) return true;
      centres = centres & outside[distance];
    }
    return false;
  }

  Quilt<Words> quilt_;
  std::vector<Set> beyond_;  // Each region's rings.
};

/// Flood-It is its own relaxation, with one seed and no joins. A part is a `Tide`: the regions
/// that it reaches and, in the top bits of the last word, the colours that it has finished.
template <std::size_t Words>
class FloodCover final : public PaintingCover {
  using Set = RegionSet<Words>;

 public:
  FloodCover(const Design& design, const Island& island, const KeyPainter& painter, int origin,
             std::optional<int> last_colour)
      : PaintingCover(design, island, painter),
        quilt_(island.graph, design.colour_count()),
        shift_(64 - design.colour_count()) {
    outline_ = {Words, last_colour ? design.colour_count() : 1, false, last_colour};
    const Set flood = Set::of(origin);
    store({quilt_.halo(flood), quilt_.colours_in(quilt_.all() - flood)},
          add_seed(origin, last_colour ? quilt_.colour_of(origin) : 0));
  }

  /// A move that leaves the tide as it was is left out, unless it is the last and sets the colour.
  std::size_t grow(const Word* part, int label, int new_label, Word* parts,
                   int* actions) const override {
    return detail::run_fastest([&] {
      const Tide<Words> tide = load(part);
      const ColourSet finishable = tide.finishable(quilt_);
      ColourSet tried = finishable != 0 ? finishable & -finishable : tide.colours;
      if (outline_.goal_label) tried = ColourSet{label != new_label} << new_label;
      std::size_t count = 0;
      for (; tried != 0; tried &= tried - 1) {
        actions[count] = std::countr_zero(tried);
        const Set flooded = tide.reach & quilt_.with_colour(actions[count]);
        const Tide<Words> next{tide.reach | quilt_.halo(flooded),
                               tide.colours & ~(finishable & tried & -tried)};
        store(next, parts + (Words * count));
        count +=
            next.colours != tide.colours || !(next.reach - tide.reach).empty() || tide.colours == 0
                ? 1
                : 0;
      }
      return count;
    });
  }

  [[nodiscard]] std::optional<int> rate(const Word* part, int /*label*/, int steps) const override {
    const FloodBound bound =
        detail::run_fastest([&] { return flood_bound(quilt_, load(part), steps); });
    return bound.moves > steps ? std::nullopt : std::optional(bound.dryness);
  }

 private:
  [[nodiscard]] Tide<Words> load(const Word* part) const {
    return {Set::load(part) & quilt_.all(), ~part[Words - 1] >> shift_};
  }

  void store(const Tide<Words>& tide, Word* part) const {
    tide.reach.store(part);
    part[Words - 1] |= ~tide.colours << shift_;
  }

  Quilt<Words> quilt_;
  int shift_;
};

/// Makes the cover with the narrowest sets that have this many bits.
template <template <std::size_t> class Sized, std::size_t MostWords, class... Arguments>
std::unique_ptr<const Cover> make_cover(int bits, const Arguments&... arguments) {
  if (bits <= 128) return std::make_unique<Sized<2>>(arguments...);
  if (bits <= 256) return std::make_unique<Sized<4>>(arguments...);
  if (bits <= 512) return std::make_unique<Sized<8>>(arguments...);
  return std::make_unique<Sized<MostWords>>(arguments...);
}

}  // namespace

Covers kami_covers(const Design& design, const Colouring& colours, const KeyPainter& painter) {
  Covers covers;
  for (const Island& island : islands_in(regions_of(design.regions.graph, colours))) {
    covers.push_back(
        make_cover<KamiCover, most_regions / 64>(island.graph.size(), design, island, painter));
  }
  return covers;
}

Covers flood_covers(const Design& design, const Colouring& colours, std::optional<int> last_colour,
                    const KeyPainter& painter) {
  const Grouping merged = regions_of(design.regions.graph, colours);
  const int site = merged.first_node[merged.group_of[design.regions.group_of[design.origin]]];
  Covers covers;
  for (const Island& island : islands_in(merged)) {
    const auto found = std::ranges::find(island.sites, site);
    if (found == island.sites.end()) continue;
    const auto origin = static_cast<int>(found - island.sites.begin());
    const int bits = island.graph.size() + design.colour_count();
    covers.push_back(make_cover<FloodCover, (most_regions / 64) + 2>(bits, design, island, painter,
                                                                     origin, last_colour));
  }
  return covers;
}

}  // namespace parproof::kami
