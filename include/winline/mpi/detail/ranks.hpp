#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include <mpi.h>

#include <winline/detail/memory/array.hpp>
#include <winline/mpi/detail/mail.hpp>

namespace winline::detail {

/// Unwinds a search that has failed on another rank.
struct FailedElsewhere {
  int rank;
};

/// It is seen only if the caller has told MPI to return errors.
inline void check_mpi(int status) {
  if (status != MPI_SUCCESS)
    throw std::runtime_error("winline: an MPI call failed, with code " + std::to_string(status));
}

/// The `Cluster` of a communicator.
///
/// No rank may be left waiting. So whatever can throw is followed by a roll call before any other
/// message, and a rank that has failed goes straight to one, where the others learn of it.
class Ranks {
 public:
  static constexpr int nobody = INT_MAX;

  Ranks(MPI_Comm communicator, Meter& meter)
      : communicator_(communicator), outbox_(meter), received_(meter) {
    check_mpi(MPI_Comm_rank(communicator, &rank_));
    check_mpi(MPI_Comm_size(communicator, &size_));
    for (auto* list : {&out_.sizes, &out_.places, &in_.sizes, &in_.places}) list->resize(size());
  }

  std::size_t rank() const { return std::size_t(rank_); }
  std::size_t size() const { return std::size_t(size_); }

  template <class Write, class Read>
  void trade(Write write, Read read) {
    outbox_.bytes.clear();
    for (std::size_t to = 0; to < size(); ++to) {
      out_.places[to] = as_count(outbox_.bytes.size());
      write(to, outbox_);
      out_.sizes[to] = as_count(outbox_.bytes.size()) - out_.places[to];
    }
    exchange();
    for (std::size_t from = 0; from < size(); ++from) {
      Inbox inbox(received_.begin() + in_.places[from], std::size_t(in_.sizes[from]));
      read(from, inbox);
    }
  }

  /// Returns the first rank that has failed, or `nobody`.
  int roll_call(bool has_failed) const { return reduce(has_failed ? rank_ : nobody, MPI_MIN); }

  template <class Integer>
  Integer reduce(Integer own, MPI_Op operation) const {
    std::int64_t value = own;
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, operation, communicator_));
    return Integer(value);
  }

  /// These two are for after the last roll call.
  template <SentAsItIs T>
  void broadcast(int source, T& value) const {
    check_mpi(MPI_Bcast(&value, sizeof value, MPI_BYTE, source, communicator_));
  }
  template <class List>
  void broadcast_list(int source, List& list) const {
    std::size_t size = list.size();
    broadcast(source, size);
    list.resize(size);
    check_mpi(
        MPI_Bcast(list.data(), as_count(size * sizeof list[0]), MPI_BYTE, source, communicator_));
  }

 private:
  struct Blocks {
    std::vector<int> sizes, places;
  };

  static int as_count(std::size_t bytes) {
    if (bytes > INT_MAX) throw std::bad_alloc();
    return int(bytes);
  }

  void go_on_together() const {
    if (const int failed = roll_call(false); failed != nobody) throw FailedElsewhere{failed};
  }

  void exchange() {
    go_on_together();
    check_mpi(
        MPI_Alltoall(out_.sizes.data(), 1, MPI_INT, in_.sizes.data(), 1, MPI_INT, communicator_));
    std::size_t total = 0;
    for (std::size_t from = 0; from < size(); ++from) {
      in_.places[from] = as_count(total);
      total += std::size_t(in_.sizes[from]);
    }
    received_.make_room(std::size_t(as_count(total)));
    go_on_together();
    check_mpi(MPI_Alltoallv(outbox_.bytes.begin(), out_.sizes.data(), out_.places.data(), MPI_BYTE,
                            received_.begin(), in_.sizes.data(), in_.places.data(), MPI_BYTE,
                            communicator_));
  }

  MPI_Comm communicator_;
  int rank_ = 0;
  int size_ = 0;
  Outbox outbox_;
  Array<char> received_;
  Blocks out_, in_;
};

}  // namespace winline::detail
