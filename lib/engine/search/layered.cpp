#include "search/layered.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "search/shadow_layer.hpp"
#include "search/storage.hpp"
#include "search/sweep.hpp"

namespace parproof::detail {
namespace {

/// Breadth-first search from one end or both.
///
/// Between steps, no solution is as short as the two depths together. So a neighbour of one side's
/// newest layer that lies on a solution one move longer is in the other side's newest layer, and
/// any such meeting is optimal. With one end, the solved states stand in for the other side. With
/// a reflection, one side is both: the other is its image.
class LayeredSearch {
 public:
  LayeredSearch(Proof& proof, const LayeredSettings& settings, Quotient& quotient)
      : proof_(proof),
        settings_(settings),
        quotient_(quotient),
        space_(proof.space()),
        context_(proof.context()),
        width_(space_.key_words()),
        reflects_(settings.from_both_ends && quotient.reflects()),
        storage_(quotient, {settings.from_both_ends ? "both ends" : "one end", settings.may_spread},
                 context_) {
    add_side(Direction::forward, space_.start());
    if (settings.from_both_ends && !reflects_) add_side(Direction::backward, space_.goals());
  }

  LayeredSearch(const LayeredSearch&) = delete;
  LayeredSearch& operator=(const LayeredSearch&) = delete;
  ~LayeredSearch() { note_stored(); }

  /// Stores `most_layers` more at most, and counts them in `stored_layers`.
  void run(int most_layers, int& stored_layers) {
    stored_layers = 0;
    take_up_layers();
    for (; !proof_.settled(); ++stored_layers) {
      Side& side = *std::ranges::min_element(sides_, {}, &Side::newest_size);
      if (side.newest_size() == 0) {
        proof_.refute(exhaustion(side));
      } else if (stored_layers == most_layers || is_hopeless_to_store(side)) {
        look_ahead(side, SIZE_MAX);
      } else {
        step(side);
      }
    }
    storage_.discard();
  }

 private:
  using Path = std::vector<Key>;

  /// Beyond this many states, one more length is tried with a shadow before the layer is stored.
  static constexpr double huge_layer = 5e7;

  void add_side(Direction direction, Keys ends) {
    sides_.emplace_back(direction, ends, storage_.open(direction), quotient_, context_);
  }

  /// Learns again what an earlier run had proved when it finished its layers. With a reflection,
  /// a layer is stored before it is met with its own image.
  void take_up_layers() {
    const Side& side = sides_.front();
    const int length = length_at(side, 0);
    if (length == 0) return;
    proof_.raise_lower_bound(reflects_ ? length : length + 1);
    if (reflects_ && side.newest_size() != 0) look_for_meeting(side, 0);
  }

  /// The side that another one meets; null when it looks for solved states.
  [[nodiscard]] const Side* facing(const Side& side) const {
    if (reflects_) return &side;
    return sides_.size() == 1 ? nullptr : &sides_[side.direction() == Direction::forward ? 1 : 0];
  }

  void note_stored() {
    std::uint64_t stored = 0;
    for (const Side& side : sides_) stored += side.store().size();
    context_.note_stored(stored);
  }

  [[nodiscard]] std::string exhaustion(const Side& side) const {
    const std::uint64_t count = side.store().size();
    const std::string positions = fmt::format("{} position{}{}", count, count == 1 ? "" : "s",
                                              quotient_.merges() ? " up to symmetry" : "");
    return side.direction() == Direction::forward
               ? fmt::format("play can reach only {}, and none is solved", positions)
               : fmt::format("the goal can be reached from only {}, and not the start", positions);
  }

  /// Spares the time of filling all memory in vain. While layers grow fast, the search cannot end
  /// by exhaustion without room for some of the layer after the next.
  [[nodiscard]] bool is_hopeless_to_store(const Side& side) {
    const double keys = side.expected_size() * (1 + (side.growth() / 8));
    return settings_.beyond_memory && side.growth() >= 4 &&
           keys * static_cast<double>(width_ * sizeof(Word)) >
               1.5 * static_cast<double>(storage_.available());
  }

  /// Tries the lengths that lie up to so many moves beyond the layers, and stores nothing.
  void look_ahead(const Side& side, std::size_t most_moves) {
    look_for_meeting(side, 1);
    if (proof_.settled()) return;
    const Side& other = *facing(side);
    if (!prepare_for(side, 1)) return;
    ShadowLayer shadow(other, quotient_, context_);
    const auto visit = [&](unsigned worker, Keys keys) { return shadow.find(worker, keys); };
    for (std::size_t moves = 1; moves < most_moves && prepare_for(side, moves); ++moves) {
      const int length = length_at(side, moves + 1);
      if (length < proof_.lower_bound()) continue;
      context_.note_depth(length);
      std::optional<Path> meeting =
          run_sweep(side, {moves, reflects_, true, visit}, quotient_, context_);
      if (meeting) {
        Key met = meeting->back();
        if (reflects_) quotient_.reflect(0, met);
        meeting->push_back(shadow.parent_of(met));
        if (reflects_) quotient_.unreflect(0, meeting->back());
      }
      conclude(side, length, meeting);
    }
  }

  /// Tries the next length, and deepens the side if that is not the optimum.
  void step(Side& side) {
    // A fast-growing last layer would be most of the memory, and would never be used. Looking for
    // the meeting first costs a second expansion of the earlier layers, which are small beside it.
    if (reflects_ ||
        (side.store().delays_duplicates() && side.newest_size() >= 1024 && side.growth() >= 2)) {
      const bool looked = look_for_meeting(side, 1);
      if (settings_.beyond_memory && side.growth() >= 6 && side.expected_size() > huge_layer)
        look_ahead(side, 2);
      if (proof_.settled()) return;
      side.begin_layer();
      run_sweep(side, {.counted = !looked, .visit = storing(side)}, quotient_, context_);
    } else {
      meet_and_store(side);
      if (proof_.settled()) return;
    }
    side.finish_layer();
    note_stored();
    if (reflects_ && side.newest_size() != 0) look_for_meeting(side, 0);
  }

  static Sweep::Visit storing(const Side& side) {
    return [&side](unsigned worker, Keys keys) {
      side.store().add(worker, keys);
      return std::nullopt;
    };
  }

  [[nodiscard]] std::optional<std::size_t> find_meeting(const Side& side, unsigned worker,
                                                        Keys keys) const {
    const Side* other = facing(side);
    return other != nullptr ? other->store().meet(worker, keys) : space_.find_solved(keys);
  }

  /// Runs a sweep that calls `find_meeting`. A store that put its answer off gives just the key
  /// that met, so the way to that is found again.
  std::optional<Path> sweep_for_meeting(const Side& side, const Sweep& sweep) {
    std::optional<Path> meeting = run_sweep(side, sweep, quotient_, context_);
    const Side* other = facing(side);
    if (meeting || other == nullptr) return meeting;
    Key met = other->store().finish_meeting();
    if (met.empty()) return std::nullopt;
    if (reflects_) quotient_.unreflect(0, met);
    return sweep.moves == 0 ? Path{met} : Path{side.parent_of(side.depth(), met), met};
  }

  /// The length of a solution that has these moves between the newest layers.
  [[nodiscard]] int length_at(const Side& side, std::size_t moves) const {
    const Side* other = facing(side);
    return static_cast<int>(side.depth() + moves + (other != nullptr ? other->depth() : 0));
  }

  /// Gets ready for a sweep of some moves, and returns whether the search goes on.
  bool prepare_for(const Side& side, std::size_t moves) {
    if (settings_.before_step && moves > 0 && !proof_.settled()) {
      const double growth = std::max(1.0, side.growth());
      settings_.before_step(static_cast<double>(side.newest_size()) * std::pow(growth, moves - 1));
    }
    if (proof_.settled()) return false;
    context_.note_depth(length_at(side, moves));
    if (const Side* other = facing(side)) other->store().prepare_to_meet();
    return true;
  }

  /// Returns false when that length was ruled out already.
  bool look_for_meeting(const Side& side, std::size_t moves) {
    const int length = length_at(side, moves);
    if (length < proof_.lower_bound() || !prepare_for(side, moves)) return false;
    const auto visit = [&](unsigned worker, Keys keys) { return find_meeting(side, worker, keys); };
    conclude(side, length, sweep_for_meeting(side, {moves, reflects_, true, visit}));
    return true;
  }

  void meet_and_store(Side& side) {
    if (!prepare_for(side, 1)) return;
    const auto visit = [&](unsigned worker, Keys keys) {
      const auto found = find_meeting(side, worker, keys);
      if (!found) side.store().add(worker, keys);
      return found;
    };
    std::optional<Path> meeting;
    try {
      side.begin_layer();
      meeting = sweep_for_meeting(side, {.visit = visit});
    } catch (const Stopped& stop) {
      // One more length is free.
      if (stop.limit == Limit::memory && storage_.is_local()) look_for_meeting(side, 1);
      if (!proof_.settled()) throw;
      return;
    }
    conclude(side, length_at(side, 1), meeting);
  }

  /// Records what a whole sweep for a meeting showed.
  void conclude(const Side& side, int length, const std::optional<Path>& meeting) {
    proof_.raise_lower_bound(meeting ? length : length + 1);
    if (meeting && !proof_.settled()) proof_.offer(trail_through(side, *meeting));
  }

  /// `meeting` leads from the side's newest layer to the other's.
  Trail trail_through(const Side& side, const Path& meeting) {
    Path path = side.path_to_end(meeting.front());
    std::ranges::reverse(path);
    path.insert(path.end(), meeting.begin() + 1, meeting.end());
    if (const Side* other = facing(side)) {
      Key met = std::move(path.back());
      path.pop_back();
      if (reflects_) quotient_.reflect(0, met);
      for (Key& key : other->path_to_end(met)) {
        if (reflects_) quotient_.unreflect(0, key);
        path.push_back(std::move(key));
      }
    }
    if (side.direction() == Direction::backward) std::ranges::reverse(path);
    Trail classes;
    for (const Key& key : path) classes.insert(classes.end(), key.begin(), key.end());
    return quotient_.lift(classes);
  }

  Proof& proof_;
  const LayeredSettings& settings_;
  Quotient& quotient_;
  const Space& space_;
  Context& context_;
  std::size_t width_;
  bool reflects_;
  Storage storage_;
  std::deque<Side> sides_;
};

}  // namespace

void search_layers(Proof& proof, const LayeredSettings& settings) {
  Quotient quotient(proof.space(), proof.context(), settings.symmetry);
  int stored_layers = 0;
  for (int most_layers = INT_MAX;; most_layers = std::min(stored_layers, most_layers - 1)) {
    try {
      LayeredSearch(proof, settings, quotient).run(most_layers, stored_layers);
      return;
    } catch (const Stopped& stop) {
      // A store that has run out of memory is spoilt, so the layers that fitted are made again.
      if (stop.limit != Limit::memory || !settings.beyond_memory || stored_layers == 0) throw;
    }
  }
}

}  // namespace parproof::detail
