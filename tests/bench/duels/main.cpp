// minimax and prove_win on plain rules, against a specialist's solver. Each row runs once.
//
// usage: duels [GAME | GAME/ROW]...

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iostream>
#include <map>
#include <set>
#include <string>

#include <winline/search/minimax_solver.hpp>
#include <winline/search/prove_win.hpp>
#include <winline/search/threads.hpp>

#include "../harness.hpp"
#include "specialist.hpp"

namespace {

using namespace bench;

class Duels {
 public:
  explicit Duels(std::set<std::string> wanted) : wanted_(std::move(wanted)) {}

  /// The specialist's table has 2^`bits` buckets. A short search is repeated `times` times.
  template <bool LooksAhead = false, template <bool> class Game>
  void compare(const std::string& name, const Game<false>& game, const Game<true>& reversed,
               typename Game<false>::State start, int value, int bits, int times = 1) {
    const auto score = [&](const auto& rules, const winline::Options& options = {}) {
      const auto same = std::bit_cast<winline::detail::State<std::decay_t<decltype(rules)>>>(start);
      const auto result = winline::MinimaxSolver(rules).evaluate(same, options);
      return result.score == value && result.bound == value ? result.stats.expanded : 0;
    };
    std::map<std::string, std::pair<Work, std::string>> rows;  // with the row of its peer
    std::map<std::string, Measure> done;
    rows["specialist"].first = [&] {
      Specialist<Game<false>, LooksAhead> specialist(game, bits);
      return specialist.solve(start) == value ? specialist.expanded : 0;
    };
    rows["score"] = {[&] { return score(game); }, "specialist"};
    rows["reversed"] = {[&] { return score(reversed); }, "score"};
    rows["threads"] = {[&] { return score(game, {.threads = 2}); }, "score"};
    rows["tenth"] = {
        [&] { return score(game, {.max_memory = std::int64_t(done["score"].bytes / 10)}); },
        "score"};
    rows["with_line"] = {[&] {
                           const auto result = winline::minimax(game, start);
                           return result.score == value ? result.stats.expanded : 0;
                         },
                         "specialist"};
    if constexpr (LooksAhead) {
      rows["win"] = {[&] {
                       const auto result = or_throw(winline::prove_win(game, start));
                       const bool wins = result.verdict == winline::Verdict::win;
                       return wins == (value > 0) ? result.stats.expanded : 0;
                     },
                     "specialist"};
    }

    const auto run = [&](const std::string& row) {
      if (done.contains(row)) return;
      const Measure taken = done[row] = measure([&] {
        for (int time = 1; time < times; ++time) rows[row].first();
        return rows[row].first();
      });
      if (taken.answer == 0)
        throw std::runtime_error(fmt::format("{}/{} has not the right value", name, row));
      const std::string& peer = rows[row].second;
      fmt::print("| {}/{} | {:.3f} | {:.2f} | {:.0f} | {} |\n", name, row, taken.seconds / times,
                 double(taken.answer) / 1e6, taken.bytes / (1 << 20),
                 done.contains(peer)
                     ? fmt::format("{:.2f} × {}", taken.seconds / done[peer].seconds, peer)
                     : "");
    };
    for (const std::string row :
         {"specialist", "score", "with_line", "reversed", "threads", "tenth", "win"}) {
      names_ += rows.contains(row) ? fmt::format(" {}/{}", name, row) : "";
      if (!rows.contains(row) || !is_wanted(name, row)) continue;
      if (row == "tenth") run("score");
      run(row);
    }
  }

  bool has_found_all() const { return found_.size() == wanted_.size(); }
  const std::string& names() const { return names_; }

 private:
  bool is_wanted(const std::string& game, const std::string& row) {
    const std::string full = game + "/" + row;
    for (const std::string& name : {game, full}) {
      if (wanted_.contains(name)) found_.insert(name);
    }
    return wanted_.empty() || wanted_.contains(game) || wanted_.contains(full);
  }

  std::set<std::string> wanted_, found_;
  std::string names_;
};

}  // namespace

int main(int argc, char** argv) {
  Duels duels({argv + 1, argv + argc});
  fmt::print("| row | seconds | million expansions | MiB | time |\n|---|--:|--:|--:|---|\n");
  const Kalah<false> kalah{{6}};
  const Othello<false> othello{{4, 6}};
  duels.compare("kalah", kalah, {{6}}, kalah.start(4), 8, 23);
  duels.compare<true>("domineering", Domineering<false>{{7, 7}}, {{7, 7}}, {}, 1, 22);
  duels.compare("othello", othello, {{4, 6}}, othello.start(), 16, 16, 20);
  duels.compare("connect_four", ConnectFour<false>{6, 5}, {6, 5}, {}, 0, 22);
  if (duels.has_found_all()) return 0;
  std::cerr << "usage: duels [GAME | GAME/ROW]...\nThe rows are:" << duels.names() << '\n';
  return 2;
}
