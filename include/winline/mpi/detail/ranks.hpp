#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <mpi.h>

#include <winline/detail/keys/pack.hpp>
#include <winline/detail/keys/unpack.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

// Values as bytes, between processes of the same program.

/// A state that is compared through `key` may hold anything, but one that is sent may not.
template <class State>
constexpr bool require_sendable() {
  constexpr Fault fault = shape_of<State>().fault;
  static_assert(fault != Fault::pointer,
                "winline: a State with a pointer or a view cannot be sent to another rank, where "
                "it would point at nothing; keep that data in the game, and an index in the State");
  static_assert(fault == Fault::none || fault == Fault::pointer,
                "winline: to be sent to another rank, a State must be one that needs no key(): "
                "integers, containers and structs of those, or a class with winline_fields");
  return fault == Fault::none;
}

/// Others are sent packed.
template <class T>
concept SentAsItIs = std::is_trivially_copyable_v<T>;

class Outbox {
 public:
  explicit Outbox(Meter& meter) : bytes(meter) {}

  template <class T>
  void put(const T& value) {
    put_each(std::span(&value, 1));
  }

  template <class T>
  void put(const Array<T>& values) {
    put(values.size());
    put_each(std::span<const T>(values));
  }

  template <class T>
  void put_each(std::span<const T> values) {
    const auto write = [&](const void* first, std::size_t count) {
      const std::size_t size = bytes.size();
      bytes.make_room(size + count);
      if (count > 0) std::memcpy(bytes.end(), first, count);
      bytes.adopt(size + count);
    };
    if constexpr (SentAsItIs<T>) {
      write(values.data(), values.size_bytes());
    } else {
      for (const T& value : values) detail::write_bytes(value, write);
    }
  }

  Array<char> bytes;
};

class Inbox {
 public:
  Inbox(const char* first, std::size_t size) : at_(first), end_(first + size) {}

  template <class T>
  void get(T& value) {
    if constexpr (SentAsItIs<T>) {
      read(&value, 1);
    } else {
      detail::unpack_into(value, at_);
    }
  }

  template <class T>
  void get(Array<T>& values) {
    std::size_t count = 0;
    get(count);
    values.clear();
    if constexpr (SentAsItIs<T>) {
      append_bytes(values, count);
    } else {
      for (T value{}; count > 0; --count) append_one(values, value);
    }
  }

  /// For what `put_each` has put. The values start as copies of `model`.
  template <class T>
  void append_rest(Array<T>& values, const T& model) {
    if constexpr (SentAsItIs<T>) {
      append_bytes(values, std::size_t(end_ - at_) / sizeof(T));
    } else {
      for (T value = model; at_ != end_;) append_one(values, value);
    }
  }

 private:
  template <class T>
  void read(T* values, std::size_t count) {
    if (count > 0) std::memcpy(static_cast<void*>(values), at_, count * sizeof(T));
    at_ += count * sizeof(T);
  }

  template <class T>
  void append_bytes(Array<T>& values, std::size_t count) {
    const std::size_t size = values.size();
    values.make_room(size + count);
    read(values.end(), count);
    values.adopt(size + count);
  }

  template <class T>
  void append_one(Array<T>& values, T& scratch) {
    get(scratch);
    values.push(scratch);
  }

  const char* at_;
  const char* end_;
};

/// Unwinds a search that has failed on another rank.
struct FailedElsewhere {
  int rank;
};

/// It is seen only if the caller has told MPI to return errors.
inline void check_mpi(int status) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  const std::string cause = MPI_Error_string(status, text.data(), &length) == MPI_SUCCESS
                                ? std::string(text.data(), std::size_t(length))
                                : "code " + std::to_string(status);
  throw std::runtime_error("winline: an MPI call failed: " + cause);
}

/// The `Cluster` of a communicator.
///
/// No rank may be left waiting. So whatever can throw is followed by `first_failed` before any
/// other message, and a rank that has failed goes straight to one, where the others learn of it.
class Ranks {
 public:
  static constexpr int nobody = INT_MAX;

  /// MPI counts bytes in an `int`, so longer messages go in pieces.
  static constexpr std::size_t largest_piece = std::size_t{1} << 30;

  /// It talks on a copy of the communicator, where no message of the caller's can get in between.
  Ranks(MPI_Comm communicator, Meter& meter, std::size_t piece = largest_piece)
      : piece_(piece), outbox_(meter), received_(meter) {
    check_mpi(MPI_Comm_rank(communicator, &rank_));
    check_mpi(MPI_Comm_size(communicator, &size_));
    for (auto* list : {&out_.sizes, &out_.places, &in_.sizes, &in_.places}) list->resize(size());
    check_mpi(MPI_Comm_dup(communicator, &communicator_));
  }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks() { MPI_Comm_free(&communicator_); }

  std::size_t rank() const { return std::size_t(rank_); }
  std::size_t size() const { return std::size_t(size_); }

  template <class Write, class Read>
  void trade(Write write, Read read) {
    outbox_.bytes.clear();
    for (std::size_t to = 0; to < size(); ++to) {
      out_.places[to] = outbox_.bytes.size();
      write(to, outbox_);
      out_.sizes[to] = outbox_.bytes.size() - out_.places[to];
    }
    exchange();
    for (std::size_t from = 0; from < size(); ++from) {
      Inbox inbox(received_.begin() + in_.places[from], std::size_t(in_.sizes[from]));
      read(from, inbox);
    }
  }

  /// Returns the first rank that has failed, or `nobody`.
  int first_failed(bool has_failed) const { return reduce(has_failed ? rank_ : nobody, MPI_MIN); }

  template <class Integer>
  Integer reduce(Integer own, MPI_Op operation) const {
    std::int64_t value = own;
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, operation, communicator_));
    return Integer(value);
  }

  /// These two are for after the last call of `first_failed`.
  template <SentAsItIs T>
  void broadcast(int source, T& value) const {
    check_mpi(MPI_Bcast(&value, sizeof value, MPI_BYTE, source, communicator_));
  }
  template <class List>
  void broadcast_list(int source, List& list) const {
    std::size_t size = list.size();
    broadcast(source, size);
    list.resize(size);
    char* const bytes = reinterpret_cast<char*>(list.data());
    each_piece(bytes, size * sizeof list[0], [&](char* first, int count) {
      check_mpi(MPI_Bcast(first, count, MPI_BYTE, source, communicator_));
    });
  }

 private:
  struct Blocks {
    std::vector<std::uint64_t> sizes, places;
  };

  template <class Use>
  void each_piece(char* bytes, std::uint64_t size, Use use) const {
    for (std::uint64_t done = 0; done < size; done += piece_)
      use(bytes + done, int(std::min<std::uint64_t>(piece_, size - done)));
  }

  void go_on_together() const {
    if (const int failed = first_failed(false); failed != nobody) throw FailedElsewhere{failed};
  }

  void exchange() {
    go_on_together();
    check_mpi(MPI_Alltoall(out_.sizes.data(), 1, MPI_UINT64_T, in_.sizes.data(), 1, MPI_UINT64_T,
                           communicator_));
    std::uint64_t total = 0;
    for (std::size_t from = 0; from < size(); ++from) {
      in_.places[from] = total;
      total += in_.sizes[from];
    }
    if (total > PTRDIFF_MAX) throw std::bad_alloc();
    received_.make_room(std::size_t(total));
    requests_.clear();
    requests_.reserve(2 * size() + std::size_t(total) / piece_ + outbox_.bytes.size() / piece_);
    go_on_together();

    // Messages between two ranks arrive in the order in which they were sent.
    post(MPI_Irecv, received_.begin(), in_);
    post(MPI_Isend, outbox_.bytes.begin(), out_);
    for (MPI_Request& request : requests_) check_mpi(MPI_Wait(&request, MPI_STATUS_IGNORE));
  }

  /// Each rank starts with itself, so that not all turn to the same one at once.
  template <class Start>
  void post(Start start, char* bytes, const Blocks& blocks) {
    for (std::size_t i = 0; i < size(); ++i) {
      const std::size_t other = (rank() + i) % size();
      each_piece(bytes + blocks.places[other], blocks.sizes[other], [&](char* first, int count) {
        check_mpi(
            start(first, count, MPI_BYTE, int(other), 0, communicator_, &requests_.emplace_back()));
      });
    }
  }

  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::size_t piece_;
  int rank_ = 0;
  int size_ = 0;
  Outbox outbox_;
  Array<char> received_;
  Blocks out_, in_;
  std::vector<MPI_Request> requests_;
};

}  // namespace winline::detail
