// What users' compilers make of pages and exports.

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace values_compiler_tests {

constexpr auto game = R"(#include <iostream>
#include <winline/io/export.hpp>
#include <winline/io/format.hpp>
#include <winline/search/explore_distances.hpp>
struct Walk {
  using State = int;
  using Move = int;
  void moves(int at, auto&& play) const { if (at == 0) play(1, 1), play(2, 2); }
  bool won(int at) const { return at == 1; }
};
)";

/// The build may have fetched fmt into a folder that the bare compiler does not search.
std::string fmt_flag() { return "-I" + quote(WINLINE_FMT_INCLUDE) + " "; }

TEST_CASE("the values of another game are a compile error", "[compiler]") {
  const std::string rest = R"(struct Other {
  using State = int;
  using Move = int;
  void moves(int, auto&&) const {}
  bool won(int) const { return true; }
};
int main() { winline::write_csv(std::cout, Other{}, 0, winline::explore_distances(Walk{}, 0)); })";
  const Run run = Shell().run(
      compiler() + include_flag() + fmt_flag() + "-Wfatal-errors -fsyntax-only -x c++ -",
      game + rest);
  CHECK_CONTAINS(run.err, "these values are those of another game");
}

TEST_CASE("an own table without a scale, and a game with a view, are told what to use") {
  const auto complaint = [](const std::string& rest) {
    return Shell()
        .run(compiler() + include_flag() + fmt_flag() + "-Wfatal-errors -fsyntax-only -x c++ -",
             game + rest)
        .err;
  };
  CHECK_CONTAINS(complaint(R"(struct Own { std::optional<std::int64_t> distance(int) const; };
int main() { winline::write_csv(std::cout, Walk{}, 0, Own{}); })"),
                 "`using Scale = winline::DistanceScale;` or another scale");
  CHECK_CONTAINS(complaint(R"(#include <winline/io/html.hpp>
struct Blind : Walk { int view(int) const { return 0; } };
int main() { winline::write_html(std::cout, Blind{}, 0, winline::explore_distances(Walk{}, 0)); })"),
                 "use live_page");
}

TEST_CASE("infinities and NaN are words under -ffast-math too", "[compiler]") {
  const std::string rest = R"(#include <cstdlib>
struct Costs {
  using Game = Walk;
  using Scale = winline::ExpectedCostScale<double>;
  std::optional<double> value(int at) const { return std::atof(at == 0 ? "1" : at == 1 ? "0" : "inf"); }
  std::optional<winline::Step<int, int>> best_move(int) const { return {}; }
};
int main() {
  winline::write_json(std::cout, Walk{}, 0, Costs{});
  std::cout << winline::detail::rating_of<Costs::Scale>(std::atof("inf")).text << ' '
            << winline::detail::datum_of(std::atof("nan")).text << ' '
            << winline::describe(std::pair(std::atof("-inf"), std::atof("nan")));
})";
  const Run run = Shell().run(
      compiler() + include_flag() + "-O1 -ffast-math -x c++ - -DFMT_HEADER_ONLY && ./a.out",
      game + rest);
  INFO(run.err);
  CHECK_CONTAINS(run.out, R"("to":1,"value":1,"best":true)");
  CHECK_CONTAINS(run.out, R"("to":2,"value":"infinity","best":false)");
  CHECK_CONTAINS(run.out, "no sure win no value {-inf, nan}");
}

}  // namespace values_compiler_tests
