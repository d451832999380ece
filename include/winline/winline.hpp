#pragma once

// `solve`, and every search but `choose_move`. A file that includes only the one that it needs
// compiles faster.

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>
#include <winline/search/all_wins.hpp>
#include <winline/search/anytime_win.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/cheapest_win.hpp>
#include <winline/search/count_shortest_wins.hpp>
#include <winline/search/count_wins.hpp>
#include <winline/search/deepening_win.hpp>
#include <winline/search/distance_table.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/explore.hpp>
#include <winline/search/explore_distances.hpp>
#include <winline/search/find_loop.hpp>
#include <winline/search/find_win.hpp>
#include <winline/search/grundy_value.hpp>
#include <winline/search/guided_win.hpp>
#include <winline/search/minimax.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/outcome_table.hpp>
#include <winline/search/projection.hpp>
#include <winline/search/prove_win.hpp>
#include <winline/search/quickest_win.hpp>
#include <winline/search/richest_win.hpp>
#include <winline/search/shorten_win.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/search/solve_all.hpp>
#include <winline/search/threads.hpp>
#include <winline/search/two_way_win.hpp>
#include <winline/search/who_wins.hpp>
#include <winline/search/win_chance.hpp>
#include <winline/solve.hpp>
