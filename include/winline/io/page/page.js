// Acts on clicks, keys and links, and makes the moves that are not the visitor's.

import { byId } from "./elements.js";
import { Game } from "./game.js";
import { showGame, showPicture, showWalk } from "./view.js";
import { Walk } from "./walk.js";

const PAUSE_MS = 600;

const game = new Game(JSON.parse(byId("game").textContent ?? ""));
const walk = new Walk(game);
const side = /** @type {HTMLSelectElement} */ (byId("side"));
const hide = /** @type {HTMLInputElement} */ (byId("hide"));

/** While the best line plays by itself, the length of the walk when it began. Otherwise -1. */
let playingFrom = -1;
let timer = 0;

/** @param {number} steps @returns {boolean} Whether the page moves by itself there. */
function isAutomatic(steps) {
  const { status, moves } = walk.after(steps);
  if (side.value === "all" || status === side.value || moves.length === 0) return false;
  return status !== "chance" || typeof moves[0].odds === "number";
}

/** @param {string} [notice] @param {boolean} [mayReply] */
function update(notice = "", mayReply = true) {
  const { moves, choice } = walk.here;
  if (choice < 0 || walk.loopStart() >= playingFrom) playingFrom = -1;

  const focused = document.activeElement;
  document.body.classList.toggle("hiding", hide.checked);
  showWalk(walk, notice);
  byId("roll").ariaDisabled = `${!walk.canRoll()}`;
  byId("roll").classList.toggle("primary", walk.canRoll());
  byId("best").textContent = walk.here.status === "chance" ? "Next \u2192" : "Best \u2192";
  byId("best").classList.toggle("primary", !walk.canRoll());
  byId("play").textContent = playingFrom >= 0 ? "Pause" : "Play line";
  for (const id of ["restart", "back"]) byId(id).ariaDisabled = `${walk.length === 0}`;
  for (const id of ["best", "play"]) byId(id).ariaDisabled = `${choice < 0}`;
  if (focused && !focused.isConnected) {
    byId("turn").focus({ preventScroll: true });
  }
  writeLink();

  clearTimeout(timer);
  if (playingFrom >= 0) {
    timer = window.setTimeout(() => play(choice), PAUSE_MS);
  } else if (mayReply && moves.length > 0 && isAutomatic(walk.length)) {
    timer = window.setTimeout(reply, PAUSE_MS);
  }
}

/** @param {number} choice @param {string} [notice] */
function play(choice, notice = "") {
  const move = walk.here.moves[choice];
  if (!move) return;
  if (walk.play(choice)) return update(notice);
  playingFrom = -1;
  update(`\u2702 The page was cut here, and lacks the position after ${move.name}.`, false);
}

function roll() {
  if (!walk.canRoll()) return;
  const choice = walk.outcome(Math.random());
  play(choice, `Rolled: ${walk.here.moves[choice].name}`);
}

/** A side that cannot win has no best move, so it takes its first. */
function reply() {
  if (walk.canRoll()) return roll();
  const choice = Math.max(walk.here.choice, 0);
  play(choice, `The ${walk.here.status} played: ${walk.here.moves[choice].name}`);
}

/** @param {number} steps Within the walk, or beyond it along the best line. */
function goTo(steps) {
  if (steps < walk.length) walk.rewind(steps);
  while (walk.length < steps && walk.play(walk.here.choice));
  update();
}

/** Goes back to the visitor's last choice, or the page would only repeat its reply. */
function back() {
  let steps = Math.max(walk.length - 1, 0);
  while (steps > 0 && isAutomatic(steps)) --steps;
  goTo(steps);
}

/** @param {() => void} action Done for the visitor, which pauses the line. */
function act(action) {
  const wasPlaying = playingFrom >= 0;
  playingFrom = -1;
  if (wasPlaying) update();
  action();
}

function togglePlay() {
  if (playingFrom >= 0) return act(update);
  playingFrom = walk.length;
  if (walk.here.choice < 0) return update();
  play(walk.here.choice);
}

/** @param {number} by */
function moveFocus(by) {
  const buttons = [...byId("moves").querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === document.activeElement);
  buttons.at((Math.max(at, by > 0 ? -1 : 0) + by) % buttons.length)?.focus();
}

function writeLink() {
  const link = new URLSearchParams({ moves: walk.choices.join(".") });
  if (side.value !== "all") link.set("side", side.value);
  if (hide.checked) link.set("hide", "1");
  byId("link").setAttribute("href", `#${link}`);
  try {
    history.replaceState(null, "", `#${link}`);
  } catch {
    // Safari limits how often the address may change. The link in the footer is still right.
  }
}

function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  side.value = link.get("side") ?? "";
  if (side.selectedIndex < 0) side.value = "all";
  hide.checked = link.has("hide");
  playingFrom = -1;
  walk.rewind(0);
  const moves = link.get("moves");
  const fits = !moves || moves.split(".").every((word) => /^\d+$/.test(word) && walk.play(+word));
  update(fits ? "" : "The link does not fit this page. This is as far as it leads.");
}

/** @type {Record<string, () => void>} By the id of the button. */
const commands = {
  restart: () => act(() => goTo(0)),
  back: () => act(back),
  best: () => act(() => play(walk.here.choice)),
  roll: () => act(roll),
  play: togglePlay,
};

/** @type {Record<string, () => void>} */
const keys = {
  home: commands.restart,
  arrowleft: commands.back,
  arrowright: commands.best,
  arrowdown: () => moveFocus(1),
  arrowup: () => moveFocus(-1),
  r: commands.roll,
  p: commands.play,
};
for (let digit = 1; digit <= 9; ++digit) keys[digit] = () => act(() => play(digit - 1));

/** @param {Event} event @returns {HTMLElement | null} */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}

document.addEventListener("click", (event) => {
  const button = buttonOf(event);
  if (!button) return;
  const { choice, steps } = button.dataset;
  if (choice) act(() => play(+choice));
  if (steps) act(() => goTo(+steps));
  commands[button.id]?.();
  // Whoever chose with Enter goes on choosing.
  if (choice && event.detail === 0) moveFocus(1);
});

document.addEventListener("keydown", (event) => {
  const command = keys[event.key.toLowerCase()];
  if (!command || event.altKey || event.ctrlKey || event.metaKey || event.target === side) return;
  event.preventDefault();
  command();
});

for (const type of ["pointerover", "focusin"]) {
  byId("moves").addEventListener(type, (event) => {
    showPicture(walk, Number(buttonOf(event)?.dataset.choice));
  });
}
for (const type of ["pointerleave", "focusout"]) {
  byId("moves").addEventListener(type, () => showPicture(walk));
}
byId("settings").addEventListener("change", () => act(update));
window.addEventListener("hashchange", readLink);

if (!game.has("opponent")) {
  side.options[1].text = "the player, while chance rolls itself";
  side.options[2].remove();
  byId("side-label").hidden = !game.has("chance");
}
byId("roll").hidden = !game.has("chance");
showGame(game);
readLink();
