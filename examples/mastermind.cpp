// expected_cost, with a bound: a guess is searched only if it might beat the best so far.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <winline/solve.hpp>

#include "support/judge.hpp"

namespace {

constexpr int most_pegs = 5;
constexpr int most_codes = 1296;
constexpr int answer_count = (most_pegs + 1) * (most_pegs + 1);

/// A set of codes, one bit each.
struct Codes {
  std::array<std::uint64_t, (most_codes + 63) / 64> words{};

  bool has(int code) const { return (words[code / 64] >> code % 64 & 1) != 0; }
  void add(int code) { words[code / 64] |= std::uint64_t{1} << code % 64; }
  std::vector<int> list() const {
    std::vector<int> codes;
    for (int word = 0; word < std::ssize(words); ++word) {
      for (std::uint64_t left = words[word]; left != 0; left &= left - 1)
        codes.push_back(64 * word + std::countr_zero(left));
    }
    return codes;
  }
};

/// A code is a number with a digit for each peg. The player guesses, and chance answers.
class Mastermind {
 public:
  struct State {
    Codes secrets;   ///< that fit the answers so far; none once the secret is found
    int count = 0;   ///< of those
    int guess = -1;  ///< that waits for its answer
    int ways = 0;    ///< the most answers that any guess has, but for the winning one
    int least = 0;   ///< a bound on the guesses still to come, summed over the secrets
  };
  using Move = int;  ///< a guess, or an answer: 6 for each black peg and 1 for each white one

  Mastermind(int pegs, int colours, int codes) : pegs_(pegs), colours_(colours), codes_(codes) {
    for (int pair = 0; pair < codes * codes; ++pair)
      answers_.push_back(answer_for(digits_of(pair / codes), digits_of(pair % codes)));
    list_exchanges();
  }

  State start() const {
    State all{.secrets = {}, .count = codes_};
    for (int code = 0; code < codes_; ++code) all.secrets.add(code);
    return all;
  }

  void moves(const State& s, auto&& play) const {
    chance_turn(s) ? list_answers(s, play) : list_guesses(s, play);
  }
  static bool chance_turn(const State& s) { return s.guess >= 0; }
  static bool won(const State& s) { return s.count == 0; }
  static int cost(const State& from, Move /*move*/, const State& /*to*/) {
    return chance_turn(from) ? 0 : 1;
  }
  static double odds(const State& from, Move /*answer*/, const State& to) {
    return double(std::max(to.count, 1)) / from.count;
  }
  static double min_expected_cost(const State& s) { return double(s.least) / s.count; }
  static auto key(const State& s) { return std::pair(s.secrets, s.guess); }

  /// Its colours, from A on.
  std::string name_of(int code) const {
    std::string name;
    for (int peg = 0; peg < pegs_; ++peg) name += char('A' + digits_of(code)[peg]);
    return name;
  }

 private:
  using Digits = std::array<int, most_pegs>;
  using Sizes = std::array<std::int16_t, answer_count>;

  int all_black() const { return (most_pegs + 1) * pegs_; }

  /// If no guess has more than `ways` answers, one secret at most takes one guess, `ways` take two,
  /// their square three, and so on.
  static int least_guesses(int secrets, int ways) {
    int total = 0;
    for (int found = 1; secrets > 0; secrets -= found, found *= ways) total += secrets;
    return total;
  }

  void list_answers(const State& s, auto&& play) const {
    std::array<State, answer_count> parts{};
    for (const int secret : s.secrets.list()) {
      State& part = parts[answers_[s.guess * codes_ + secret]];
      part.secrets.add(secret);
      ++part.count;
    }
    for (int answer = 0; answer <= all_black(); ++answer) {
      parts[answer].least = least_guesses(parts[answer].count, s.ways);
      if (parts[answer].count > 0) play(answer, answer == all_black() ? State{} : parts[answer]);
    }
  }

  void list_guesses(const State& s, auto&& play) const {
    const std::vector<int> secrets = s.secrets.list();
    std::vector<std::pair<int, Sizes>> guesses;
    int ways = 1;
    const auto note = [&](int guess) {
      const Sizes sizes = sizes_after(guess, secrets);
      ways = std::max(ways, ways_of(sizes));
      if (ways_of(sizes) > 1 || s.secrets.has(guess)) guesses.emplace_back(guess, sizes);
    };
    // A guess that cannot be the secret is no better than one that can, and mixes up one pair.
    for (const int guess : secrets) note(guess);
    if (ways < s.count - 2) {
      guesses.clear();
      for (const int guess : unlike_guesses(s, secrets)) note(guess);
    }
    for (const auto& [guess, sizes] : guesses) {
      State next{s.secrets, s.count, guess, ways};
      for (int answer = 0; answer < all_black(); ++answer)
        next.least += least_guesses(sizes[answer], ways);
      play(guess, next);
    }
  }

  Sizes sizes_after(int guess, const std::vector<int>& secrets) const {
    Sizes sizes{};
    for (const int secret : secrets) ++sizes[answers_[guess * codes_ + secret]];
    return sizes;
  }
  int ways_of(const Sizes& sizes) const {
    return all_black() - int(std::count(sizes.begin(), sizes.begin() + all_black(), 0));
  }

  /// Leaves out a guess if an exchange that keeps the secrets turns it into a lower one.
  std::vector<int> unlike_guesses(const State& s, const std::vector<int>& secrets) const {
    std::vector<int> guesses = start().secrets.list();
    for (const std::vector<int>& image : exchanges_) {
      if (std::ranges::all_of(secrets, [&](int secret) { return s.secrets.has(image[secret]); }))
        std::erase_if(guesses, [&](int guess) { return image[guess] < guess; });
    }
    return guesses;
  }

  /// Each exchanges two pegs, two colours, or both.
  void list_exchanges() {
    const auto pairs_below = [](int count) {
      std::vector<std::array<int, 2>> pairs{{0, 0}};
      for (int i = 0; i < count * count; ++i) {
        if (i / count < i % count) pairs.push_back({i / count, i % count});
      }
      return pairs;
    };
    for (const auto& [left, right] : pairs_below(pegs_)) {
      for (const auto& [one, other] : pairs_below(colours_)) {
        std::vector<int>& image = exchanges_.emplace_back(codes_);
        for (int code = 0; code < codes_; ++code) {
          Digits digits = digits_of(code);
          std::swap(digits[left], digits[right]);
          for (int peg = pegs_; peg-- > 0;) {
            const int colour = digits[peg];
            image[code] *= colours_;
            image[code] += colour == one ? other : colour == other ? one : colour;
          }
        }
      }
    }
  }

  Digits digits_of(int code) const {
    Digits digits{};
    for (int peg = 0; peg < pegs_; ++peg, code /= colours_) digits[peg] = code % colours_;
    return digits;
  }

  std::uint8_t answer_for(const Digits& guess, const Digits& secret) const {
    int black = 0;
    int shared = 0;
    for (int peg = 0; peg < pegs_; ++peg) {
      black += int{guess[peg] == secret[peg]};
      shared += int{std::count(guess.begin(), guess.begin() + peg, guess[peg]) <
                    std::count(secret.begin(), secret.begin() + pegs_, guess[peg])};
    }
    return std::uint8_t((most_pegs + 1) * black + shared - black);
  }

  int pegs_, colours_, codes_;
  std::vector<std::uint8_t> answers_;        ///< for each guess and secret
  std::vector<std::vector<int>> exchanges_;  ///< the image of each code
};

constexpr auto help = R"(
The least total of guesses in Mastermind, over all secret codes and with the last guess of each.

Input: cases until it ends, each
  pegs and colours  1 to 5, 1 to 10, for at most 1296 codes)";

void answer(examples::Judge& judge) {
  winline::Reader& in = judge.reader();
  judge.cases_until_end([&] {
    const int pegs = in.integer("pegs", 1, most_pegs);
    const int colours = in.integer("colours", 1, 10);
    const auto codes = int(std::lround(std::pow(colours, pegs)));
    if (codes > most_codes)
      throw winline::InputError(fmt::format("that is {} codes, of {} at most", codes, most_codes));
    const Mastermind game(pegs, colours, codes);
    const auto result =
        judge.ask([&](auto& options) { return winline::solve(game, game.start(), options); });
    fmt::print("{}\n", std::lround(result.cost * codes));
    if (judge.flags().explain)
      fmt::print("A best first guess is {}.\n", game.name_of(result.line.front().move));
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "mastermind", .text = help, .explain = true}, answer);
}
