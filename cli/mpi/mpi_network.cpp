#include "mpi/mpi_network.hpp"

#include <mpi.h>

#include <cstdio>

#include "exit_code.hpp"

namespace parproof::cli {

MpiNetwork::MpiNetwork(int& count, char**& arguments) {
  int granted = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_SERIALIZED, &granted);
  if (granted < MPI_THREAD_SERIALIZED) {
    std::fputs("parproof: this MPI library cannot be called from several threads in turn\n",
               stderr);
    MPI_Abort(MPI_COMM_WORLD, static_cast<int>(ExitCode::bad_input));
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours_);
  MPI_Comm_free(&machine);
}

MpiNetwork::~MpiNetwork() { MPI_Finalize(); }

void MpiNetwork::exchange(const detail::Messages& outgoing, detail::Messages& incoming) {
  // First the size and the label of each message, and then the words. A round is small enough for
  // MPI to count in `int`.
  std::vector<Word> slips_out;
  std::vector<int> sizes_out;
  std::vector<int> starts_out;
  for (const detail::Messages::Message& message : outgoing.messages) {
    slips_out.insert(slips_out.end(), {message.size, message.label});
    sizes_out.push_back(static_cast<int>(message.size));
    starts_out.push_back(static_cast<int>(message.start));
  }
  std::vector<Word> slips_in(slips_out.size());
  MPI_Alltoall(slips_out.data(), 2, MPI_UINT64_T, slips_in.data(), 2, MPI_UINT64_T, MPI_COMM_WORLD);

  std::vector<int> sizes_in;
  std::vector<int> starts_in;
  std::size_t words = 0;
  incoming.messages.clear();
  for (std::size_t slip = 0; slip < slips_in.size(); slip += 2) {
    incoming.messages.push_back({words, slips_in[slip], slips_in[slip + 1]});
    sizes_in.push_back(static_cast<int>(slips_in[slip]));
    starts_in.push_back(static_cast<int>(words));
    words += slips_in[slip];
  }
  incoming.words.resize(words);
  // MPI forbids two buffers at one address, which empty vectors would be.
  Word unused = 0;
  MPI_Alltoallv(outgoing.words.data(), sizes_out.data(), starts_out.data(), MPI_UINT64_T,
                words == 0 ? &unused : incoming.words.data(), sizes_in.data(), starts_in.data(),
                MPI_UINT64_T, MPI_COMM_WORLD);
}

}  // namespace parproof::cli
