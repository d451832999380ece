// Acts on buttons, keys and settings.

import { isSecondClick } from "./board.js";
import { byId } from "./elements.js";

/** @import { Board } from "./board.js" */
/** @import { Cell } from "./gestures.js" */
/** @import { Link } from "./link.js" */
/** @import { Match } from "./match.js" */
/** @import { Seat } from "./words.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { arrowleft: [0, -1], arrowright: [0, 1], arrowup: [-1, 0], arrowdown: [1, 0] };

const sideBox = /** @type {HTMLSelectElement} */ (byId("side"));
const strengthBox = /** @type {HTMLSelectElement} */ (byId("strength"));
const hideBox = /** @type {HTMLInputElement} */ (byId("hide"));

/** @param {Match} match */
export function showSettings({ settings, game }) {
  sideBox.value = settings.seat;
  strengthBox.value = settings.strength;
  hideBox.checked = settings.hide;
  byId("strength-label").hidden = !game.isLive || !game.info.hasOpponent || settings.seat === "all";
}

/** @param {Event} event @returns {HTMLElement | null} */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}

/** @param {number} by */
function moveFocus(by) {
  const buttons = [...byId("moves").querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === document.activeElement);
  buttons.at((Math.max(at, by > 0 ? -1 : 0) + by) % buttons.length)?.focus();
}

/** @param {Link} link */
async function copyLink({ address }) {
  try {
    await navigator.clipboard.writeText(address);
    byId("copied").textContent = "Copied.";
  } catch {
    byId("copied").textContent = `Please copy it from here: ${address}`;
  }
}

/** @param {Match} match */
function offerSettings(match) {
  const { info } = match.game;
  const [all, player, opponent] = sideBox.options;
  player.text = info.hasOpponent ? info.player : "against chance";
  opponent.text = info.opponent;
  if (!info.hasOpponent) opponent.remove();
  if (info.hasSecrets) all.remove();
  byId("side-label").hidden = !info.hasOpponent && !info.hasChance;

  let isByPointer = false;
  byId("settings").addEventListener("pointerdown", () => (isByPointer = true));
  byId("settings").addEventListener("keydown", () => (isByPointer = false));
  byId("settings").addEventListener("change", () => {
    const seat = /** @type {Seat} */ (sideBox.value);
    match.change({ seat, strength: strengthBox.value, hide: hideBox.checked });
    if (isByPointer) byId("turn").focus({ preventScroll: true });
  });
}

/** @param {Match} match @param {Board} board @param {Link} link */
export function listen(match, board, link) {
  /** @type {Record<string, () => void>} By the id of the button. */
  const commands = {
    restart: () => match.goTo(0),
    back: () => match.back(),
    best: () => match.move(match.hint),
    roll: () => match.roll(),
    play: () => match.togglePlay(),
    link: () => copyLink(link),
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    home: commands.restart,
    u: commands.back,
    backspace: commands.back,
    b: commands.best,
    r: commands.roll,
    p: commands.play,
    escape: () => board.letGo(),
    arrowleft: commands.back,
    arrowright: commands.best,
    arrowdown: () => moveFocus(1),
    arrowup: () => moveFocus(-1),
  };
  for (let digit = 1; digit <= 9; ++digit) keys[digit] = () => match.move(digit - 1);

  document.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (!button) return;
    const { choice, steps } = button.dataset;
    if ((choice || steps) && isSecondClick(event)) return;
    if (choice) match.move(+choice);
    if (steps) match.goTo(+steps);
    commands[button.id]?.();
    // Whoever chose with Enter goes on choosing.
    if (choice && event.detail === 0) moveFocus(1);
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isChoosing = event.target instanceof HTMLSelectElement && ARROWS[key]?.[0];
    if (!Object.hasOwn(keys, key) || isChoosing) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!ARROWS[key] || !board.arrow(ARROWS[key])) keys[key]();
  });

  for (const type of ["pointerover", "focusin", "pointerleave", "focusout"]) {
    const isEntering = type === "pointerover" || type === "focusin";
    byId("moves").addEventListener(type, (event) => {
      board.preview(isEntering ? Number(buttonOf(event)?.dataset.choice) : NaN);
    });
  }
  offerSettings(match);
}
