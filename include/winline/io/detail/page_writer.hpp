#pragma once

// Writes a game into the page, in the form that page/game.js describes and reads.

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/io/destination.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/page_text.hpp>
#include <winline/io/detail/survey.hpp>
#include <winline/io/detail/wording.hpp>
#include <winline/io/picture.hpp>

namespace winline::detail {

/// A JSON list in which each item stands once.
class Pool {
 public:
  std::size_t index_of(std::string item) {
    const auto [entry, is_new] = indices_.try_emplace(std::move(item), indices_.size());
    if (is_new) add_item(json_, entry->first);
    return entry->second;
  }
  std::string json() const { return json_ + ']'; }

 private:
  std::unordered_map<std::string, std::size_t> indices_;
  std::string json_ = "[";
};

class PageWriter {
 public:
  std::string picture(std::string_view text) { return fmt::to_string(index_of(text)); }

  /// Boards differ little, so each lists only the tiles in which it differs from the first.
  std::string picture(const Grid& grid) {
    if (first_grid_.empty()) {
      first_grid_ = grid;
      for (const std::vector<Tile>& row : grid) {
        add_item(first_grid_json_, "[");
        for (const Tile& tile : row) add_item(first_grid_json_, fmt::to_string(index_of(tile)));
        first_grid_json_ += ']';
      }
    }
    std::string lengths = "[";
    std::string changes = "[";
    bool has_first_shape = grid.size() == first_grid_.size();
    for (std::size_t row = 0; row < grid.size(); ++row) {
      const std::size_t shared = row < first_grid_.size() ? first_grid_[row].size() : 0;
      has_first_shape = has_first_shape && grid[row].size() == shared;
      add_item(lengths, fmt::to_string(grid[row].size()));
      for (std::size_t column = 0; column < grid[row].size(); ++column) {
        const Tile& tile = grid[row][column];
        if (column < shared && tile == first_grid_[row][column]) continue;
        add_item(changes, fmt::format("{},{},{}", row, column, index_of(tile)));
      }
    }
    return has_first_shape ? fmt::format("[{}]]", changes)
                           : fmt::format("[{}],{}]]", changes, lengths);
  }

  void add(const Position& position, std::string_view drawn) {
    std::string exits = "[";
    for (const Position::Exit& exit : position.exits) {
      const std::string label = fmt::format("[{},{},{}]", json_string(exit.name),
                                            json_string(exit.stake.text), exit.odds.json());
      add_item(exits, fmt::format("{},{},{},{}", labels_.index_of(label),
                                  exit.to == no_id ? "-1" : fmt::to_string(exit.to),
                                  index_of(exit.rating), int{exit.is_best}));
    }
    add_item(positions_,
             fmt::format("\n[{},{},{},{},{},{}]]", drawn, position.twin, int(position.status),
                         index_of(position.rating),
                         position.choice ? fmt::to_string(*position.choice) : "-1", exits));
  }

  void head_with(const std::vector<Fact>& facts) {
    for (const auto& [label, figure, remark] : facts) {
      add_item(facts_, fmt::format("[{},{},{}]", json_string(label), json_string(figure),
                                   json_string(remark)));
    }
  }
  void show_hardest(std::string drawn) { hardest_ = std::move(drawn); }

  void write(const Destination& destination, std::string_view title, const Legend& legend) const {
    const std::string data = fmt::format(
        R"({{"title":{},"meaning":{},"stake":{},"facts":{}],"hardest":{},"firstGrid":{}],)"
        R"("texts":{},"tiles":{},"labels":{},"ratings":{},"positions":{}]}})",
        json_string(title), json_string(legend.meaning), json_string(legend.stake), facts_,
        hardest_, first_grid_json_, texts_.json(), tiles_.json(), labels_.json(), ratings_.json(),
        positions_);
    destination.write([&](std::ostream& out) {
      for (const char* part : page_before_data) out << part;
      out << data;
      for (const char* part : page_after_data) out << part;
    });
  }

 private:
  std::size_t index_of(std::string_view text) { return texts_.index_of(json_string(text)); }
  std::size_t index_of(const Tile& tile) {
    return tiles_.index_of(fmt::format("[{},{},{},{}]", json_string(tile.text), int(tile.look),
                                       tile.colour, tile.goal));
  }
  std::size_t index_of(const Rating& rating) {
    return ratings_.index_of(
        fmt::format("[{},{},{:.3g}]", json_string(rating.text), int(rating.tone), rating.share));
  }

  Pool texts_, tiles_, labels_, ratings_;
  Grid first_grid_;
  std::string first_grid_json_ = "[";
  std::string positions_ = "[";
  std::string facts_ = "[";
  std::string hardest_ = "null";
};

}  // namespace winline::detail
