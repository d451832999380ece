#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/lanes.hpp>
#include <winline/search/detail/hidden/choices.hpp>

namespace winline::detail::hidden {

/// What one side's sequences earn against the other's: a sparse matrix.
///
/// Good play never comes to most sequences, so the entries are listed by the other side's, and
/// those that it does not play are passed over. Each share holds a range of the own sequences, for
/// one thread. A sum takes its terms in the same order however many shares there are.
class Payoffs {
 public:
  explicit Payoffs(Meter& meter) : cuts_(meter), starts_(meter), owns_(meter), payoffs_(meter) {}

  /// `list(take)` calls `take(own, other, payoff)` for each of `count` entries.
  template <class List>
  void fill(Id own_sequences, Id other_sequences, std::size_t count, std::size_t shares,
            List list) {
    if (count >= no_id) throw OutOfIds{};
    others_ = other_sequences;
    cut(own_sequences, count, shares, list);
    const auto row = [&](Id own, Id other) {
      std::size_t share = 0;
      while (own >= cuts_[share + 1]) ++share;
      return share * others_ + other;
    };
    // A counting sort, which leaves each row's start where the one before it was counted.
    refill(starts_, shares * others_ + 2, {});
    list([&](Id own, Id other, double /*payoff*/) { ++starts_[row(own, other) + 2]; });
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    refill(owns_, count, {});
    refill(payoffs_, count, {});
    list([&](Id own, Id other, double payoff) {
      const Id at = starts_[row(own, other) + 1]++;
      owns_[at] = own;
      payoffs_[at] = payoff;
    });
  }

  std::size_t size() const { return owns_.size(); }
  std::size_t shares() const { return cuts_.size() - 1; }
  /// The most entries that any own sequence has.
  Id most_terms() const { return most_terms_; }

  template <class Take>
  void list(Take take) const {
    for (std::size_t share = 0, row = 0; share < shares(); ++share) {
      for (Id other = 0; other < others_; ++other, ++row) {
        for (Id at = starts_[row]; at < starts_[row + 1]; ++at)
          take(owns_[at], other, payoffs_[at]);
      }
    }
  }

  /// Sets a share of `values` to what each sequence earns at once against the other side's `plan`,
  /// with each entry taken as `read(payoff)`.
  template <class Read>
  void multiply(std::size_t share, const Lanes* plan, Lanes* values, Read read) const {
    std::fill(values + cuts_[share], values + cuts_[share + 1], Lanes());
    const Id* const starts = starts_.begin() + share * others_;
    const Id* const owns = owns_.begin();
    const double* const payoffs = payoffs_.begin();
    for (Id other = 0, others = others_; other < others; ++other) {
      const Lanes played = plan[other];
      if (!played.any_positive()) continue;
      for (std::size_t at = starts[other], end = starts[other + 1]; at < end; ++at) {
        Lanes& value = values[owns[at]];
        value = value + played * read(payoffs[at]);
      }
    }
  }

 private:
  /// Gives each share about as many entries.
  template <class List>
  void cut(Id own_sequences, std::size_t count, std::size_t shares, List list) {
    Array<Id>& terms = starts_;
    refill(terms, own_sequences, {});
    list([&](Id own, Id /*other*/, double /*payoff*/) { ++terms[own]; });
    most_terms_ = *std::max_element(terms.begin(), terms.end());
    refill(cuts_, 1, {});
    std::uint64_t before = 0;
    for (Id own = 0; own < own_sequences && cuts_.size() < shares; before += terms[own++]) {
      if (before * shares >= std::uint64_t{count} * cuts_.size()) cuts_.push(own);
    }
    cuts_.extend(shares + 1, own_sequences);
  }

  Array<Id> cuts_;    ///< the first own sequence of each share
  Array<Id> starts_;  ///< of the entries, for each share and each of the other's sequences
  Array<Id> owns_;
  Array<double> payoffs_;
  Id others_ = 0;
  Id most_terms_ = 0;
};

}  // namespace winline::detail::hidden
