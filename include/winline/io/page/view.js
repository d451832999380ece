// Shows how a match stands, and its line. A button says what it does in `data-` attributes.

import { byId, element, fill, setText, valueElement } from "./elements.js";
import { canRoll } from "./game.js";
import { showList, showValues } from "./list.js";
import { counted, endingOf, labelOfStep, meaningOfValues, moment } from "./words.js";
import { ratingOfPosition, recount, sentences, stakeFor, viewpoint, whoseTurn } from "./words.js";

/** @import { Match } from "./match.js" */
/** @import { Walk } from "./walk.js" */

const LONGEST_TRAIL = 100;
const LONGEST_PREVIEW = 40;
const DIE_FACES = /[\u2680-\u2685]/g;

/** Shows what changes with a move. @param {Match} match */
export function showMatch(match) {
  const focused = document.activeElement;
  document.body.classList.toggle("hiding", match.settings.hide);
  showList(match);
  showTrail(match);
  if (!match.game.isLive) showAhead(match);
  showAdvice(match);
  if (focused && document.activeElement === document.body && !focused.isConnected) {
    byId("turn").focus({ preventScroll: true });
  }
}

/** Shows what the solver can change, and keeps every button. @param {Match} match */
export function showAdvice(match) {
  const { walk, game, settings, ending } = match;
  const { advice } = walk.here;
  const { info } = game;
  const { seat } = settings;
  const loopStart = info.hasSecrets ? -1 : walk.loopStart();
  const loop =
    loopStart < 0
      ? ""
      : `\u21BB A loop of ${counted(walk.length - loopStart, info.move, info.moves)}: ` +
        `this is ${moment(loopStart)} again.`;
  // Whoever makes every move is told only of the last roll.
  const hasRolled = seat === "all" && walk.positions.at(-2)?.status === "chance";
  const lately = recount(walk, hasRolled ? walk.length : match.lastChoice + 2, info, seat);
  setText("turn", ending?.title ?? whoseTurn(walk, info, seat));
  setText("notice", match.notice || sentences(lately, ending?.detail ?? loop));
  setText("die", lately.match(DIE_FACES)?.at(-1) ?? "");
  setText("meaning", ending ? "" : meaningOfValues(walk, info, seat));
  setText("work", ending ? "" : game.work);
  byId("status").className = ending ? `ending ${ending.tone}` : "";

  const isRated = advice && !info.hasSecrets && (!ending || walk.here.status === "cut");
  const value = isRated
    ? [valueElement(ratingOfPosition(advice.rating, walk, info, seat), advice.isProved)]
    : [];
  if (isRated && game.isLive) {
    value.push(element("span", "aside answer", advice.isProved ? "proved" : "an estimate"));
  }
  fill(byId("value"), value);
  showValues(match);
  showControls(match);
}

/** @param {Match} match */
function showControls(match) {
  const { walk, isOwnTurn, playingFrom } = match;
  const rolls = isOwnTurn && canRoll(walk.here);
  const isBest = walk.here.advice?.isChoiceBest ?? true;
  setText("best", walk.here.status === "chance" ? "Next" : isBest ? "Best" : "Suggested");
  setText("play", playingFrom >= 0 ? "Pause" : "Play line");
  const isOff = {
    restart: walk.length === 0 && walk.footsteps.length === 0,
    back: !match.canGoBack,
    best: match.hint < 0,
    roll: !rolls,
    play: !match.canPlayLine && playingFrom < 0,
  };
  const primary = match.ending ? "restart" : rolls ? "roll" : "best";
  for (const [id, off] of Object.entries(isOff)) {
    byId(id).ariaDisabled = `${off}`;
    byId(id).classList.toggle("primary", id === primary);
  }
  byId("roll").hidden = !rolls && (!match.game.info.hasChance || match.settings.seat !== "all");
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
    const label = labelOfStep(line, steps, game.info, settings.seat);
    const button = element("button", loopStart >= 0 && steps > loopStart ? "in-loop" : "", label);
    if (game.info.hasSecrets) button.setAttribute("disabled", "");
    else button.dataset.steps = `${steps}`;
    return element("li", "", button);
  });
}

/** @param {Match} match */
function showTrail(match) {
  const { walk, settings } = match;
  const { info } = match.game;
  const { stake, hasSecrets } = info;
  const first = Math.max(walk.length - LONGEST_TRAIL, 0);
  const items = stepItems(match, walk, first, hasSecrets ? -1 : walk.loopStart());
  items.at(-1)?.firstElementChild?.setAttribute("aria-current", "step");
  if (first > 0) items.unshift(element("li", "aside", "\u2026"));
  fill(byId("trail"), items);

  const side = viewpoint(walk, settings.seat);
  const whose = info.hasOpponent && stake === "gain" ? `${info[side]}'s ` : "";
  const isShown = stake && !hasSecrets && !Number.isNaN(walk.total());
  const total = stakeFor(`${walk.total()}`, info, side);
  byId("total").textContent = isShown ? `${whose}${stake} so far ${total}` : "";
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
