#pragma once

#include <vector>

#include "parproof/detail/cluster.hpp"

namespace parproof::cli {

/// All processes of an MPI job. MPI runs while it lives, and a failure of MPI ends the job.
class MpiNetwork final : public detail::Network {
 public:
  MpiNetwork(int& count, char**& arguments);
  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;
  ~MpiNetwork() override;

  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override { return size_; }
  void exchange(const detail::Messages& outgoing, detail::Messages& incoming) override;

  /// The ranks on this machine.
  [[nodiscard]] unsigned neighbours() const { return neighbours_; }

 private:
  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
};

}  // namespace parproof::cli
