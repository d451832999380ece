#pragma once

// Writes a game into the page, in the form that page/stored.js describes and reads.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <winline/detail/tables/store.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/page/page_json.hpp>
#include <winline/io/detail/page/page_text.hpp>
#include <winline/io/detail/text.hpp>
#include <winline/io/picture.hpp>

namespace winline::detail {

/// Interns items in a JSON list. It keeps no copies, but finds an item's place in the list by its
/// hash. An item whose hash is taken gets the next free number instead.
class Pool {
 public:
  WINLINE_COLD explicit Pool(Meter& meter) : hashes_(meter), ends_(meter) {}
  WINLINE_COLD ~Pool() {}  // NOLINT(*-equals-default): or it would be inlined at each exit

  WINLINE_COLD Id index_of(const std::string& item) {
    std::uint64_t hash = hash_of(item);
    for (Id id = 0; (id = hashes_.find(hash)) != no_id; ++hash) {
      const std::size_t first = id == 0 ? 0 : ends_[id - 1] + 1;
      if (std::string_view(items_.data() + first, ends_[id] - first) == item) return id;
    }
    append(items_, {items_.empty() ? "" : ",", item});
    ends_.push(items_.size());
    return hashes_.add(hash, hash_of(hash));
  }
  const std::string& items() const { return items_; }

 private:
  Store<std::uint64_t> hashes_;
  Array<std::size_t> ends_;
  std::string items_;
};

class PageWriter {
 public:
  // NOLINTBEGIN(*-equals-default): or they would be inlined
  WINLINE_COLD PageWriter() {}
  WINLINE_COLD ~PageWriter() {}
  // NOLINTEND(*-equals-default)

  /// Each `draw` replaces the picture that `add` or `show_hardest` takes.
  WINLINE_COLD void draw(std::string_view text) {
    picture_.clear();
    append(picture_, {texts_.index_of(joined({in_json(text)}))});
  }

  /// Boards differ little, so each lists only the tiles in which it differs from the first.
  WINLINE_COLD void draw(Grid&& grid) {
    const bool is_first = first_grid_.empty();
    if (is_first) take_as_first(grid);
    const Grid& board = is_first ? first_grid_ : grid;
    picture_.clear();
    append(picture_, {"[["});
    bool has_first_shape = board.size() == first_grid_.size();
    for (std::size_t row = 0; row < board.size(); ++row) {
      const std::size_t shared = row < first_grid_.size() ? first_grid_[row].size() : 0;
      has_first_shape = has_first_shape && board[row].size() == shared;
      for (std::size_t column = 0; column < board[row].size(); ++column) {
        const Tile& tile = board[row][column];
        if (column < shared && tile == first_grid_[row][column]) continue;
        add_item(picture_, {row, ",", column, ",", index_of(tile)});
      }
    }
    if (!has_first_shape) {
      append(picture_, {"],["});
      for (const std::vector<Tile>& row : board) add_item(picture_, {row.size()});
    }
    append(picture_, {"]]"});
  }

  /// Notes how a move to a state that is not on the page changes the picture, since the script
  /// works out its gesture from that. Call it before `add`. A picture that changes its shape is not
  /// a board, so no changes are noted for it.
  WINLINE_COLD void compare(const Grid& before, const Grid& after) {
    changes_.clear();
    if (!std::ranges::equal(before, after, {}, std::ranges::size, std::ranges::size)) return;
    for (std::size_t row = 0; row < after.size(); ++row) {
      for (std::size_t column = 0; column < after[row].size(); ++column) {
        if (const Tile& tile = after[row][column]; tile != before[row][column])
          append(changes_, {changes_.empty() ? "" : ",", row, ",", column, ",", index_of(tile)});
      }
    }
  }

  WINLINE_COLD void compare(std::string_view before, std::string_view after) {
    changes_.clear();
    const auto is_break = [](char sign) { return sign == '\n'; };
    if (!std::ranges::equal(before, after, {}, is_break, is_break)) return;
    for (std::size_t row = 0, first = 0; first < after.size(); ++row) {
      const std::string_view line = after.substr(first, after.find('\n', first) - first);
      if (line != before.substr(first, line.size())) {
        const Id text = texts_.index_of(joined({in_json(line)}));
        append(changes_, {changes_.empty() ? "" : ",", row, ",0,", text});
      }
      first += line.size() + 1;
    }
  }

  /// Notes a move of the position that is added next.
  WINLINE_COLD void add(const Exit& exit, const Rating& rating) {
    const Id label = labels_.index_of(page_json(exit));
    std::int64_t to = exit.to;
    if (exit.to == no_id) to = -1 - std::int64_t{cuts_.index_of(joined({"[", changes_, "]"}))};
    append(exits_,
           {exits_.empty() ? "" : ",", label, ",", to, ",", index_of(rating), ",", exit.is_best});
  }

  WINLINE_COLD void add(const Position& position, const Rating& rating, std::string_view ending) {
    append(positions_,
           {positions_.empty() ? "\n[" : ",\n[", picture_, ",", position.twin, ",",
            int(position.status), ",", index_of(rating), ",", position.choice, ",[", exits_, "]"});
    if (!ending.empty()) append(positions_, {",", texts_.index_of(joined({in_json(ending)}))});
    append(positions_, {"]"});
    exits_.clear();
  }

  void show_report(const std::string& json) { append(report_, {json}); }
  void show_hardest() { append(hardest_, {picture_}); }

  WINLINE_COLD void write(const Destination& destination, const std::string& info) const {
    Output out(destination);
    for (const char* part : page_before_data) out.put({part});
    out.put({R"({"info":)", info, R"(,"report":)", report_.empty() ? "null" : Piece(report_),
             R"(,"hardest":)", hardest_.empty() ? "null" : Piece(hardest_), R"(,"firstGrid":[)",
             first_rows_, "]"});
    const auto put_list = [&](const char* name, const std::string& items) {
      out.put({",\"", name, "\":[", items, "]"});
    };
    put_list("texts", texts_.items());
    put_list("tiles", tiles_.items());
    put_list("labels", labels_.items());
    put_list("ratings", ratings_.items());
    put_list("cuts", cuts_.items());
    put_list("positions", positions_);
    out.put({"}"});
    for (const char* part : page_after_data) out.put({part});
    out.finish();
  }

 private:
  void take_as_first(Grid& grid) {
    first_grid_.swap(grid);
    for (const std::vector<Tile>& row : first_grid_) {
      append(first_rows_, {first_rows_.empty() ? "[" : ",["});
      for (const Tile& tile : row) add_item(first_rows_, {index_of(tile)});
      append(first_rows_, {"]"});
    }
  }

  WINLINE_COLD Id index_of(const Tile& tile) { return tiles_.index_of(page_json(tile)); }
  WINLINE_COLD Id index_of(const Rating& rating) { return ratings_.index_of(page_json(rating)); }

  Meter meter_;
  Pool texts_{meter_}, tiles_{meter_}, labels_{meter_}, ratings_{meter_}, cuts_{meter_};
  Grid first_grid_;
  std::string first_rows_, picture_, changes_, exits_, positions_, report_, hardest_;
};

}  // namespace winline::detail
