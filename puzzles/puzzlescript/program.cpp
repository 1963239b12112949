#include "program.hpp"

#include <ranges>
#include <set>

#include "rewriting.hpp"

namespace parproof::puzzlescript {
namespace {

/// Compiles one rule.
class RuleCompiler {
 public:
  RuleCompiler(const Game& game, const Grid& grid, const Reach& reach, const Planes& planes,
               const LiveRules& live, const Rule& rule)
      : game_(game),
        grid_(grid),
        reach_(reach),
        planes_(planes),
        rule_(rule),
        crowded_(live.crowded),
        unsure_(live.crowded) {}

  CompiledRule compile() {
    for (const Bracket& bracket : rule_.brackets) {
      for (const Run& run : bracket) compile_run(run, &run != bracket.data());
      // Brackets may overlap, so the next may not find what it has matched.
      unsure_.insert(unsure_.end(), touched_.begin(), touched_.end());
      touched_.clear();
    }
    compiled_.direction = rule_.direction;
    compiled_.commands = rule_.commands;
    compiled_.is_simultaneous = is_simultaneous();
    compiled_.settles = compiled_.is_simultaneous && !feeds_itself();
    return std::move(compiled_);
  }

 private:
  enum class Use : std::uint8_t { tested, cleared, set };

  struct Access {
    int plane;
    Use use;
    const RuleCell* cell;
  };

  void compile_run(const Run& run, bool follows_ellipsis) {
    Pattern& pattern = compiled_.patterns.emplace_back();
    const CellSet starts = reach_.starts(run, rule_.direction);
    pattern.starts.assign(starts.words().begin(), starts.words().end());
    pattern.starts.resize((pattern.starts.size() + lane_count - 1) / lane_count * lane_count);
    pattern.length = static_cast<int>(run.size());
    pattern.follows_ellipsis = follows_ellipsis;

    offset_ = 0;
    for (const RuleCell& cell : run) {
      cell_ = &cell;
      places_ = starts.shifted(offset_);
      add_tests(cell, pattern);
      add_object_writes(cell, pattern);
      add_movement_writes(cell, pattern);
      if (!cell.random_objects.empty() || !cell.random_movements.empty()) {
        pattern.draws.push_back({offset_, &cell});
        for (const int object : cell.random_objects) touched_.push_back(game_.layer_of(object));
        touched_.insert(touched_.end(), cell.random_movements.begin(), cell.random_movements.end());
      }
      offset_ += grid_.step(rule_.direction);
    }

    compiled_.writes = compiled_.writes || pattern.writes();
  }

  [[nodiscard]] bool meets(const CellSet& facts) const { return (places_ & facts).any(); }

  Bit access(int plane, Use use) {
    accesses_.push_back({plane, use, cell_});
    return plane * word_bits + offset_;
  }

  void require(int plane) {
    compiled_.patterns.back().tests.push_back({access(plane, Use::tested), 0});
    compiled_.needs.add(planes_.presence_of(plane));
  }

  void forbid(int plane) {
    compiled_.patterns.back().tests.push_back({access(plane, Use::tested), ~Word{0}});
  }

  void add_tests(const RuleCell& cell, Pattern& pattern) {
    for (const Motion motion : cell.moving) require(planes_.of(motion));
    for (const int object : cell.present) {
      if (meets(reach_.may_lack(object))) require(planes_.of(object));
    }
    for (const int object : cell.absent) {
      if (meets(reach_.may_have(object))) forbid(planes_.of(object));
    }
    for (const int layer : cell.stationary) {
      for (const Movement movement : movements) {
        if (meets(reach_.may_move({layer, movement}))) forbid(planes_.of({layer, movement}));
      }
    }
    for (const Objects& members : cell.any) add_choice(members, pattern);
  }

  void add_choice(Objects members, Pattern& pattern) {
    if (!meets(reach_.may_not_be({Meaning::Kind::property, members}))) return;
    std::erase_if(members, [&](int object) { return !meets(reach_.may_have(object)); });
    if (members.size() == 1) {
      require(planes_.of(members[0]));
      return;
    }
    std::vector<Bit>& choice = pattern.choices.emplace_back();
    for (const int object : members) choice.push_back(access(planes_.of(object), Use::tested));
  }

  void write(Pattern& pattern, int layer, int plane, bool value) {
    touched_.push_back(layer);
    (value ? pattern.sets : pattern.clears)
        .push_back(access(plane, value ? Use::set : Use::cleared));
    if (value) pattern.made.add(planes_.presence_of(plane));
  }

  /// Whether a match shows that the object is not there.
  [[nodiscard]] bool rules_out(const RuleCell& cell, int object, const Layers& unsure) const {
    const int layer = game_.layer_of(object);
    const auto is_rival = [&](int other) {
      return other != object && game_.layer_of(other) == layer;
    };
    const auto are_rivals = [&](const Objects& members) {
      return std::ranges::all_of(members, is_rival);
    };
    return !contains(unsure, layer) &&
           (contains(cell.absent, object) || std::ranges::any_of(cell.present, is_rival) ||
            std::ranges::any_of(cell.any, are_rivals));
  }

  void add_object_writes(const RuleCell& cell, Pattern& pattern) {
    std::set<int> removed(cell.removed.begin(), cell.removed.end());
    for (const int layer : cell.emptied) {
      for (const int object : game_.layers[layer]) {
        if (planes_.varies(object)) removed.insert(object);
      }
    }
    for (const int object : removed) {
      if (!contains(cell.added, object) && !rules_out(cell, object, unsure_) &&
          meets(reach_.may_have(object)))
        write(pattern, game_.layer_of(object), planes_.of(object), false);
    }
    for (const int object : cell.added) {
      const bool is_there =
          contains(cell.present, object) && !contains(unsure_, game_.layer_of(object));
      if (!is_there && meets(reach_.may_lack(object)))
        write(pattern, game_.layer_of(object), planes_.of(object), true);
    }
  }

  void add_movement_writes(const RuleCell& cell, Pattern& pattern) {
    const auto is_settled = [&](int layer) {
      return !contains(unsure_, layer) &&
             (contains(cell.stationary, layer) ||
              contains(cell.moving | std::views::transform(&Motion::layer), layer));
    };
    std::vector<Motion> cleared = cell.spent;
    for (const int layer : cell.stopped) {
      if (rule_.rigid) pattern.rigid_marks.push_back({offset_, layer});
      if (is_settled(layer)) continue;
      for (const Movement movement : movements) cleared.push_back({layer, movement});
    }
    for (const Motion motion : cleared) {
      if (!contains(cell.started, motion) && meets(reach_.may_move(motion)))
        write(pattern, motion.layer, planes_.of(motion), false);
    }
    for (const Motion motion : cell.started) {
      if (!contains(cell.moving, motion) || contains(unsure_, motion.layer))
        write(pattern, motion.layer, planes_.of(motion), true);
    }
  }

  /// All matches are found on one board, so cells with rival demands never lie in the same place.
  [[nodiscard]] bool are_apart(const RuleCell& one, const RuleCell& other) const {
    const auto excludes = [&](const RuleCell& cell, const Objects& objects) {
      return std::ranges::any_of(objects,
                                 [&](int object) { return rules_out(cell, object, crowded_); });
    };
    return excludes(one, other.present) || excludes(other, one.present);
  }

  /// The order of the matches cannot matter if no cell writes a plane that another cell, in the
  /// same place, tests or writes otherwise. A cell may spoil its own match, but then only its
  /// pattern may write, since the partners of a spoilt match would be passed over.
  [[nodiscard]] bool is_simultaneous() const {
    constexpr std::size_t most_compared = 128;
    const auto is_plain = [](const Pattern& pattern) {
      return pattern.rigid_marks.empty() && pattern.draws.empty();
    };
    const auto has_two_ellipses = [](const Bracket& bracket) { return bracket.size() > 2; };
    if (accesses_.size() > most_compared || !std::ranges::all_of(compiled_.patterns, is_plain) ||
        std::ranges::any_of(rule_.brackets, has_two_ellipses))
      return false;
    const bool has_one_writer = std::ranges::count_if(compiled_.patterns, &Pattern::writes) <= 1;
    for (const Access& one : accesses_) {
      for (const Access& other : accesses_) {
        if (one.plane != other.plane || one.use == other.use) continue;
        if (one.cell == other.cell ? !has_one_writer : !are_apart(*one.cell, *other.cell))
          return false;
      }
    }
    return true;
  }

  /// Whether one cell writes a plane that another uses otherwise. If not, no write makes a new
  /// match.
  [[nodiscard]] bool feeds_itself() const {
    return std::ranges::any_of(accesses_, [&](const Access& one) {
      return std::ranges::any_of(accesses_, [&](const Access& other) {
        return one.plane == other.plane && one.use != other.use && one.cell != other.cell;
      });
    });
  }

  const Game& game_;
  const Grid& grid_;
  const Reach& reach_;
  const Planes& planes_;
  const Rule& rule_;
  const Layers& crowded_;
  CompiledRule compiled_;
  std::vector<Access> accesses_;

  /// Layers on which a match says too little about what a write finds.
  Layers unsure_;
  Layers touched_;
  /// The cell in hand, its distance from the start of its run, and where it may lie.
  const RuleCell* cell_ = nullptr;
  int offset_ = 0;
  CellSet places_;
};

Union union_of(const Meaning& meaning, const Planes& planes) {
  Union all{{}, meaning.kind == Meaning::Kind::aggregate};
  for (const int object : meaning.members) {
    if (all.is_aggregate || planes.of(object) != Planes::nowhere)
      all.planes.push_back(planes.of(object));
  }
  return all;
}

MovingLayer moving_layer(int layer, const Game& game, const Reach& reach, const Planes& planes) {
  MovingLayer moving;
  moving.layer = layer;
  moving.plane = planes.of({layer, Movement::up});
  for (const Movement movement : movements)
    moving.presence |= moving.presences[index_of(movement)] =
        planes.presence_of(planes.of({layer, movement})).movements;
  for (const Movement direction : directions)
    moving.passable[index_of(direction)] = reach.passable({layer, direction});
  for (const int object : game.layers[layer]) {
    if (planes.varies(object)) moving.objects.push_back(planes.of(object));
    if (planes.of(object) != Planes::nowhere && contains(game.player.members, object))
      moving.players.push_back(planes.of(object));
  }
  return moving;
}

std::vector<CompiledGroup> compile_phase(const Phase& phase, const auto& compile) {
  std::vector<CompiledGroup> groups;
  std::vector<std::size_t> numbers;  // Of the first group that is kept, from each on
  for (const Group& group : phase) {
    numbers.push_back(groups.size());
    CompiledGroup compiled{{~Word{0}, ~Word{0}}, {}, {}, group.rules[0].random};
    for (const Rule& rule : group.rules) {
      std::optional<CompiledRule> live = compile(rule);
      if (!live || (!live->writes && live->commands == 0 && !compiled.is_random)) continue;
      compiled.needs.objects &= live->needs.objects;
      compiled.needs.movements &= live->needs.movements;
      compiled.rules.push_back(std::move(*live));
    }
    if (group.loop_start) compiled.loop_start = numbers[*group.loop_start];
    if (!compiled.rules.empty() || compiled.loop_start) groups.push_back(std::move(compiled));
  }
  return groups;
}

}  // namespace

LiveRules::LiveRules(const Game& game, const Reach& reach) {
  for (const Group& group : game.phases | std::views::join) {
    for (const Rule& rule : group.rules) {
      if (!reach.may_fire(rule)) continue;
      rules.push_back(&rule);
      commands |= rule.commands;
      has_rigid = has_rigid || rule.rigid;
      bool draws = group.rules[0].random;
      for (const RuleCell& cell : rule.brackets | std::views::join | std::views::join) {
        draws = draws || !cell.random_objects.empty() || !cell.random_movements.empty();
        for (const int layer : layers_crowded_by(cell, game)) {
          if (!contains(crowded, layer)) crowded.push_back(layer);
        }
      }
      if (draws) random_line = std::min(rule.line, random_line.value_or(INT_MAX));
    }
  }
}

Program::Program(const Game& game, const Grid& grid, const Reach& reach, const Planes& planes,
                 const LiveRules& live)
    : player(union_of(game.player, planes)) {
  auto next_live = live.rules.begin();
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    phases[phase] =
        compile_phase(game.phases[phase], [&](const Rule& rule) -> std::optional<CompiledRule> {
          if (next_live == live.rules.end() || *next_live != &rule) return {};
          ++next_live;
          return RuleCompiler(game, grid, reach, planes, live, rule).compile();
        });
  }
  for (int layer = 0; layer < std::ssize(game.layers); ++layer) {
    if (planes.of({layer, Movement::up}) != Planes::nowhere)
      moving_layers.push_back(moving_layer(layer, game, reach, planes));
  }
  const Union anything{{}, true};
  for (const WinCondition& condition : game.win_conditions) {
    conditions.push_back({condition.quantifier, union_of(condition.subject, planes),
                          condition.place ? union_of(*condition.place, planes) : anything});
  }
}

}  // namespace parproof::puzzlescript
