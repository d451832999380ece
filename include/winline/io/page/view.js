// Shows a game and a walk. A button says what it does in `data-` attributes, for page.js to read.

import { byId, element, fill, pictureElement, valueElement } from "./elements.js";
import { CUT } from "./game.js";

/** @import { Game, Move } from "./game.js" */
/** @import { Walk } from "./walk.js" */

const LONGEST_REMARK = 44;
const LONGEST_TRAIL = 100;
const LONGEST_PREVIEW = 40;
const HEADINGS = {
  player: "Player to move",
  opponent: "Opponent to move",
  chance: "Chance to move",
  won: "The player has won",
  lost: "The player has lost",
  stuck: "No moves left",
};

/** @param {number} count @param {string} thing @returns {string} */
function counted(count, thing) {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

/** @param {number} steps @returns {string} */
function moment(steps) {
  return steps === 0 ? "the start" : `the position after move ${steps}`;
}

/** @param {string} summary @param {Node | string} content @returns {HTMLElement} */
function folded(summary, content) {
  return element("details", "", element("summary", "", summary), content);
}

/** Shows what is the same in every position. @param {Game} game */
export function showGame(game) {
  const { title, meaning, facts, hardest, positions } = game.data;
  document.title = byId("title").textContent = title;
  byId("meaning").textContent = `Each value is ${meaning}.`;
  const cuts = game.countCuts();
  const states = game.countStates();
  const size =
    counted(positions.length, "position") +
    (states < positions.length ? ` (${counted(states, "state")} to the rules)` : "");
  byId("extent").textContent =
    cuts === 0
      ? `The whole game: ${size}.`
      : `Cut to ${size} around the best line. Moves marked \u2702 leave the page, from ` +
        `${counted(cuts, "position")}; their values still hold.`;

  const report = byId("report");
  report.hidden = facts.length === 0;
  for (const [label, figure, remark] of facts) {
    const told = remark.length > LONGEST_REMARK ? folded("Show them", remark) : remark;
    const parts = [element("dd", "figure", figure), element("dd", "aside answer", told)];
    report.append(element("div", "", element("dt", "", label), ...parts));
  }
  if (hardest !== null) {
    const picture = pictureElement(game.picture(hardest));
    report.lastElementChild?.lastElementChild?.append(folded("Show it", picture));
  }
}

/** @param {Walk} walk @param {number} [choice] A move whose changes to point out. */
export function showPicture({ game, ids, length, here }, choice = -1) {
  const to = here.moves[choice]?.to ?? CUT;
  const next = to === CUT ? undefined : game.pictureOf(to);
  byId("picture").replaceChildren(pictureElement(game.pictureOf(ids[length]), next));
}

/** @param {Walk} walk @param {string} notice */
export function showWalk(walk, notice) {
  const { status, rating, moves } = walk.here;
  byId("turn").textContent = HEADINGS[status];
  byId("value").replaceChildren(valueElement(rating));
  showPicture(walk);

  const start = walk.loopStart();
  const loop = `\u21BB A loop of ${counted(walk.length - start, "move")}: this is ${moment(start)} again.`;
  byId("notice").textContent = notice || (start >= 0 ? loop : "");

  byId("moves-heading").textContent = counted(
    moves.length,
    status === "chance" ? "outcome" : "move",
  );
  fill(
    byId("moves"),
    moves.map((move, choice) => element("li", "", moveButton(walk, move, choice))),
  );
  showTrail(walk);
  showAhead(walk);
}

/** @param {Walk} walk @param {Move} move @param {number} choice @returns {HTMLElement} */
function moveButton(walk, move, choice) {
  const notes = [];
  if (move.odds !== null) {
    const { odds } = move;
    notes.push(
      `odds ${typeof odds === "number" ? `${Number((100 * odds).toPrecision(4))}%` : odds}`,
    );
  }
  if (move.stake && move.stake !== "0") notes.push(`${walk.game.data.stake} ${move.stake}`);
  const visit = move.to === CUT ? -1 : walk.lastVisit(move.to, walk.length + 1);
  if (visit >= 0) notes.push(`\u21BB back to ${moment(visit)}`);
  if (move.to === CUT) notes.push("\u2702 leaves the page");

  const button = element("button", `${move.best ? "best" : ""} ${move.to === CUT ? "cut" : ""}`);
  button.dataset.choice = `${choice}`;
  if (choice < 9) button.append(element("kbd", "", `${choice + 1}`));
  button.append(
    element("span", "name", move.name, element("span", "aside", notes.join(" \u00B7 "))),
  );
  if (move.best) button.append(element("span", "badge answer", "\u2605 best"));
  button.append(valueElement(move.rating));
  return button;
}

/**
 * @param {Walk} walk
 * @param {number} first
 * @param {number} loopStart
 * @returns {HTMLElement[]} A button for each position of the walk from `first` on.
 */
function stepItems(walk, first, loopStart) {
  return walk.ids.slice(first).map((_, i) => {
    const steps = first + i;
    const label = steps === 0 ? "Start" : `${steps}. ${walk.move(steps).name}`;
    const button = element("button", loopStart >= 0 && steps > loopStart ? "in-loop" : "", label);
    button.dataset.steps = `${steps}`;
    return element("li", "", button);
  });
}

/** @param {Walk} walk */
function showTrail(walk) {
  const first = Math.max(walk.length - LONGEST_TRAIL, 0);
  const items = stepItems(walk, first, walk.loopStart());
  items.at(-1)?.firstElementChild?.setAttribute("aria-current", "step");
  if (first > 0) items.unshift(element("li", "aside", "\u2026"));
  fill(byId("trail"), items);

  const { stake } = walk.game.data;
  const total = walk.choices.reduce((sum, _, i) => sum + Number(walk.move(i + 1).stake), 0);
  const isExact = Math.abs(total) <= Number.MAX_SAFE_INTEGER;
  const shown = Number.isInteger(total) ? total : Number(total.toPrecision(10));
  byId("total").textContent = stake && isExact ? `${stake} so far ${shown}` : "";
}

/** @param {Walk} walk */
function showAhead(walk) {
  const { line, loopStart } = walk.continued(LONGEST_PREVIEW);
  const { status, choice, moves } = line.here;
  let ending = HEADINGS[status];
  if (moves.length > 0) ending = choice < 0 ? "No move is better than another" : "\u2026";
  if (moves[choice]?.to === CUT) ending = "\u2702 The line leaves the page here";
  if (loopStart >= 0) ending = `\u21BB Then again from move ${loopStart + 1}`;
  const items = stepItems(line, walk.length + 1, loopStart);
  fill(byId("ahead"), [...items, element("li", "aside", ending)]);
}
