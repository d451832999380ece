// Opens the game that the page holds, and joins the parts.

import { Board } from "./board.js";
import { listen, showSettings } from "./controls.js";
import { byId, pictureElement } from "./elements.js";
import { showHelp } from "./help.js";
import { Link } from "./link.js";
import { LiveGame } from "./live.js";
import { Match } from "./match.js";
import { showReport } from "./report.js";
import { StoredGame } from "./stored.js";
import { showAdvice, showMatch } from "./view.js";
import { counted } from "./words.js";

/** @import { Program } from "./engine.js" */
/** @import { Game } from "./game.js" */
/** @import { Stored } from "./stored.js" */

/** @param {Stored} data @returns {Game} */
function openStored(data) {
  const game = new StoredGame(data);
  const { info, report, hardest, positions } = data;
  if (game.isCut()) {
    // A report counts the positions itself, and in another way.
    const part = report
      ? "only a part of the game"
      : `only ${counted(positions.length, "position")}`;
    byId("extent").textContent =
      `\u2702 This page holds ${part}, around the best line. Play that strays far from it ends early.`;
  }
  const picture = hardest === null ? undefined : pictureElement(game.picture(hardest), info);
  if (report) showReport(report, info, picture);
  return game;
}

/** @param {Game} game */
function begin(game) {
  const { title, about, hasChance, hasSecrets } = game.info;
  document.title = byId("title").textContent = title;
  byId("about").textContent = about;
  byId("ahead-part").hidden = game.isLive;
  showHelp(game.info);
  document.body.classList.toggle("secret", hasSecrets);
  if (hasSecrets && hasChance) byId("restart").textContent = "New deal";
  // A page that is written into a frame has no address.
  byId("link").hidden = location.protocol === "about:";
  if (hasSecrets) byId("link").textContent = "Copy a link to this game";

  const match = new Match(
    game,
    (cause) => {
      board.show();
      document.body.classList.toggle("steered", board.isSteered);
      document.body.classList.toggle("played", board.isPlayed);
      showMatch(match);
      showSettings(match);
      link.write(cause);
      byId("copied").textContent = "";
    },
    () => {
      board.showHint();
      showAdvice(match);
    },
  );
  const board = new Board(match);
  const link = new Link(match);
  listen(match, board, link);
  link.open();
}

/** Such as an exception from the rules. @param {unknown} fault */
function showFault(fault) {
  byId("notice").textContent =
    `The game has failed: ${fault instanceof Error ? fault.message : fault}`;
}

addEventListener("error", ({ error }) => showFault(error));
addEventListener("unhandledrejection", ({ reason }) => showFault(reason));

/** @type {Stored | Program} */
const held = JSON.parse(byId("game").textContent ?? "");
begin(
  "input" in held ? await LiveGame.open(byId("engine").textContent ?? "", held) : openStored(held),
);
