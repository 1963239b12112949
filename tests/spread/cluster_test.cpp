#include <barrier>
#include <thread>

#include "parproof/detail/cluster.hpp"
#include "spread/graphs.hpp"

namespace parproof::tests {
namespace {

/// Ranks that are threads of one process. tests/mpi runs real ones.
class ThreadNetwork final : public detail::Network {
 public:
  struct Hall {
    std::barrier<> barrier;
    std::vector<const detail::Messages*> posted;
  };

  ThreadNetwork(Hall& hall, unsigned rank) : hall_(hall), rank_(rank) {}

  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override { return hall_.posted.size(); }

  void exchange(const detail::Messages& outgoing, detail::Messages& incoming) override {
    hall_.posted[rank_] = &outgoing;
    hall_.barrier.arrive_and_wait();
    incoming = {};
    for (const detail::Messages* sent : hall_.posted) {
      const detail::Keys words = sent->content(rank_);
      incoming.messages.push_back(
          {incoming.words.size(), words.size(), sent->messages[rank_].label});
      incoming.words.insert(incoming.words.end(), words.begin(), words.end());
    }
    hall_.barrier.arrive_and_wait();
  }

 private:
  Hall& hall_;
  unsigned rank_;
};

void on_ranks(unsigned count, const std::function<void(detail::Cluster&)>& work) {
  ThreadNetwork::Hall hall{std::barrier<>(count), std::vector<const detail::Messages*>(count)};
  std::vector<std::jthread> ranks(count);
  for (unsigned rank = 0; rank < count; ++rank) {
    ranks[rank] = std::jthread([&, rank] {
      ThreadNetwork network(hall, rank);
      detail::Cluster cluster(network);
      work(cluster);
      cluster.finish();
    });
  }
}

void expect_single_process_answers(const GraphPuzzle& puzzle, unsigned ranks, Options options) {
  for (const char* algorithm : {"auto", "bfs"}) {
    options.algorithm = algorithm;
    on_ranks(ranks, [&](detail::Cluster& cluster) {
      EXPECT_EQ((GraphRun{puzzle, options, &cluster}.search().stopped_by), Limit::none);
    });
  }
  const detail::Census expected = GraphRun{puzzle}.count(false);
  on_ranks(ranks, [&](detail::Cluster& cluster) {
    expect_same(GraphRun{puzzle, options, &cluster}.count(false), expected);
  });
}

TEST(Cluster, AgreesWithOneProcessInMemoryAndOnDisk) {
  const Sandbox sandbox;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    expect_single_process_answers(small_graph(seed), 1 + (seed / 10),
                                  {.threads = 1, .disk = {seed % 10 < 2 ? sandbox.path() : ""}});
  }
}

TEST(Cluster, MakesManyRoundsOnManyThreads) {
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    expect_single_process_answers(GraphPuzzle({40'000, 160'000, seed == 0, 2}, seed), 3,
                                  {.threads = 2});
  }
}

TEST(Cluster, ALimitOnOneRankStopsAllAndTheyResume) {
  const Sandbox sandbox;
  const GraphPuzzle puzzle({5'000, 7'000, true, 1}, 4);
  ASSERT_GT(puzzle.optimum(), 6);
  const Options options{.algorithm = "bfs", .threads = 1, .disk = {sandbox.path(), true}};
  on_ranks(3, [&](detail::Cluster& cluster) {
    GraphRun run{puzzle, options, &cluster};
    if (cluster.rank() == 2) run.options.node_limit = 20;
    const Verdict verdict = run.search();
    EXPECT_EQ(verdict.stopped_by, Limit::nodes);
    EXPECT_GT(verdict.statistics.expanded, 20U);
  });
  on_ranks(3, [&](detail::Cluster& cluster) {
    GraphRun run{puzzle, options, &cluster};
    run.options.node_limit = 0;
    EXPECT_GT(run.search().lower_bound, 3);
  });
  on_ranks(3, [&](detail::Cluster& cluster) {
    EXPECT_EQ((GraphRun{puzzle, options, &cluster}.search().status), Status::optimal);
  });
}

TEST(Cluster, RanksMustHaveOneLevel) {
  on_ranks(2, [&](detail::Cluster& cluster) {
    const GraphPuzzle puzzle({500, 2'000, true, 1}, cluster.rank());
    EXPECT_THAT(
        ([&] { return GraphRun{puzzle, {}, &cluster}.count(true); }),
        ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("rank 1 has another level")));
  });
}

TEST(Cluster, AFailureOnOneRankEndsTheOthers) {
  const GraphPuzzle puzzle = small_graph(0);
  on_ranks(3, [&](detail::Cluster& cluster) {
    if (cluster.rank() == 1) return;
    EXPECT_THAT(([&] { return GraphRun{puzzle, {}, &cluster}.count(true); }),
                ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("rank 1 could not go on")));
  });
}

}  // namespace
}  // namespace parproof::tests
