#pragma once

// The engines that use threads. They double the time to compile a search, so they are defined in
// <winline/search/threads.hpp>, which a game needs in order to declare `thread_safe`.

#include <cstddef>

#include <winline/detail/edition.hpp>
#include <winline/game.hpp>

namespace winline::detail {

template <class G>
concept UsesThreads = IsThreadSafe<G> && has_threads;

/// The `Cluster` that needs no messages.
struct OneProcess {
  static constexpr std::size_t rank() { return 0; }
  static constexpr std::size_t size() { return 1; }
  static void trade(const auto& /*write*/, const auto& /*read*/) {}
};

template <class G, class Processes>
class ShardedWin;
template <class G, class Processes>
class ShardedCensus;
template <class G>
class SharedDeepening;
template <class Aim>
class ParallelAlphaBeta;
template <class G>
class SharedGoalSearch;
template <class G, class Ask>
class SharedMemo;

}  // namespace winline::detail
