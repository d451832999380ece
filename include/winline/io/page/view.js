// Shows all of a match but its board. A button says what it does in `data-` attributes.

import { byId, element, fill, valueElement } from "./elements.js";
import { canRoll } from "./game.js";
import { counted, endingOf, meaningOfValues, moment, nameOfStep } from "./words.js";
import { seenFrom, whoseTurn } from "./words.js";

/** @import { Advice, Move } from "./game.js" */
/** @import { Match } from "./match.js" */
/** @import { Walk } from "./walk.js" */

const LONGEST_TRAIL = 100;
const LONGEST_PREVIEW = 40;

/** @type {Advice | undefined} The advice that the list of moves shows. */
let listedAdvice;

/** Shows what changes with a move. @param {Match} match */
export function showMatch(match) {
  const { walk, game, settings } = match;
  const { info } = game;
  const focused = document.activeElement;
  document.body.classList.toggle("hiding", settings.hide);
  byId("meaning").textContent = match.ending ? "" : meaningOfValues(info, settings.seat);

  const isListed = !match.ending && (match.isOwnTurn || !info.hasSecrets);
  const moves = isListed ? walk.here.moves : [];
  const heading =
    walk.here.status === "chance"
      ? counted(moves.length, "outcome")
      : counted(moves.length, info.move, info.moves);
  byId("moves-heading").textContent = isListed
    ? heading
    : match.ending
      ? "Game over"
      : "Please wait";
  fill(
    byId("moves"),
    moves.map((move, choice) => element("li", "", moveButton(match, move, choice))),
  );
  byId("moves").scrollTop = 0;
  listedAdvice = undefined;
  showTrail(match);
  if (!game.isLive) showAhead(match);
  showAdvice(match);
  if (focused && !focused.isConnected) byId("turn").focus({ preventScroll: true });
}

/** Shows what the solver can change, and keeps every button. @param {Match} match */
export function showAdvice(match) {
  const { walk, game, settings, ending } = match;
  const { advice } = walk.here;
  const { info } = game;
  const loopStart = info.hasSecrets ? -1 : walk.loopStart();
  const loop =
    loopStart < 0 || (game.isLive && info.hasChance)
      ? ""
      : `\u21BB A loop of ${counted(walk.length - loopStart, info.move, info.moves)}: ` +
        `this is ${moment(loopStart)} again.`;
  setText("turn", ending?.title ?? whoseTurn(walk, info, settings.seat));
  setText(
    "notice",
    ending ? [match.notice, ending.detail].filter(Boolean).join(". ") : match.notice || loop,
  );
  setText("work", ending ? "" : game.work);
  byId("status").className = ending ? `ending ${ending.tone}` : "";

  const isRated = advice && !info.hasSecrets && (!ending || walk.here.status === "cut");
  const value = isRated
    ? [valueElement(seenFrom(advice.rating, settings.seat), advice.isProved)]
    : [];
  if (isRated && game.isLive) {
    value.push(element("span", "aside answer", advice.isProved ? "proved" : "an estimate"));
  }
  fill(byId("value"), value);
  showValues(match);
  showControls(match);
}

/** A screen reader speaks whatever is written. @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Match} match */
function showControls(match) {
  const { walk, isOwnTurn, playingFrom } = match;
  const rolls = isOwnTurn && canRoll(walk.here);
  const isBest = walk.here.advice?.isChoiceBest ?? true;
  setText("best", walk.here.status === "chance" ? "Next" : isBest ? "Best" : "Suggested");
  setText("play", playingFrom >= 0 ? "Pause" : "Play line");
  const isOff = {
    restart: walk.length === 0,
    back: match.lastChoice < 0,
    best: match.hint < 0,
    roll: !rolls,
    play: match.hint < 0 && playingFrom < 0,
  };
  const primary = match.ending ? "restart" : rolls ? "roll" : "best";
  for (const [id, off] of Object.entries(isOff)) {
    byId(id).ariaDisabled = `${off}`;
    byId(id).classList.toggle("primary", id === primary);
  }
  byId("roll").hidden = !rolls && (!match.game.info.hasChance || match.settings.seat !== "all");
}

/** @param {Match} match */
function showValues({ walk, game, settings }) {
  const { advice, status } = walk.here;
  if (!advice || advice === listedAdvice) return;
  const list = byId("moves");
  const buttons = [...list.querySelectorAll("button")];
  buttons.forEach((button, choice) => {
    const { rating, best = false } = advice.moves[choice] ?? {};
    const isPicked = advice.moves.length === 0 && choice === advice.choice && status !== "chance";
    const badge = best || advice.isChoiceBest ? "\u2605 best" : "\u2606 suggested";
    button.classList.toggle("best", best || isPicked);
    const seat = game.info.hasSecrets ? "player" : settings.seat;
    button.lastElementChild?.replaceChildren(
      best || isPicked ? element("span", "badge", badge) : "",
      rating ? valueElement(seenFrom(rating, seat)) : "",
    );
  });
  const best = buttons[advice.choice];
  if (best && !settings.hide && status !== "chance" && listedAdvice?.choice !== advice.choice) {
    const [inner, outer] = [best.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += Math.max(Math.ceil(inner.bottom - outer.bottom), 0);
    list.scrollTop -= Math.max(Math.ceil(outer.top - inner.top), 0);
  }
  listedAdvice = advice;
}

/** @param {Match} match @param {Move} move @param {number} choice @returns {HTMLElement} */
function moveButton({ walk, game, isOwnTurn }, { name, odds, stake }, choice) {
  const notes = [];
  if (odds !== null) {
    notes.push(
      `odds ${typeof odds === "number" ? `${Number((100 * odds).toPrecision(4))}%` : odds}`,
    );
  }
  const next = game.info.hasSecrets ? undefined : walk.here.after(choice);
  if (next && stake && stake !== "0") notes.push(`${game.info.stake} ${stake}`);
  const visit = next ? walk.lastVisit(next, walk.length + 1) : -1;
  if (visit >= 0) notes.push(`\u21BB back to ${moment(visit)}`);
  const aside = element("span", "aside", notes.join(" \u00B7 "));
  const isCut = next?.status === "cut";
  // Lost positions are the first to be cut, so this mark is an answer too.
  if (isCut) aside.append(element("span", "answer", " \u2702 leaves the page"));

  const button = element("button", isCut ? "cut" : "");
  button.dataset.choice = `${choice}`;
  button.ariaDisabled = `${!isOwnTurn}`;
  if (choice < 9) button.append(element("kbd", "", `${choice + 1}`));
  button.append(element("span", "name", name, aside), element("span", "worth answer"));
  return button;
}

/**
 * @param {Match} match
 * @param {Walk} line
 * @param {number} first
 * @param {number} loopStart
 * @returns {HTMLElement[]} A button for each position of the line from `first` on.
 */
function stepItems({ game, settings }, line, first, loopStart) {
  return line.positions.slice(first).map((_, i) => {
    const steps = first + i;
    const label =
      steps === 0 ? "Start" : `${steps}. ${nameOfStep(line, steps, game.info, settings.seat)}`;
    const button = element("button", loopStart >= 0 && steps > loopStart ? "in-loop" : "", label);
    button.dataset.steps = `${steps}`;
    return element("li", "", button);
  });
}

/** @param {Match} match */
function showTrail(match) {
  const { walk, settings } = match;
  const { stake, hasSecrets } = match.game.info;
  const first = Math.max(walk.length - LONGEST_TRAIL, 0);
  const items = stepItems(match, walk, first, hasSecrets ? -1 : walk.loopStart());
  items.at(-1)?.firstElementChild?.setAttribute("aria-current", "step");
  if (first > 0) items.unshift(element("li", "aside", "\u2026"));
  fill(byId("trail"), items);

  const total = stake === "gain" && settings.seat === "opponent" ? 0 - walk.total() : walk.total();
  const isShown = stake && !hasSecrets && !Number.isNaN(total);
  byId("total").textContent = isShown ? `${stake} so far ${total}` : "";
}

/** @param {Match} match */
function showAhead(match) {
  const { walk, game, settings } = match;
  const { line, loopStart } = walk.continued(match.ending ? 0 : LONGEST_PREVIEW);
  const ending = endingOf(line, game.info, settings.seat);
  let last = line.here.advice?.choice === -1 ? "No move is better than another" : "\u2026";
  if (ending) last = ending.title.replace("have won", "win").replace("have lost", "lose");
  if (loopStart >= 0) last = `\u21BB Then again from move ${loopStart + 1}`;
  const items = stepItems(match, line, walk.length + 1, loopStart);
  fill(byId("ahead"), [...items, element("li", "aside", last)]);
}
