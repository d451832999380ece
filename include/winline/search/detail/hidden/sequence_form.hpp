#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/lanes.hpp>
#include <winline/search/detail/hidden/choices.hpp>
#include <winline/search/detail/hidden/stage.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/thread_pool.hpp>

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

/// A stage as flat arrays, and the three passes that all work on it is made of. Each side counts
/// payoffs in its own favour.
class SequenceForm {
 public:
  using View = Choices::View;

  SequenceForm(const Options& options, Budget& budget)
      : choices(for_each_side<Choices>(budget.meter())),
        payoffs(for_each_side<Payoffs>(budget.meter())),
        flow(for_each_side<Array<Lanes>>(budget.meter())),
        budget_(&budget),
        pool_(budget, threads_of(options)) {}

  /// Takes the top stage's leaves, and renumbers the sequences of its doubts.
  void take(OpenStages& open) {
    const Stage& stage = open.top();
    for (const std::size_t side : {0U, 1U}) {
      choices[side].lay_out(open.decisions[side].begin() + stage.first_decision[side],
                            open.decisions[side].end(), stage.sequences[side]);
      for (std::size_t i = stage.first_doubt; i < open.doubts.size(); ++i)
        open.doubts[i].sequence[side] = choices[side].place[open.doubts[i].sequence[side]];
    }
    const std::size_t count = open.leaves.size() - stage.first_leaf;
    const std::size_t longest = std::max<Id>(choices[0].sequences, choices[1].sequences);
    members_ = std::clamp<std::size_t>((count + longest) / work_for_a_thread, 1, pool_.size());
    // Each share has an index as long as the other side's sequences.
    const std::size_t shares = std::min<std::size_t>(members_, count / longest + 1);

    payoffs[0].fill(choices[0].sequences, choices[1].sequences, count, shares, [&](auto take) {
      for (const Leaf* leaf = open.leaves.end() - count; leaf != open.leaves.end(); ++leaf)
        take(choices[0].place[leaf->sequence[0]], choices[1].place[leaf->sequence[1]],
             leaf->payoff);
    });
    if (stage.first_leaf == 0) open.leaves.clear_and_shrink();
    budget_->tick(std::int64_t(count));
    payoffs[1].fill(choices[1].sequences, choices[0].sequences, count, shares, [&](auto take) {
      payoffs[0].list([&](Id own, Id other, double payoff) { take(other, own, -payoff); });
    });
    for (const std::size_t side : {0U, 1U}) refill(flow[side], choices[side].sequences, Lanes());
  }

  /// About what a round of passes for both sides costs.
  std::int64_t work() const {
    return 2 * std::int64_t(payoffs[0].size()) + choices[0].sequences + choices[1].sequences;
  }

  /// Sets a side's flow to what its sequences earn at once against the other side's flow.
  template <class Read>
  void earn(std::size_t side, Read read) {
    together([&](std::size_t member) {
      if (member < payoffs[side].shares())
        payoffs[side].multiply(member, flow[1 - side].begin(), flow[side].begin(), read);
    });
  }

  /// Adds `worth(view)` to the flow of the sequence before each view, children first.
  template <class Expectation>
  void climb(std::size_t side, Expectation worth) {
    const auto pass = [&](Id begin, Id end) {
      climb_over(choices[side].views.begin() + begin, end - begin, flow[side].begin(), worth);
    };
    on_branches(side, pass);
    pass(0, choices[side].parts[1]);
  }

  /// Calls `spread(view, reach)`, parents first. That sets the flow of the view's sequences to the
  /// chance that the side plays them, which makes the flow a plan.
  template <class Spread>
  void descend(std::size_t side, Spread spread) {
    const auto pass = [&](Id begin, Id end) {
      descend_over(choices[side].views.begin() + begin, end - begin, flow[side].begin(), spread);
    };
    flow[side][0] = Lanes(1);
    pass(0, choices[side].parts[1]);
    on_branches(side, pass);
  }

  Sides<Choices> choices;
  Sides<Payoffs> payoffs;
  Sides<Array<Lanes>> flow;  ///< for each sequence: a plan, or values on their way up

 private:
  /// Leaves and sequences. With fewer, waiting for a thread takes longer than its work.
  static constexpr std::size_t work_for_a_thread = 30'000;

  // The inner loops take all by value, so that it stays in registers.
  template <class Expectation>
  [[gnu::flatten]] static void climb_over(const View* views, Id count, Lanes* values,
                                          Expectation worth) {
    while (count-- > 0) {
      const View view = views[count];
      const Lanes value = worth(view);
      values[view.parent] = values[view.parent] + value;
    }
  }
  template <class Spread>
  [[gnu::flatten]] static void descend_over(const View* views, Id count, const Lanes* plan,
                                            Spread spread) {
    for (Id i = 0; i < count; ++i) spread(views[i], plan[views[i].parent]);
  }

  template <class Job>
  void together(const Job& job) {
    if (members_ == 1) return job(0);
    pool_.run([&](std::size_t member) {
      if (member < members_) job(member);
    });
  }

  /// Gives each member the branches that begin in its share of the views.
  template <class Pass>
  void on_branches(std::size_t side, const Pass& pass) {
    const auto& parts = choices[side].parts;
    if (members_ == 1) return pass(parts[1], parts.back());
    const auto start_of = [&](std::size_t member) {
      const std::uint64_t views = parts.back() - parts[1];
      return *std::lower_bound(parts.begin() + 1, parts.end(),
                               parts[1] + views * member / members_);
    };
    together([&](std::size_t member) { pass(start_of(member), start_of(member + 1)); });
  }

  Budget* budget_;
  ThreadPool pool_;
  std::size_t members_ = 1;
};

}  // namespace winline::detail::hidden
