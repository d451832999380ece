// Acts on buttons, keys and settings.

import { isSecondClick } from "./board.js";
import { byId } from "./elements.js";
import { digitsOf } from "./list.js";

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
const helpBox = /** @type {HTMLDialogElement} */ (byId("help"));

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
  byId("settings").hidden = !info.hasOpponent && !info.hasChance;
  // Few will want to pick the outcomes of chance, so that choice need not be in sight.
  if (!info.hasOpponent) byId("sharing").prepend(byId("settings"));

  let isByPointer = false;
  document.addEventListener("pointerdown", () => (isByPointer = true));
  document.addEventListener("keydown", () => (isByPointer = false));
  document.addEventListener("change", () => {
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
    "open-help": () => helpBox.showModal(),
    "close-help": () => helpBox.close(),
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
  for (let digit = 1; digit <= 9; ++digit) {
    keys[digit] = () => match.move(digitsOf(match.walk.here.moves).indexOf(digit));
  }

  document.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (!button) return;
    const { choice, steps } = button.dataset;
    if ((choice || steps) && isSecondClick(event)) return;
    if (choice) match.move(+choice);
    if (steps) match.goTo(+steps);
    commands[button.id]?.();
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.target instanceof HTMLSelectElement || helpBox.open) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const picks = event.target === byId("picture") && (key === "enter" || key === " ");
    if (!picks && !Object.hasOwn(keys, key)) return;
    event.preventDefault();
    if (picks) board.pick();
    else if (!ARROWS[key] || !board.arrow(ARROWS[key])) keys[key]();
  });

  for (const type of ["pointerover", "focusin", "pointerleave", "focusout"]) {
    const isEntering = type === "pointerover" || type === "focusin";
    byId("moves").addEventListener(type, (event) => {
      board.preview(isEntering ? Number(buttonOf(event)?.dataset.choice) : NaN);
    });
  }
  offerSettings(match);
}
