#pragma once

// The kinds of value that a table or solver can declare as its `Scale`. Only pages, exports and
// graphs need more than their names, and find it in scales.hpp. docs/explorer.md says what each
// means.

namespace winline {

struct DistanceScale;
struct CostScale;
struct VerdictScale;
struct OutcomeScale;
struct ScoreScale;
struct NimberScale;
template <class Number>
struct WaysScale;
template <class Number>
struct ChanceScale;
template <class Number>
struct ExpectedCostScale;
template <class Number>
struct ExpectedGainScale;

}  // namespace winline
