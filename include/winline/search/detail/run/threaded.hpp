#pragma once

// The engines that use threads. <winline/search/threads.hpp> defines them, since they double the
// time to compile a search.
//
// Each search asks, where it is called, whether they are defined. The answer is a template
// argument, `Threads`, so that files with and without that header can share a program.

#include <cstddef>

#include <winline/game.hpp>

namespace winline::detail {

template <class G>
struct HasThreads;

/// It does not ask for other games, as GCC warns if a type is defined after it was found missing.
template <IsThreadSafe G>
using HasThreadsIfSafe = HasThreads<G>;

/// A pack of these takes no argument, so the template parameters after it must be deduced.
enum class Deduced {};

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
class Party;
template <class G>
class SharedGoalSearch;
template <class G, class Ask>
class SharedMemo;

}  // namespace winline::detail
