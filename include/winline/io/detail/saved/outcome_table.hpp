#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <winline/detail/tables/saved.hpp>
#include <winline/io/detail/saved/entries.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/search/detail/retrograde/endings.hpp>
#include <winline/search/detail/retrograde/index.hpp>

namespace winline {
template <Game G>
class OutcomeTable;
}

namespace winline::detail {

/// An outcome table has no start, so its sample of the rules is spread over the index.
template <class G>
struct Saved<OutcomeTable<G>> {
  using Table = OutcomeTable<G>;
  using Game = G;
  static constexpr Walk walk = Walk::by_index;

  static std::string question() { return "outcome_table"; }

  static void write(Encoder& out, const Table& table) {
    const auto& [game, meter, codes, is_complete] = *table.core_;
    out.natural(detail::index_size(game));
    write_sample(out, game);
    write_limit(out, table.limit);
    out.natural(codes.size() == 0 ? 0 : codes.width());
    for (std::size_t index = 0; index < codes.size(); ++index)
      out.fixed(codes[index], codes.width());
  }

  template <class Same>
  static Table read(Decoder& in, const G& game, const auto& /*roots*/, const Options& options) {
    const auto endings = std::make_shared<Endings<G>>(game);
    Budget budget(options, endings->meter);
    Table table;
    Limit limit = Limit::none;
    bool has_win = false;
    budget.run(table, [&] {
      check_rules(in, game, budget);
      limit = read_limit(in);
      const auto width = std::size_t(in.natural_up_to(8));
      in.require(width > 0 || limit != Limit::none, "its table is empty");
      if (width > 0) has_win = read_codes(in, width, *endings, budget);
    });
    if (table.limit != Limit::none) throw Stopped{table.limit};
    endings->is_complete = limit == Limit::none;
    table.core_ = endings;
    table.limit = limit;
    detail::conclude(table, has_win);
    return table;
  }

 private:
  static std::uint64_t digest_at(const G& game, std::uint64_t index, Budget& budget) {
    const std::optional<State<G>> state = game.state_at(std::int64_t(index));
    return state ? RulesProbe<G, Walk::by_index>(game, budget).digest(*state) : 0;
  }

  static void write_sample(Encoder& out, const G& game) {
    constexpr std::uint64_t sample_size = 4096;
    const Options no_limits;
    Meter meter;
    Budget budget(no_limits, meter);
    const Spread sample(detail::index_size(game), sample_size);
    out.natural(sample.count);
    for (std::uint64_t i = 0; i < sample.count; ++i) {
      out.natural(sample[i]);
      out.fixed(digest_at(game, sample[i], budget));
    }
  }

  static void check_rules(Decoder& in, const G& game, Budget& budget) {
    const std::uint64_t size = detail::index_size(game);
    if (const std::uint64_t saved = in.natural(); saved != size)
      in.refuse_game("its key_count() is " + std::to_string(saved) + ", not " +
                     std::to_string(size));
    for (Id left = in.count(); left > 0; --left) {
      budget.tick();
      const std::uint64_t index = in.natural_up_to(size - 1);
      if (digest_at(game, index, budget) != in.fixed())
        in.refuse_game("the rules differ at index " + std::to_string(index));
    }
  }

  /// Returns whether any position is a win.
  static bool read_codes(Decoder& in, std::size_t width, Endings<G>& endings, Budget& budget) {
    const std::uint64_t size = detail::index_size(endings.game);
    in.require(size <= in.bytes_left() / width, "it has fewer entries than it says");
    NarrowArray& codes = endings.codes;
    codes = NarrowArray(endings.meter, size, UINT64_MAX >> (64 - 8 * width));
    bool has_win = false;
    for (std::size_t index = 0; index < codes.size(); ++index) {
      const std::uint64_t code = in.fixed(width);
      in.require(code / 2 <= size, "a distance is longer than the game");
      code == EndingCode::absent ? budget.tick() : budget.count_state();
      has_win = has_win || EndingCode::means(code, Outcome::win);
      codes.set(index, code);
    }
    return has_win;
  }
};

}  // namespace winline::detail
