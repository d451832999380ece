#pragma once

// Generated from the files in io/page by embed.cmake there. Edit those, not this.

#include <array>

namespace winline::detail {

// clang-format off
inline constexpr std::array page_before_data = {
R"page(<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    />
    <title>A solved game</title>
    <link rel="icon" href="data:," />
    <style>
:root {
  color-scheme: light dark;
  --paper: #f4f3ef;
  --card: #fff;
  --ink: #1d2129;
  --faint: #5c6470;
  --rule: #dcdad3;
  --accent: #1a5fb4;
  --on-accent: #fff;
  --wash: #e9f1fc;
  --good: #17703a;
  --even: #805c00;
  --bad: #b3261e;
  --floor: #efebe0;
  --wall: #565d6b;
}

@media (prefers-color-scheme: dark) {
  :root {
    --paper: #14161a;
    --card: #1e2127;
    --ink: #e8eaed;
    --faint: #a3abb8;
    --rule: #383d47;
    --accent: #8ab8f8;
    --on-accent: #10233f;
    --wash: #22324b;
    --good: #7ddc9c;
    --even: #f0cc6a;
    --bad: #ff9d94;
    --floor: #2b2f37;
    --wall: #6b7384;
  }
}

* {
  box-sizing: border-box;
  margin: 0;
}

[hidden],
.hiding .answer {
  display: none !important;
}

body {
  max-width: 68rem;
  margin: auto;
  padding: 1.25rem;
  background: var(--paper);
  color: var(--ink);
  font:
    1rem/1.4 system-ui,
    sans-serif;
  overflow-wrap: anywhere;
}

h1 {
  font-size: 1.6rem;
  letter-spacing: -0.01em;
}

h2 {
  font-size: 1rem;
}

ol {
  padding: 0;
  list-style: none;
}

a,
summary {
  color: var(--accent);
  cursor: pointer;
}

#extent,
.aside,
footer {
  color: var(--faint);
  font-size: 0.85rem;
  font-weight: normal;
}

:focus-visible {
  outline: 3px solid var(--accent);
  outline-offset: 2px;
}

#turn:focus-visible {
  outline: none;
}

button,
select {
  max-width: 100%;
  min-height: 2.75rem;
  padding: 0.35rem 0.8rem;
  border: 1px solid var(--rule);
  border-radius: 0.5rem;
  background: var(--card);
  color: inherit;
  font: inherit;
  cursor: pointer;
  touch-action: manipulation;
}

@media (hover: hover) {
  button:hover {
    border-color: var(--accent);
  }
}

button.primary {
  border-color: var(--accent);
  background: var(--accent);
  color: var(--on-accent);
  font-weight: 600;
}

#controls [aria-disabled="true"] {
  opacity: 0.45;
  cursor: default;
}

/* The layout */

main {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  gap: 0.75rem;
  margin: 0.75rem 0;
}

.card,
#report > div {
  padding: 1rem;
  border: 1px solid var(--rule);
  border-radius: 0.75rem;
  background: var(--card);
}

#position,
#choices {
  display: flex;
  flex-direction: column;
}

#line {
  grid-column: 1 / -1;
}

footer {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  gap: 0.5rem;
}

kbd {
  padding: 0 0.35rem;
  border: 1px solid var(--rule);
  border-radius: 0.25rem;
  color: var(--faint);
  font: inherit;
  font-size: 0.8rem;
}

/* The report */

#report {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr));
  gap: 0.5rem;
  margin-top: 0.75rem;
}

#report > div {
  padding: 0.6rem 0.8rem;
}

#report > :has(details[open]) {
  grid-column: 1 / -1;
}

#report dt,
#report .aside {
  color: var(--faint);
  font-size: 0.78rem;
}

#report .figure {
  font-size: 1.25rem;
  font-weight: 650;
}

/* The position */

#status {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: space-between;
  gap: 0 1rem;
  min-height: 2.4rem;
}

#value {
  font-size: 1.15rem;
}

#picture {
  display: grid;
  flex: 1;
  place-items: safe center;
  min-height: 8rem;
  padding: 1rem 0 0.5rem;
  overflow: auto;
}

pre {
  font:
    1.05rem/1.45 ui-monospace,
    monospace;
  white-space: pre;
}

pre.one-line {
  white-space: pre-wrap;
}

#notice:not(:empty) {
  padding: 0.5rem 0.75rem;
  border-left: 4px solid var(--accent);
  border-radius: 0.25rem;
  background: var(--wash);
  font-size: 0.9rem;
}

#controls {
  display: flex;
  flex-wrap: wrap;
  gap: 0.4rem;
}

#controls button {
  flex: 1;
  padding-inline: 0.4rem;
  white-space: nowrap;
}

.value {
  font-weight: 600;
  font-variant-numeric: tabular-nums;
}

.good {
  color: var(--good);
}

.even {
  color: var(--even);
}

.bad {
  color: var(--bad);
}

.unknown {
  color: var(--faint);
}

/* Boards */

.board {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  grid-template-rows: repeat(var(--rows), minmax(0, 1fr));
  aspect-ratio: var(--columns) / var(--rows);
  width: min(100%, var(--columns) * 3.5rem, var(--columns) / var(--rows) * 24rem);
  min-width: calc(var(--columns) * 0.75rem);
}

.tile {
  container-type: size;
  position: relative;
  background: var(--floor);
  box-shadow: inset 0 0 0 0.5px var(--rule);
}

.tile > span {
  position: absolute;
  inset: 0;
  display: grid;
  place-content: center;
  overflow: hidden;
  font-size: min(42cqw, 120cqw / var(--letters));
  font-weight: 650;
  line-height: 1;
  white-space: pre;
}

.tile.outside {
  background: none;
  box-shadow: none;
}

.tile.wall {
  background: var(--wall);
  box-shadow: inset 0 0 0 0.5px #0003;
  color: transparent;
}

.tile.goal::before {
  position: absolute;
  inset: 4%;
  border: max(2px, 5cqw) dashed var(--good);
  border-radius: 18%;
  content: "";
}

.tile:is(.block, .disc, .bar) > span {
  inset: 13%;
  border-radius: 14cqw;
  background: var(--piece);
  color: #fff;
}

.tile.disc > span {
  border-radius: 50%;
}

.tile.bar > span {
  inset: 7%;
}

.tile.bar.joins-left > span {
  left: -0.5px;
  border-top-left-radius: 0;
  border-bottom-left-radius: 0;
}

.tile.bar.joins-right > span {
  right: -0.5px;
  border-top-right-radius: 0;
  border-bottom-right-radius: 0;
}

.tile.bar.joins-up > span {
  top: -0.5px;
  border-top-left-radius: 0;
  border-top-right-radius: 0;
}

.tile.bar.joins-down > span {
  bottom: -0.5px;
  border-bottom-right-radius: 0;
  border-bottom-left-radius: 0;
}

.tile.changes::after {
  position: absolute;
  inset: 0;
  border: 3px solid var(--accent);
  border-radius: 12%;
  content: "";
}

/* Moves */

#moves {
  flex: 1;
  max-height: 28rem;
  margin: 0.25rem -5px;
  overflow-y: auto;
  padding: 5px;
}

#moves button {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  width: 100%;
  margin-bottom: 0.35rem;
  text-align: left;
}

#moves .name {
  flex: 1;
  min-width: 35%;
  white-space: pre-wrap;
}

#moves .name .aside {
  display: block;
}

#moves .value {
  text-align: right;
}

#moves kbd,
.badge {
  flex: none;
}

body:not(.hiding) #moves .best {
  border-color: var(--accent);
  background: var(--wash);
}

#moves .cut {
  border-style: dashed;
  border-color: var(--faint);
}

.badge {
  color: var(--accent);
  font-size: 0.8rem;
  font-weight: 650;
}

.meter {
  display: block;
  width: 4.5rem;
  height: 4px;
  margin-left: auto;
  border-radius: 2px;
  background: linear-gradient(to right, currentcolor var(--share), var(--rule) 0);
}

#settings {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.25rem 1rem;
  font-size: 0.85rem;
}

#settings label {
  display: flex;
  align-items: center;
  gap: 0.4rem;
  max-width: 100%;
  min-height: 2.75rem;
  white-space: nowrap;
}

#side {
  width: 13rem;
  text-overflow: ellipsis;
}

/* Lines */

#line ol {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.3rem;
  margin-top: 0.4rem;
  font-size: 0.85rem;
}

#line button {
  min-height: 2rem;
  padding: 0.1rem 0.6rem;
  border-radius: 1rem;
}

#line [aria-current] {
  border-color: var(--accent);
  background: var(--wash);
  font-weight: 650;
}

#line .in-loop {
  border: 3px double var(--accent);
}

#ahead-part {
  margin-top: 0.75rem;
}

@media (max-width: 44rem) {
  body {
    padding: 0.6rem;
  }

  main {
    grid-template-columns: minmax(0, 1fr);
  }

  .card {
    padding: 0.75rem;
  }

  #report {
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 0.3rem;
  }

  #report > div {
    padding: 0.4rem 0.5rem;
  }

  #report dt,
  #report .aside {
    font-size: 0.7rem;
  }

  #report .figure,
  pre {
    font-size: 0.9rem;
  }

  #moves {
    max-height: none;
  }

  #keys,
  #moves kbd {
    display: none;
  }
}
</style>
  </head>
  <body>
    <header>
      <h1 id="title"></h1>
      <p id="extent"></p>
      <noscript>This page needs JavaScript.</noscript>
      <dl id="report" aria-label="Level report" hidden></dl>
    </header>

    <main>
      <section id="position" class="card" aria-label="Position">
        <div id="status" role="status">
          <h2 id="turn" tabindex="-1"></h2>
          <span id="value"></span>
        </div>
        <div id="controls">
          <button id="restart" aria-keyshortcuts="Home">Restart</button>
          <button id="back" aria-keyshortcuts="ArrowLeft">&larr; Back</button>
          <button id="best" class="primary" aria-keyshortcuts="ArrowRight">Best &rarr;</button>
          <button id="roll" aria-keyshortcuts="R">Roll</button>
          <button id="play" aria-keyshortcuts="P">Play line</button>
        </div>
        <div id="picture"></div>
        <p id="notice" role="status"></p>
      </section>

      <section id="choices" class="card" aria-labelledby="moves-heading">
        <h2 id="moves-heading">Moves</h2>
        <p id="meaning" class="aside"></p>
        <ol id="moves"></ol>
        <div id="settings">
          <label id="side-label">
            You play
            <select id="side">
              <option value="all">every move</option>
              <option value="player">the player, against perfect play</option>
              <option value="opponent">the opponent, against perfect play</option>
            </select>
          </label>
          <label><input id="hide" type="checkbox" /> Hide the answers</label>
        </div>
      </section>

      <nav id="line" class="card" aria-labelledby="line-heading">
        <h2 id="line-heading">Your line <span id="total" class="aside"></span></h2>
        <ol id="trail"></ol>
        <div id="ahead-part" class="answer">
          <h2>Best line from here</h2>
          <ol id="ahead"></ol>
        </div>
      </nav>
    </main>

    <footer>
      <p id="keys">
        <kbd>&rarr;</kbd> best move <kbd>&larr;</kbd> back <kbd>Home</kbd> restart
        <kbd>1</kbd>&ndash;<kbd>9</kbd> that move <kbd>R</kbd> roll <kbd>P</kbd> play or pause
      </p>
      <p><a id="link" href="#">Link to this position</a> &middot; Solved with winline</p>
    </footer>

    <script id="game" type="application/json">)page",
};

inline constexpr std::array page_after_data = {
R"page(</script>
    <script type="module">
// Reads the game as detail/page_writer.hpp writes it. Whatever repeats stands once, in a list of
// its own, and a position is unpacked only when it is looked at.

/**
 * @typedef {number | [changes: number[], rowLengths?: number[]]} PackedPicture
 *   A text's index, or a row, a column and a tile for each place that differs from the first grid.
 * @typedef {[picture: PackedPicture, twin: number, status: number, rating: number, choice: number,
 *   moves: number[]]} PackedPosition
 *   Each move is four numbers: its label, where it leads, its rating, and 1 if it is among the best.
 *
 * @typedef {object} Data
 * @property {string} title
 * @property {string} meaning What the values are.
 * @property {string} stake What each move adds: "cost", "gain" or nothing.
 * @property {[label: string, figure: string, remark: string][]} facts
 * @property {PackedPicture | null} hardest
 * @property {number[][]} firstGrid
 * @property {string[]} texts
 * @property {[text: string, look: number, colour: number, goal: boolean][]} tiles
 * @property {[name: string, stake: string, odds: number | string | null][]} labels
 * @property {[text: string, tone: number, share: number][]} ratings
 * @property {PackedPosition[]} positions The start comes first.
 *
 * @typedef {{text: string, look: string, colour: number, goal: boolean}} Tile
 * @typedef {string | Tile[][]} Picture
 * @typedef {{text: string, tone: (typeof TONES)[number], share: number}} Rating
 *
 * @typedef {object} Move
 * @property {string} name
 * @property {string} stake
 * @property {number | string | null} odds A text if they are of an exact type.
 * @property {number} to A position, or `CUT`.
 * @property {Rating} rating
 * @property {boolean} best
 *
 * @typedef {object} Position
 * @property {number} twin The same for all positions that the rules count as one.
 * @property {(typeof STATUSES)[number]} status
 * @property {Rating} rating
 * @property {number} choice The move of the best line, or -1.
 * @property {Move[]} moves
 */

const STATUSES = /** @type {const} */ (["player", "opponent", "chance", "won", "lost", "stuck"]);
const TONES = /** @type {const} */ (["unknown", "plain", "good", "even", "bad"]);
const LOOKS = ["floor", "outside", "wall", "block", "disc", "bar"];

/** Where a move leads if that position is not on the page. */
const CUT = -1;

class Game {
  /** @type {Map<number, Position>} */
  #unpacked = new Map();

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
  }

  /** @param {number} id @returns {Position} */
  position(id) {
    const position = this.#unpacked.get(id) ?? this.#unpack(this.data.positions[id]);
    this.#unpacked.set(id, position);
    return position;
  }

  /** @param {number} id @returns {Picture} */
  pictureOf(id) {
    return this.picture(this.data.positions[id][0]);
  }

  /** @param {PackedPicture} packed @returns {Picture} */
  picture(packed) {
    const { texts, firstGrid, tiles } = this.data;
    if (typeof packed === "number") return texts[packed];
    const [changes, lengths = firstGrid.map((row) => row.length)] = packed;
    const rows = lengths.map((length, row) => firstGrid[row]?.slice(0, length) ?? []);
    for (let i = 0; i < changes.length; i += 3) rows[changes[i]][changes[i + 1]] = changes[i + 2];
    return rows.map((row) =>
      row.map((index) => {
        const [text, look, colour, goal] = tiles[index];
        return { text, look: LOOKS[look], colour, goal };
      }),
    );
  }

  /** @param {Position["status"]} status @returns {boolean} */
  has(status) {
    return this.data.positions.some((packed) => STATUSES[packed[2]] === status);
  }

  /** @returns {number} How many of the positions the rules tell apart. */
  countStates() {
    return this.data.positions.filter((packed, id) => packed[1] === id).length;
  }

  /** @returns {number} How many positions have a move that leaves the page. */
  countCuts() {
    return this.data.positions.filter((packed) => packed[5].includes(CUT)).length;
  }

  /** @param {PackedPosition} packed @returns {Position} */
  #unpack([, twin, status, rating, choice, numbers]) {
    const moves = Array.from({ length: numbers.length / 4 }, (_, i) => {
      const [label, to, worth, best] = numbers.slice(4 * i, 4 * i + 4);
      const [name, stake, odds] = this.data.labels[label];
      return { name, stake, odds, to, rating: this.#rating(worth), best: best === 1 };
    });
    return { twin, status: STATUSES[status], rating: this.#rating(rating), choice, moves };
  }

  /** @param {number} index @returns {Rating} */
  #rating(index) {
    const [text, tone, share] = this.data.ratings[index];
    return { text, tone: TONES[tone], share };
  }
}

// The moves that have been played, and what lies ahead of them.


/** @import { Game, Move, Position } from "./game.js" */

class Walk {
  /** @type {number[]} Each move's place among those of its position. */
  choices = [];
  /** The positions after 0, 1, 2, ... moves. */
  ids = [0];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @returns {number} */
  get length() {
    return this.choices.length;
  }

  /** @returns {Position} */
  get here() {
    return this.after(this.length);
  }

  /** @param {number} steps @returns {Position} */
  after(steps) {
    return this.game.position(this.ids[steps]);
  }

  /** @param {number} step From 1. @returns {Move} */
  move(step) {
    return this.after(step - 1).moves[this.choices[step - 1]];
  }

  /** @param {number} choice @returns {boolean} False if there is no such move on the page. */
  play(choice) {
    const to = this.here.moves[choice]?.to ?? CUT;
    if (to === CUT) return false;
    this.choices.push(choice);
    this.ids.push(to);
    return true;
  }

  /** @param {number} steps */
  rewind(steps) {
    this.choices.length = steps;
    this.ids.length = steps + 1;
  }

  /**
   * @param {number} id
   * @param {number} before
   * @returns {number} After how many moves play was last at this position, or -1.
   */
  lastVisit(id, before) {
    const { twin } = this.game.position(id);
    let steps = before - 1;
    while (steps >= 0 && this.after(steps).twin !== twin) --steps;
    return steps;
  }

  /** @returns {number} Where the loop began that the last move has closed, or -1. */
  loopStart() {
    return this.lastVisit(this.ids[this.length], this.length);
  }

  /**
   * @param {number} most
   * @returns {{line: Walk, loopStart: number}} This walk, with up to `most` best moves added.
   */
  continued(most) {
    const line = new Walk(this.game);
    line.choices = [...this.choices];
    line.ids = [...this.ids];
    while (line.length < this.length + most && line.play(line.here.choice)) {
      const loopStart = line.loopStart();
      if (loopStart >= this.length) return { line, loopStart };
    }
    return { line, loopStart: -1 };
  }

  /** @returns {boolean} */
  canRoll() {
    const { status, moves } = this.here;
    return status === "chance" && moves.every((move) => typeof move.odds === "number");
  }

  /** @param {number} luck From 0 to 1. @returns {number} The outcome that it stands for. */
  outcome(luck) {
    const odds = this.here.moves.map((move) => Number(move.odds));
    const drawn = odds.findIndex((share) => (luck -= share) < 0);
    return drawn >= 0 ? drawn : odds.findLastIndex((share) => share > 0);
  }
}

// Makes elements. A game's words only ever become text nodes.

/** @import { Tile, Picture, Rating } from "./game.js" */

/** Each is dark enough for white letters. */
const COLOURS = "#c9342c #2467c4 #a8620a #23803f #7d47b8 #0f7a85 #b5367f #5f6b1f".split(" ");
const SIGNS = { unknown: "? ", plain: "", good: "\u2713 ", even: "= ", bad: "\u2717 " };

/** @param {string} id @returns {HTMLElement} */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element "${id}".`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** @param {HTMLElement} parent @param {HTMLElement[]} children Too many, perhaps, for one call. */
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/** @param {Rating} rating @returns {HTMLElement} */
function valueElement({ text, tone, share }) {
  const value = element("span", `value answer ${tone}`, SIGNS[tone] + text);
  if (share >= 0) {
    const meter = value.appendChild(element("span", "meter"));
    meter.style.setProperty("--share", `${100 * share}%`);
  }
  return value;
}

/**
 * @param {Picture} picture
 * @param {Picture} [next] The tiles in which this differs get a frame.
 * @returns {HTMLElement}
 */
function pictureElement(picture, next = picture) {
  if (typeof picture === "string") {
    return element("pre", picture.includes("\n") ? "" : "one-line", picture);
  }
  const board = element("div", "board");
  board.setAttribute("role", "img");
  const rows = picture.map((row) => row.map((tile) => tile.text || " ").join(""));
  board.setAttribute("aria-label", rows.join("\n"));
  board.style.setProperty("--rows", `${picture.length}`);
  board.style.setProperty("--columns", `${Math.max(...picture.map((row) => row.length))}`);
  picture.forEach((tiles, row) => {
    tiles.forEach((tile, column) => {
      const drawn = board.appendChild(tileElement(picture, row, column));
      drawn.classList.toggle(
        "changes",
        JSON.stringify(tile) !== JSON.stringify(next[row]?.[column]),
      );
    });
  });
  return board;
}

/** @param {Tile[][]} grid @param {number} row @param {number} column @returns {HTMLElement} */
function tileElement(grid, row, column) {
  const { text, look, colour, goal } = grid[row][column];
  const drawn = element("div", `tile ${look}${goal ? " goal" : ""}`, element("span", "", text));
  drawn.style.gridArea = `${row + 1} / ${column + 1}`;
  drawn.style.setProperty("--piece", COLOURS[colour % COLOURS.length]);
  drawn.style.setProperty("--letters", `${Math.max(text.length, 1)}`);
  const neighbours = {
    left: grid[row][column - 1],
    right: grid[row][column + 1],
    up: grid[row - 1]?.[column],
    down: grid[row + 1]?.[column],
  };
  for (const [side, other] of Object.entries(neighbours)) {
    const joins = look === "bar" && other?.look === look && other.text === text;
    drawn.classList.toggle(`joins-${side}`, joins);
  }
  return drawn;
}

// Shows a game and a walk. A button says what it does in `data-` attributes, for page.js to read.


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
function showGame(game) {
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
function showPicture({ game, ids, length, here }, choice = -1) {
  const to = here.moves[choice]?.to ?? CUT;
  const next = to === CUT ? undefined : game.pictureOf(to);
  byId("picture").replaceChildren(pictureElement(game.pictureOf(ids[length]), next));
}

/** @param {Walk} walk @param {string} notice */
function showWalk(walk, notice) {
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
  if (first > 0) items.unshift(element("li", "aside", "\u2026"));)page",
R"page(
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

// Acts on clicks, keys and links, and makes the moves that are not the visitor's.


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
</script>
  </body>
</html>
)page",
};
// clang-format on

}  // namespace winline::detail
