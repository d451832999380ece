#include <winline/io/format.hpp>
#include <winline/tools/check_rules.hpp>

#include "support/catch.hpp"
#include "support/whole.hpp"

namespace index_laws_tests {

using namespace winline;

enum class Fault { none, other_key, gap, other_future, missing_way_back, surplus_way_back };

/// A ladder with one fault at node 30, which play from node 5 cannot reach.
struct Faulty : whole::BothWays {
  Fault fault = Fault::none;

  std::optional<State> state_at(std::int64_t index) const {
    if (index == 30 && fault == Fault::other_key) return State{31, 0};
    if (index == 30 && fault == Fault::gap) return std::nullopt;
    return State{int(index), 0};
  }
  bool lost(State s) const { return fault == Fault::other_future && s.node == 30 && s.twin == 0; }
  void moves(State s, auto&& play) const {
    for (const graphs::Edge& edge : (*graph)[s.node].edges) play(0, State{edge.to, 1});
  }
  void moves_back(State s, auto&& play) const {
    if (s.node == 30 && fault == Fault::missing_way_back) return;
    if (s.node == 30 && fault == Fault::surplus_way_back) play(0, State{2, 0});
    BothWays::moves_back(s, play);
  }
};

TEST_CASE("check_rules finds a wrong state_at or moves_back, and shows the position") {
  const graphs::Graph graph = whole::ladder(40, true);
  const auto check = [&](Fault fault, const Options& options = {}) {
    return check_rules(Faulty{whole::BothWays({{&graph}, 1}), fault}, {5, 0}, options);
  };
  CHECK(check(Fault::none));
  CHECK(check(Fault::none).complete);
  CHECK(!check(Fault::none, {.max_states = 20}).complete);

  const auto expect = [&](Fault fault, Law law, int node, const std::string& words) {
    const auto report = check(fault);
    REQUIRE(report.violations.size() == 1);
    CHECK(report.violations[0].law == law);
    CHECK(report.violations[0].start.value().node == node);
    CHECK_CONTAINS(fmt::format("{}", report), words);
  };
  expect(Fault::other_key, Law::index, 31, "state_at(30) gives a state whose key is 31");
  expect(Fault::gap, Law::index, 30, "state_at(30) is empty");
  expect(Fault::other_future, Law::index, 30, "but another future");
  expect(Fault::missing_way_back, Law::undo, 30,
         "leaves out the move from the position with key 31");
  expect(Fault::surplus_way_back, Law::undo, 30, "key 2, which has no move here");
}

}  // namespace index_laws_tests
