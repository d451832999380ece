#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/search/detail/sharded/team.hpp>

namespace winline::detail {

/// Lets each member of a team ask the owners of its items which of them pass.
///
/// An owner sees its items in the order of the members, and then as they were posted. So where only
/// the first of its kind passes, that is the one that a single thread would have met first.
template <class Item, Cluster Processes>
class DuplicateFilter {
 public:
  DuplicateFilter(Team<Processes>& team, Meter& meter)
      : team_(team),
        mailboxes_(team.threads, [&](std::size_t /*thread*/) { return Mailbox(team, meter); }) {}

  /// Calls `fill(send)`, which calls `send(owner, item)` for each of at most `most` items.
  template <class Fill>
  void post(std::size_t thread, std::size_t most, Fill fill) {
    Mailbox& mailbox = mailboxes_[thread];
    for (Message& message : mailbox.sent) {
      const auto owner = std::size_t(&message - mailbox.sent.begin());
      const bool was_shared = team_.is_local(owner) && owner != team_.first_member + thread;
      was_shared ? reclaim(message.items) : message.items.clear();
      message.positions.clear();
    }
    mailbox.posted = most;
    if constexpr (std::is_integral_v<Item>) {
      if (team_.members <= 2) return post_to_pair(mailbox.sent[0], mailbox.sent[1], most, fill);
    }
    std::uint32_t position = 0;
    fill([&, to = mailbox.sent.begin()](std::size_t owner, Item&& item) {
      to[owner].items.push(std::move(item));
      to[owner].positions.push(position++);
    });
  }

  /// The owners' turn. `prepare(thread)` comes first. `filter(thread, items, count, passed)` writes
  /// the positions of the items that pass, and returns their number.
  template <class Prepare, class Filter>
  void sift(Prepare prepare, Filter filter) {
    deliver();
    team_.on_all_threads([&](std::size_t owner) {
      prepare(owner);
      for (std::size_t rank = 0; rank < team_.cluster.size(); ++rank) {
        for (std::size_t thread = 0; thread < team_.active; ++thread) {
          Message& message = received(rank, thread, owner);
          const std::size_t count = message.items.size();
          message.passed.clear();
          message.passed.adopt(
              filter(owner, message.items.begin(), count, message.passed.make_room(count)));
        }
      }
    });
    reply();
  }

  /// Calls `use(positions)` with the thread's items that have passed, in order and a few hundred at
  /// a time, for as long as that returns true.
  template <class Use>
  void each_passed_group(std::size_t thread, Use use) {
    Mailbox& mailbox = mailboxes_[thread];
    mailbox.marks.clear();
    mailbox.marks.extend(mailbox.posted / 64 + 1, 0);
    std::uint64_t* const marks = mailbox.marks.begin();
    for (const Message& message : mailbox.sent) {
      const std::uint32_t* const positions = message.positions.begin();
      for (const std::uint32_t passed : message.passed)
        marks[positions[passed] / 64] |= std::uint64_t{1} << positions[passed] % 64;
    }
    std::array<std::uint32_t, group_size + 64> group{};
    for (std::size_t word = 0, words = mailbox.marks.size(); word < words;) {
      std::size_t count = 0;
      for (; word < words && count < group_size; ++word) {
        for (std::uint64_t bits = marks[word]; bits != 0; bits &= bits - 1)
          group[count++] = std::uint32_t(word * 64 + std::size_t(std::countr_zero(bits)));
      }
      if (!use(std::span(group.data(), count))) return;
    }
  }

 private:
  static constexpr std::size_t group_size = 256;

  struct alignas(cache_line) Message {
    explicit Message(Meter& meter) : items(meter), positions(meter), passed(meter) {}

    void keep(std::size_t written) {
      items.adopt(written);
      positions.adopt(written);
    }

    Array<Item> items;
    Array<std::uint32_t> positions;  ///< of the items among all that their sender posted
    Array<std::uint32_t> passed;     ///< the owner's reply
  };

  [[gnu::noinline]] static FixedArray<Message> messages(std::size_t count, Meter& meter) {
    return {count, [&](std::size_t /*member*/) { return Message(meter); }};
  }

  /// One thread's messages, by the member at the other end.
  struct alignas(cache_line) Mailbox {
    Mailbox(const Team<Processes>& team, Meter& meter)
        : sent(messages(std::max<std::size_t>(team.members, 2), meter)),
          imported(messages(team.cluster.size() > 1 ? team.members : 0, meter)),
          marks(meter) {}

    FixedArray<Message> sent, imported;
    Array<std::uint64_t> marks;  ///< one bit an item
    std::size_t posted = 0;
  };

  /// Writing each item to both messages keeps their ends in registers.
  template <class Fill>
  [[gnu::flatten]] static void post_to_pair(Message& first, Message& second, std::size_t most,
                                            Fill fill) {
    const std::array items{first.items.make_room(most), second.items.make_room(most)};
    const std::array positions{first.positions.make_room(most), second.positions.make_room(most)};
    std::size_t count = 0;
    std::size_t seconds = 0;
    fill([&](std::size_t owner, Item item) {
      items[0][count - seconds] = items[1][seconds] = item;
      positions[0][count - seconds] = positions[1][seconds] = std::uint32_t(count);
      seconds += owner;
      ++count;
    });
    first.keep(count - seconds);
    second.keep(seconds);
  }

  Message& sent(std::size_t thread, std::size_t rank, std::size_t owner) {
    return mailboxes_[thread].sent[rank * team_.threads + owner];
  }

  /// Within a process, an owner works on the sender's own message.
  Message& received(std::size_t rank, std::size_t thread, std::size_t owner) {
    if (rank == team_.cluster.rank()) return sent(thread, rank, owner);
    return mailboxes_[owner].imported[rank * team_.threads + thread];
  }

  /// Calls `use(sending thread, owning thread)` for each message between two ranks.
  template <class Use>
  void each_route(Use use) const {
    for (std::size_t thread = 0; thread < team_.active; ++thread) {
      for (std::size_t owner = 0; owner < team_.threads; ++owner) use(thread, owner);
    }
  }

  void deliver() {
    team_.trade_with_others(
        [&](std::size_t rank, auto& out) {
          each_route([&](auto thread, auto owner) { out.put(sent(thread, rank, owner).items); });
        },
        [&](std::size_t rank, auto& in) {
          each_route([&](auto thread, auto owner) { in.get(received(rank, thread, owner).items); });
        });
  }

  void reply() {
    team_.trade_with_others(
        [&](std::size_t rank, auto& out) {
          each_route(
              [&](auto thread, auto owner) { out.put(received(rank, thread, owner).passed); });
        },
        [&](std::size_t rank, auto& in) {
          each_route([&](auto thread, auto owner) { in.get(sent(thread, rank, owner).passed); });
        });
  }

  Team<Processes>& team_;
  FixedArray<Mailbox> mailboxes_;
};

}  // namespace winline::detail
