#include "search/score/score_beam.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/key_table.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

struct ScoredNode {
  std::int64_t score = 0;
  std::uint32_t parent = 0;
  std::uint32_t choice = 0;
};

/// The best distinct states of one depth. Among equals, the first to be offered stays.
class ScoredLayer {
 public:
  ScoredLayer(std::size_t key_words, std::size_t width, Context& context)
      : key_words_(key_words), width_(width), context_(context), reservation_(context.memory()) {}

  void offer(Keys key, const ScoredNode& node) {
    if (cutoff_ && node.score <= *cutoff_) return;
    if (nodes.size() == nodes.capacity()) {
      // Twice the room for growing, and as much again while trimming.
      reservation_.resize(4 * (nodes.size() + 1) * (sizeof(ScoredNode) + key.size_bytes()));
    }
    nodes.push_back(node);
    keys_.insert(keys_.end(), key.begin(), key.end());
    if (nodes.size() / 2 > width_) trim();
  }

  /// Leaves the best first.
  void trim() {
    std::vector<std::uint32_t> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](auto index) { return nodes[index].score; });
    KeyTable<Width<>> table({key_words_}, context_);
    std::vector<ScoredNode> kept;
    for (std::size_t rank = 0; rank < order.size() && kept.size() < width_; ++rank) {
      table.insert(key(order[rank]));
      if (table.size() > kept.size()) kept.push_back(nodes[order[rank]]);
    }
    const Keys distinct = table.keys(0, table.size());
    keys_.assign(distinct.begin(), distinct.end());
    nodes.assign(kept.begin(), kept.end());
    if (nodes.size() == width_) cutoff_ = nodes.back().score;
  }

  [[nodiscard]] Keys key(std::size_t index) const {
    return Keys(keys_).subspan(index * key_words_, key_words_);
  }

  std::vector<ScoredNode> nodes;

 private:
  std::size_t key_words_;
  std::size_t width_;
  Context& context_;
  Reservation reservation_;
  std::vector<Word> keys_;
  std::optional<std::int64_t> cutoff_;
};

class ScoreBeam {
 public:
  ScoreBeam(const ScoreProblem& problem, std::size_t width, const std::set<std::uint32_t>& barred)
      : problem_(problem),
        width_(width),
        barred_(barred),
        batches_(std::min<std::size_t>(width, 32 * std::size_t{problem.context.threads()})),
        reservation_(problem.context.memory()) {}

  /// Without a score when every first move is barred.
  ScoredLine run() {
    Context& context = problem_.context;
    auto layer = std::make_unique<ScoredLayer>(problem_.start.size(), 1, context);
    layer->offer(problem_.start, {});
    for (int depth = 0; depth < problem_.moves && !layer->nodes.empty(); ++depth) {
      context.note_depth(depth);
      auto next = std::make_unique<ScoredLayer>(problem_.start.size(),
                                                depth + 1 == problem_.moves ? 1 : width_, context);
      expand(*layer, *next);
      next->trim();
      context.note_stored(next->nodes.size());
      reservation_.add(next->nodes.size() * sizeof(ScoredNode));
      history_.push_back(next->nodes);
      layer = std::move(next);
    }
    if (!layer->nodes.empty()) finish(layer->nodes.front().score, 0);
    return best_;
  }

 private:
  void expand(const ScoredLayer& layer, ScoredLayer& next) {
    for (std::size_t first = 0; first < layer.nodes.size(); first += batches_.size()) {
      const std::size_t count = std::min(batches_.size(), layer.nodes.size() - first);
      parallel_for(problem_.context.threads(), count, [&](unsigned /*worker*/, std::size_t index) {
        batches_[index].fill(problem_, layer.key(first + index));
        return true;
      });
      for (std::size_t index = 0; index < count; ++index) {
        const ScoredBatch& batch = batches_[index];
        const auto parent = static_cast<std::uint32_t>(first + index);
        const std::int64_t score = layer.nodes[parent].score;
        if (batch.size() == 0) finish(score, parent);
        for (std::uint32_t choice = 0; choice < batch.size(); ++choice) {
          if (history_.empty() && barred_.contains(choice)) continue;
          next.offer(batch.key(choice), {score + batch.points[choice], parent, choice});
        }
      }
    }
  }

  /// Play ends at this node of the newest layer.
  void finish(std::int64_t score, std::uint32_t node) {
    if (best_.score >= score) return;
    best_ = {.moves = std::vector<std::uint32_t>(history_.size()),
             .status = Status::bounded,
             .score = score};
    for (std::size_t depth = history_.size(); depth-- > 0; node = history_[depth][node].parent) {
      best_.moves[depth] = history_[depth][node].choice;
    }
  }

  const ScoreProblem& problem_;
  std::size_t width_;
  const std::set<std::uint32_t>& barred_;
  std::vector<ScoredBatch> batches_;
  std::vector<std::vector<ScoredNode>> history_;
  Reservation reservation_;
  ScoredLine best_;
};

}  // namespace

std::vector<ScoredLine> search_score_beam(const ScoreProblem& problem, std::size_t width) {
  // A beam soon holds the offspring of one first move only, so each line needs a beam of its own.
  std::vector<ScoredLine> lines;
  for (std::set<std::uint32_t> barred; lines.size() < problem.top;) {
    ScoredLine line = ScoreBeam(problem, width, barred).run();
    if (!line.score) break;
    barred.insert(line.moves.front());
    lines.push_back(std::move(line));
  }
  std::ranges::stable_sort(lines, std::greater{},
                           [](const ScoredLine& line) { return *line.score; });
  return lines;
}

}  // namespace parproof::detail
