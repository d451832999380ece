#pragma once

// The parts that stored and live pages share, in the forms that page/game.js describes and reads.

#include <string>
#include <vector>

#include <winline/game.hpp>
#include <winline/io/detail/page/position.hpp>
#include <winline/io/detail/page/ratings.hpp>
#include <winline/io/detail/text.hpp>
#include <winline/io/detail/wording.hpp>
#include <winline/io/page_options.hpp>

namespace winline::detail {

WINLINE_COLD inline std::string page_json(const Tile& tile) {
  return joined({"[", in_json(tile.text), ",", int(tile.look), ",", tile.colour, ",",
                 json_flag(tile.goal), "]"});
}

WINLINE_COLD inline std::string page_json(const Rating& rating) {
  return joined({"[", in_json(rating.text), ",", int(rating.tone), ",",
                 rating.share < 0 ? Piece(-1) : to_digits(rating.share, 3),
                 rating.theirs.empty() ? "" : ",",
                 rating.theirs.empty() ? "" : in_json(rating.theirs), "]"});
}

WINLINE_COLD inline std::string page_json(const Exit& exit) {
  std::string json =
      joined({"[", in_json(exit.name), ",", in_json(exit.stake.text), ",", exit.odds.json()});
  const auto [row, column, down, right] = exit.gesture;
  if (row >= 0 || down != 0 || right != 0)
    append(json, {",[", row, ",", column, ",", down, ",", right, "]"});
  append(json, {"]"});
  return json;
}

/// Who takes part besides the player, and whether the sides keep secrets.
struct Participants {
  bool opponent, chance, secrets;
};
template <class G>
inline constexpr Participants participants_of{HasOpponent<G>, HasChance<G>, HasView<G>};

WINLINE_COLD inline std::string info_json(const PageOptions& options, const Legend& legend,
                                          Participants participants) {
  std::string json = joined({"{"});
  const auto add = [&](const char* name, Piece value) {
    add_item(json, {"\"", name, "\":", value});
  };
  add("title", in_json(options.title));
  add("about", in_json(options.about));
  add("player", in_json(options.player));
  add("opponent", in_json(options.opponent));
  add("move", in_json(options.move));
  add("moves", in_json(options.moves));
  add("measure", in_json(legend.measure));
  add("stake", in_json(legend.stake));
  add("meaning", in_json(legend.meaning));
  add("theirMeaning", in_json(legend.their_meaning));
  add("hidesAnswers", json_flag(options.hide_answers));
  add("hasOpponent", json_flag(participants.opponent));
  add("hasChance", json_flag(participants.chance));
  add("hasSecrets", json_flag(participants.secrets));
  add("lines", "[");
  for (const auto& line : options.lines)
    add_item(json, {"[", line[0], ",", line[1], ",", line[2], ",", line[3], "]"});
  append(json, {"]"});
  add("help", "[");
  for (const auto& [term, text] : options.help)
    add_item(json, {"[", in_json(term), ",", in_json(text), "]"});
  append(json, {"]"});
  const auto add_texts = [&](const char* name, const std::vector<std::string>& texts) {
    add(name, "[");
    for (const std::string& text : texts) add_item(json, {in_json(text)});
    append(json, {"]"});
  };
  add_texts("rowLabels", options.row_labels);
  add_texts("columnLabels", options.column_labels);
  append(json, {"}"});
  return json;
}

}  // namespace winline::detail
