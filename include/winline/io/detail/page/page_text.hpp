#pragma once

// Generated from the files in io/page by make/embed.mjs there. Edit those, not this.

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
content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:"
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
#about,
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
main,
#table {
display: grid;
gap: 0.75rem;
}
main {
grid-template-columns: minmax(0, 1fr);
margin-bottom: 0.75rem;
}
#table {
grid-template: auto minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
height: clamp(26rem, 100svh - 7.5rem, 44rem);
}
header {
grid-column: 1 / -1;
}
#extent {
color: var(--even);
font-size: 0.85rem;
}
.card {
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
#keys span {
margin-right: 0.6rem;
white-space: nowrap;
}
.steered .unless-steered,
body:not(.steered) .if-steered {
display: none;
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
#report {
display: grid;
grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
gap: 0.75rem 1.5rem;
margin-top: 0.5rem;
}
#report dt {
font-size: 0.85rem;
}
#report .figure {
font-size: 1.25rem;
font-weight: 650;
}
#report .board {
width: min(100%, var(--columns) * 2rem);
}
#status,
#choices-head {
display: flex;
align-items: center;
justify-content: space-between;
gap: 0 1rem;
}
#status {
flex: none;
min-height: 2.6rem;
}
#moves-heading {
flex: none;
}
#work {
text-align: right;
}
#status.ending {
justify-content: center;
border: 2px solid;
border-radius: 0.5rem;
}
.ending #turn {
font-size: 1.35rem;
}
#value {
display: flex;
align-items: baseline;
gap: 0.5rem;
font-size: 1.1rem;
}
#value:empty {
display: none;
}
#picture {
container-type: size;
display: grid;
flex: 1;
place-items: safe center;
margin: 0.4rem 0;
overflow: auto;
}
#picture.cut {
opacity: 0.35;
}
#picture > * {
touch-action: manipulation;
}
#picture.dragged > * {
touch-action: none;
user-select: none;
}
pre {
font:
1rem/1.3 ui-monospace,
monospace;
white-space: pre;
}
#picture pre:not(.one-line) {
font-size: clamp(0.6rem, min(74cqh / var(--rows), 155cqw / var(--columns)), 1.8rem);
}
pre.one-line {
white-space: pre-wrap;
}
pre :is(.changes, .held, .target) {
background: var(--wash);
outline: 2px solid var(--accent);
}
#notice {
min-height: 1.8rem;
font-size: 0.9rem;
text-align: center;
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
.unknown,
.estimate {
color: var(--faint);
}
.estimate {
font-style: italic;
}
#moves {
flex: 1;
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
#moves [aria-disabled="true"] {
cursor: default;
}
.worth {
display: flex;
align-items: center;
gap: 0.6rem;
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
body:not(.hiding) #moves .cut {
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
gap: 0.25rem 1.25rem;
padding-block: 0.5rem;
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
@media (max-width: 44rem) and (orientation: portrait) {
body {
padding: 0.5rem;
}
h1 {
font-size: 1.2rem;
}
#about,
#extent,
#meaning {
font-size: 0.75rem;
}
main,
#table {
gap: 0.5rem;
}
#table {
grid-template: auto minmax(0, 2fr) minmax(0, 1fr) / minmax(0, 1fr);
height: max(30rem, 100svh - 1rem);
}
.card {
padding: 0.5rem 0.6rem;
}
#value {
flex: none;
flex-direction: column;
align-items: end;
gap: 0;
font-size: 1rem;
line-height: 1.15;
}
#keys,
#moves kbd {
display: none;
}
}
@media (max-height: 30rem) and (orientation: landscape) {
body {
padding: 0.5rem;
}
#table {
grid-template: auto minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
height: calc(100svh - 1rem);
}
header {
grid-area: 1 / 2;
}
#position {
grid-area: 1 / 1 / 3;
}
.card {
padding: 0.4rem 0.6rem;
}
}
</style>
<style>
.board {
display: grid;
grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
grid-template-rows: repeat(var(--rows), minmax(0, 1fr));
aspect-ratio: var(--columns) / var(--rows);
position: relative;
min-width: calc(var(--columns) * 0.6rem);
user-select: none;
}
#picture .board {
width: min(100cqw, var(--columns) * 7rem, var(--columns) / var(--rows) * 99cqh);
}
.board svg {
position: absolute;
inset: 0;
stroke: var(--faint);
stroke-width: 0.05;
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
font-size: min(42cqw, 105cqw / var(--letters));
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
font-size: min(42cqw, 90cqw / var(--letters));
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
.tile.outside > span {
color: var(--faint);
font-size: min(20cqw, 150cqw / var(--letters));
}
.tile:is(.changes, .held, .target)::after {
position: absolute;
inset: 0;
border: 3px solid var(--accent);
border-radius: 12%;
content: "";
}
.tile.floor.target:not(.changes)::after {
inset: 38%;
border-radius: 50%;
background: var(--accent);
}
.tile.bar.target:not(.held)::after {
content: none;
}
.tile.lifted {
z-index: 1;
}
.tile.lifted > span {
translate: var(--shift);
}
.tile.moved:is(.block, .disc) > span {
box-shadow:
0 0 0 3cqw var(--floor),
0 0 0 6cqw var(--piece);
}
</style>
</head>
<body>
<main>
<div id="table">
<header>
<h1 id="title">Loading</h1>
<p id="about"></p>
<p id="extent"></p>
<noscript>This page needs JavaScript.</noscript>
</header>
<section id="position" class="card" aria-label="Position">
<div id="status">
<div role="status"><h2 id="turn" tabindex="-1">Loading</h2></div>
<span id="value"></span>
</div>
<div id="picture"></div>
<p id="notice" role="status"></p>
<div id="controls">
<button id="restart" aria-keyshortcuts="Home">Restart</button>
<button id="back" aria-keyshortcuts="U">Back</button>
<button id="best" class="answer" aria-keyshortcuts="B">Best</button>
<button id="roll" aria-keyshortcuts="R" hidden>Roll</button>
<button id="play" class="answer" aria-keyshortcuts="P">Play line</button>
</div>
</section>
<section id="choices" class="card" aria-labelledby="moves-heading">
<div id="choices-head">
<h2 id="moves-heading">Moves</h2>
<p id="work" class="aside"></p>
</div>
<p id="meaning" class="aside answer"></p>
<ol id="moves"></ol>
</section>
</div>
<section id="settings" class="card" aria-label="Settings">
<label id="side-label">
You play
<select id="side">
<option value="all">every move</option>
<option value="player">Player</option>
<option value="opponent">Opponent</option>
</select>
</label>
<label id="strength-label">
The other side is
<select id="strength">
<option value="beginner">a beginner</option>
<option value="casual">casual</option>
<option value="strong">strong</option>
<option value="best">at its best</option>
</select>
</label>
<label><input id="hide" type="checkbox" /> Hide the answers</label>
<button id="link">Copy a link to this position</button>
<span id="copied" class="aside" role="status"></span>
</section>
<nav id="line" class="card" aria-labelledby="line-heading">
<h2 id="line-heading">Your line <span id="total" class="aside"></span></h2>
<ol id="trail"></ol>
<div id="ahead-part" class="answer">
<h2>Best line from here</h2>
<ol id="ahead"></ol>
</div>
</nav>
<section id="report-part" class="card answer" aria-labelledby="report-heading" hidden>
<h2 id="report-heading">How hard is this level?</h2>
<dl id="report"></dl>
</section>
</main>
<footer>
<p id="keys">
<span class="if-steered"><kbd>&larr;&uarr;&darr;&rarr;</kbd> move</span>
<span><kbd>1</kbd>&ndash;<kbd>9</kbd> that move</span>
<span><kbd>U</kbd> <kbd class="unless-steered">&larr;</kbd> back</span>
<span class="answer"><kbd>B</kbd> <kbd class="unless-steered">&rarr;</kbd> best move</span>
<span id="play-key" class="answer"><kbd>P</kbd> play or pause</span>
<span><kbd>Home</kbd> restart</span>
</p>
<p>Made with winline</p>
</footer>
<script id="game" type="application/json">)page",
};

inline constexpr std::array page_after_data = {
R"page(</script>
<script type="module">
const COLOURS = "#c9342c #2467c4 #a8620a #23803f #7d47b8 #0f7a85 #b5367f #5f6b1f".split(" ");
const MOST_SIGNS = 4000;
const SIGNS = { unknown: "? ", plain: "", good: "\u2713 ", even: "= ", bad: "\u2717 " };
function byId(id) {
const found = document.getElementById(id);
if (!found) throw new Error(`The page has no element "${id}".`);
return found;
}
function element(tag, classes, ...children) {
const made = document.createElement(tag);
made.className = classes;
made.append(...children);
return made;
}
function fill(parent, children) {
parent.replaceChildren();
for (const child of children) parent.append(child);
}
function valueElement({ text, tone, share }, isProved = true) {
const value = isProved
? element("span", `value answer ${tone}`, SIGNS[tone] + text)
: element("span", "value answer estimate", `\u2248 ${text}`);
if (share >= 0) {
const meter = value.appendChild(element("span", "meter"));
meter.style.setProperty("--share", `${100 * share}%`);
}
return value;
}
function pictureElement(picture, lines) {
if (typeof picture === "string") return textElement(picture);
const board = element("div", "board");
board.setAttribute("role", "img");
const rows = picture.map((row) => row.map((tile) => tile.text || " "));
const gap = rows.flat().some((text) => [...text].length > 1) ? " " : "";
const label = rows.map((row) => row.join(gap)).join("\n");
board.setAttribute("aria-label", label.trim() ? label : "An empty board");
const [height, width] = setShape(board, picture);
if (lines.length > 0) board.append(linesElement(lines, height, width));
picture.forEach((tiles, row) => {
tiles.forEach((_, column) => board.append(tileElement(picture, row, column)));
});
return board;
}
function setShape(drawn, rows) {
const shape = [rows.length, rows.reduce((most, row) => Math.max(most, row.length), 1)];
drawn.style.setProperty("--rows", `${shape[0]}`);
drawn.style.setProperty("--columns", `${shape[1]}`);
return shape;
}
function textElement(text) {
const rows = text
.replace(/\n$/, "")
.split("\n")
.map((line) => [...line]);
const drawn = element("pre", rows.length > 1 ? "" : "one-line");
setShape(drawn, rows);
if (rows.length === 1 || text.length > MOST_SIGNS) {
drawn.append(text);
return drawn;
}
rows.forEach((signs, row) => {
signs.forEach((sign, column) => {
drawn.appendChild(element("span", "", sign)).dataset.at = `${row},${column}`;
});
drawn.append("\n");
});
return drawn;
}
function linesElement(lines, height, width) {
const make = ( tag) =>
document.createElementNS("http://www.w3.org/2000/svg", tag);
const drawn = make("svg");
drawn.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
const path = lines.map(([y, x, toY, toX]) => `M${x} ${y}L${toX} ${toY}`).join("");
drawn.appendChild(make("path")).setAttribute("d", path);
return drawn;
}
function tileElement(grid, row, column) {
const { text, look, colour, goal } = grid[row][column];
const drawn = element("div", `tile ${look}${goal ? " goal" : ""}`, element("span", "", text));
drawn.dataset.at = `${row},${column}`;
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
const PIECES = ["block", "disc", "bar"];
const MOST_COMPARED = 300;
const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const headingOf = (step) => [Math.sign(step[0]), Math.sign(step[1])];
const covers = (cells, cell) => cells.some((other) => isSame(other, cell));
const tileAt = (grid, [row, column]) => grid[row]?.[column];
function cellsWhere(grid, test) {
return grid.flatMap((tiles, row) =>
tiles.flatMap((tile, column) => {
const cell =  ([row, column]);
return test(tile, cell) ? [cell] : [];
}),
);
}
function gridOf(picture) {
if (typeof picture !== "string") return picture;
const lines = picture.includes("\n") ? picture.split("\n") : [];
const isWord = ( letters) => new Set(letters.toLowerCase()).size >= 3;
return lines.map((line) =>
line.match(/\p{L}\p{Ll}+/gu)?.some(isWord)
? []
: [...line].map((text) => ({ text, look: "floor", colour: 0, goal: false })),
);
}
function pieceTest(grid) {
const hasPieces = grid.flat().some((tile) => PIECES.includes(tile.look));
return (tile) =>
tile !== undefined &&
(PIECES.includes(tile.look) ||
(!hasPieces && tile.look === "floor" && /[^\s._\u00B7-]/.test(tile.text)));
}
function likeness(a, b) {
if (a.look !== b.look || (a.look === "floor" && a.text !== b.text)) return 0;
return 1 + Number(a.colour === b.colour) + Number(a.text === b.text);
}
function compare(before, after) {
const isPiece = pieceTest([...before, ...after]);
const differs = ( tile,  other) =>
!other || likeness(tile, other) < 3;
const left = cellsWhere(before, (tile, at) => isPiece(tile) && differs(tile, tileAt(after, at)));
const entered = cellsWhere(
after,
(tile, at) => isPiece(tile) && differs(tile, tileAt(before, at)),
);
const emptied = left.filter((cell) => !isPiece(tileAt(after, cell)));
const filled = entered.filter((cell) => !isPiece(tileAt(before, cell)));
if (filled.length > emptied.length) return { kind: "tap", cells: filled, step: [0, 0] };
if (entered.length === 0)
return left.length ? { kind: "tap", cells: left, step: [0, 0] } : undefined;
const was = ( [row, column]) => before[row][column];
const alike = ( grid,  cell) =>
cellsWhere(grid, (tile) => likeness(tile, was(cell)) === 3);
if (emptied.length > 0 && was(emptied[0]).look === "bar") {
const [cells, [first]] = [alike(before, emptied[0]), alike(after, emptied[0])];
return first && { kind: "bar", cells, step: minus(first, cells[0]) };
}
const trips = entered.flatMap((to) => {
const fit = ( from) => likeness(was(from), after[to[0]][to[1]]);
const sources = left.filter((from) => !isSame(from, to) && fit(from) > 0);
return sources
.sort((a, b) => fit(b) - fit(a))
.slice(0, 1)
.map((from) => ({ from, to }));
});
const rank = ( from) =>
alike(before, from).length - Number(was(from).look === "disc") / 2;
trips.sort((a, b) => rank(a.from) - rank(b.from));
const [first, second] =
trips.length === 2 && !isSame(trips[0].to, trips[1].from) ? trips.reverse() : trips;
if (!first || trips.length > 2 || (second && !isSame(first.to, second.from))) return undefined;
if (!second || (was(first.from).look === "floor" && isSame(second.to, first.from))) {
return { kind: "slide", cells: [first.from], step: minus(first.to, first.from) };
}
const step = headingOf(minus(second.to, second.from));
return { kind: "push", cells: [second.from], step, walker: first.from };
}
function gesturesIn(position, side, mayCompare) {
if (position.status === "chance") return [];
const before = gridOf(position.picture(side));
const compares = mayCompare && position.moves.length <= MOST_COMPARED;
return position.moves.flatMap(({ gesture }, choice) => {
let found;
if (gesture) {
const [row, column, down, right] = gesture;
const kind = row < 0 ? "arrow" : down || right ? "slide" : "tap";
found = { kind, cells: row < 0 ? [] : [[row, column]], step: [down, right] };
} else if (compares) {
found = compare(before, gridOf(position.after(choice).picture(side)));
}
return found ? [{ ...found, choice }] : [];
});
}
const HEADINGS = [
[0, -1],
[0, 1],
[-1, 0],
[1, 0],
];
const landing = ({ cells, step }) => cells.map((cell) => plus(cell, step));
const reach = (step) => Math.hypot(...step);
const theOnly = (gestures) => (gestures.length === 1 ? gestures[0] : undefined);
class Hand {
held;
walker;
constructor(picture, gestures) {
this.gestures = gestures;
this.original = picture;
this.grid = gridOf(picture);
this.isPiece = pieceTest(this.grid);
const home = gestures[0]?.walker;
if (home && gestures.every(({ walker }) => walker && isSame(walker, home))) this.walker = home;
}
get steers() {
const { gestures } = this;
const headings = new Set(gestures.map(({ step }) => `${headingOf(step)}`));
const isStraight = ( { kind, step }) =>
kind !== "bar" && covers(HEADINGS, headingOf(step));
if (this.walker || gestures.some(({ kind }) => kind === "arrow")) return true;
return gestures.length > 0 && headings.size === gestures.length && gestures.every(isStraight);
}
get picture() {
const [home, { walker }] = [this.gestures[0]?.walker, this];
if (!home || !walker || isSame(home, walker)) return this.original;
const grid = this.grid.map((tiles) => [...tiles]);
const [piece, ground] = [grid[home[0]][home[1]], grid[walker[0]][walker[1]]];
grid[home[0]][home[1]] = { ...ground, text: " ", goal: piece.goal };
grid[walker[0]][walker[1]] = { ...piece, goal: ground.goal };
if (typeof this.original !== "string") return grid;
const lines = this.original.split("\n");
return lines.map((line, row) => grid[row].map(({ text }) => text).join("") || line).join("\n");
}
from(cell = this.held) {
return cell ? this.gestures.filter(({ cells }) => covers(cells, cell)) : [];
}
targets() {
return this.from().flatMap(landing);
}
aim(cell) {
const onward = this.from().filter((gesture) => covers(landing(gesture), cell));
const [nearest, next] = onward.sort((a, b) => reach(a.step) - reach(b.step));
const here = this.from(cell);
const isHeld = nearest?.kind !== "tap" && here.includes(nearest);
if (nearest && !isHeld && (!next || nearest.kind === "bar")) return nearest;
const { walker } = this;
if (walker) return here.find(({ step }) => isSame(plus(walker, step), cell));
const [least] = here.sort((a, b) => a.cells.length - b.cells.length);
const holdsLeast = ( { cells }) =>
cells.length > least.cells.length && least.cells.every((part) => covers(cells, part));
if (least) return least.kind !== "bar" && here.slice(1).every(holdsLeast) ? least : undefined;
const arriving = this.gestures.filter((gesture) => covers(landing(gesture), cell));
return theOnly(arriving.filter(({ kind }) => kind !== "bar")) ?? this.#dropInto(cell);
}
tap(cell) {
const gesture = this.aim(cell);
if (gesture) return gesture;
const isAgain = this.held && isSame(this.held, cell);
this.held = this.from(cell).length > 0 && !isAgain ? cell : undefined;
if (this.walker && covers(this.#room(this.walker), cell)) this.walker = cell;
return undefined;
}
drag(cell, way) {
const end = plus(cell, [Math.round(way[0]), Math.round(way[1])]);
const miss = ( { step }) => reach(minus(step, way));
const starting = this.from(cell);
const [nearest] = starting
.filter((it) => miss(it) < reach(way))
.sort((a, b) => miss(a) - miss(b));
return nearest ?? theOnly(starting.filter((it) => it.kind === "tap" && covers(it.cells, end)));
}
arrow(heading) {
const { walker, held } = this;
const along = (held && !walker ? this.from() : this.gestures)
.filter(({ step }) => isSame(headingOf(step), heading))
.sort((a, b) => reach(a.step) - reach(b.step));
if (!walker) return held ? along[0] : theOnly(along);
const ahead = plus(walker, heading);
this.held = undefined;
if (this.#isFree(ahead)) this.walker = ahead;
return along.find(({ cells }) => covers(cells, ahead));
}
#isFree(cell) {
const [tile, home] = [tileAt(this.grid, cell), this.gestures[0]?.walker];
return (tile?.look === "floor" && !this.isPiece(tile)) || Boolean(home && isSame(home, cell));
}
#room(start) {
const room = new Map([[`${start}`, start]]);
for (const cell of room.values()) {
for (const next of HEADINGS.map((heading) => plus(cell, heading))) {
if (this.#isFree(next)) room.set(`${next}`, next);
}
}
return [...room.values()];
}
#dropInto(cell) {
const drops = ( { kind, cells: [at, ...more] }) =>
kind === "tap" && !more.length && this.#isFree(at) && !this.#isFree(plus(at, [1, 0]));
const falls = ( { cells: [at] }) => this.#isFree(plus(at, [-1, 0]));
if (!this.gestures.every(drops) || !this.gestures.some(falls)) return undefined;
return theOnly(this.gestures.filter(({ cells }) => cells[0][1] === cell[1]));
}
}
const LEAST_DRAG = 0.3;
const isSecondClick = (event) => event.detail === 2;
class Board {
#frame = byId("picture");
#hand = new Hand("", []);
#origin;
#hasDragged = false;
constructor(match) {
this.match = match;
this.isSteered = this.#handIn(match.game.start).steers;
const frame = this.#frame;
frame.addEventListener("pointerdown", (event) => this.#press(event));
frame.addEventListener("pointermove", (event) => this.#follow(event));
frame.addEventListener("pointerup", (event) => this.#release(event));
frame.addEventListener("pointercancel", () => this.#draw());
frame.addEventListener("pointerleave", () => this.#mark("changes", []));
frame.addEventListener("click", (event) => {
if (this.#hasDragged || isSecondClick(event)) return;
this.#finish(this.#hand.tap(this.#cellOf(this.#pointOf(event))));
});
}
show() {
const { walk, isOwnTurn } = this.match;
this.#hand = isOwnTurn ? this.#handIn(walk.here) : new Hand(this.#pictureOf(walk.here), []);
this.isSteered ||= this.#hand.gestures.some(({ kind }) => kind === "arrow");
this.#frame.classList.toggle("cut", walk.here.status === "cut");
this.#draw();
}
preview(choice) {
const { walk, game } = this.match;
const isShown = walk.here.moves[choice] && !game.info.hasSecrets;
this.#mark("changes", isShown ? this.#changes(walk.here, walk.here.after(choice)) : []);
}
arrow(heading) {
const { held } = this.#hand;
if (!this.isSteered && !held) return false;
const gesture = this.#hand.arrow(heading);
this.#finish(gesture);
if (gesture && held && !this.isSteered && this.match.isOwnTurn) {
this.#hand.held = plus(held, gesture.step);
this.#draw();
}
return true;
}
letGo() {
this.#hand.held = undefined;
this.#draw();
}
get #side() {
return this.match.settings.seat === "opponent" ? "opponent" : "player";
}
#pictureOf(position) {
return position.picture(this.#side);
}
#handIn(position) {
const gestures = gesturesIn(position, this.#side, !this.match.game.info.hasSecrets);
return new Hand(this.#pictureOf(position), gestures);
}
#changes(from, to) {
const [before, after] = [from, to].map((position) => gridOf(this.#pictureOf(position)));
return before
.flatMap((tiles, row) => tiles.map((_, column) =>  ([row, column])))
.filter((at) => JSON.stringify(tileAt(before, at)) !== JSON.stringify(tileAt(after, at)));
}
#finish(gesture) {
if (gesture) this.match.move(gesture.choice);
else this.#draw();
}
#draw() {
const { walk, game } = this.match;
const hand = this.#hand;
this.#origin = undefined;
this.#frame.replaceChildren(pictureElement(hand.picture, game.info.lines));
const isDragged = hand.gestures.some(({ kind, cells }) => kind !== "tap" || cells.length > 1);
this.#frame.classList.toggle("dragged", isDragged);
this.#mark("target", hand.targets());
this.#mark(
"held",
hand.from()[0]?.kind === "bar" ? hand.from()[0].cells : [hand.held ?? [-1, -1]],
);
const before = walk.positions[walk.length - 1];
if (before && game.info.hasOpponent) this.#mark("moved", this.#changes(before, walk.here));
}
#mark(name, cells) {
for (const tile of this.#frame.querySelectorAll(`.${name}`)) tile.classList.remove(name);
for (const cell of cells) this.#frame.querySelector(`[data-at="${cell}"]`)?.classList.add(name);
}
#pointOf({ clientX, clientY }) {
const drawn =  (this.#frame.firstElementChild);
const { top, left, height, width } = drawn.getBoundingClientRect();
const count = ( name) => Number(drawn.style.getPropertyValue(name));
return [
((clientY - top) / height) * count("--rows"),
((clientX - left) / width) * count("--columns"),
];
}
#cellOf([row, column]) {
return [Math.floor(row), Math.floor(column)];
}
#press(event) {
if (event.button !== 0 || !event.isPrimary) return;
this.#origin = this.#pointOf(event);
this.#hasDragged = false;
if (this.#hand.gestures.length > 0) this.#frame.setPointerCapture(event.pointerId);
}
#follow(event) {)page",
R"page(
const [origin, point] = [this.#origin, this.#pointOf(event)];
if (!origin) {
const cell = this.#cellOf(point);
const aimed = this.#hand.aim(cell);
this.#mark("changes", aimed?.cells ?? []);
this.#frame.style.cursor = aimed ? "pointer" : this.#hand.from(cell).length ? "grab" : "";
return;
}
const gestures = this.#hand.from(this.#cellOf(origin)).filter(({ kind }) => kind !== "tap");
const [down, right] = minus(point, origin).map((way, axis) => {
const steps = gestures.map(({ step }) => step[axis]);
return Math.max(Math.min(way, Math.max(0, ...steps)), Math.min(0, ...steps));
});
this.#frame.style.setProperty("--shift", `${100 * right}cqw ${100 * down}cqh`);
this.#mark("lifted", gestures[0]?.cells ?? []);
}
#release(event) {
const origin = this.#origin;
if (!origin) return;
const way = minus(this.#pointOf(event), origin);
this.#origin = undefined;
this.#mark("lifted", []);
this.#hasDragged = Math.hypot(...way) >= LEAST_DRAG;
if (!this.#hasDragged) return;
const gesture = this.#hand.drag(this.#cellOf(origin), way);
if (gesture || !this.isSteered) return this.#finish(gesture);
const isUpright = Math.abs(way[0]) > Math.abs(way[1]);
this.arrow(isUpright ? [Math.sign(way[0]), 0] : [0, Math.sign(way[1])]);
}
}
const ARROWS = { arrowleft: [0, -1], arrowright: [0, 1], arrowup: [-1, 0], arrowdown: [1, 0] };
const sideBox =  (byId("side"));
const strengthBox =  (byId("strength"));
const hideBox =  (byId("hide"));
function showSettings({ settings, game }) {
sideBox.value = settings.seat;
strengthBox.value = settings.strength;
hideBox.checked = settings.hide;
byId("strength-label").hidden = !game.isLive || !game.info.hasOpponent || settings.seat === "all";
}
function buttonOf({ target }) {
return target instanceof Element ? target.closest("button") : null;
}
function moveFocus(by) {
const buttons = [...byId("moves").querySelectorAll("button")];
const at = buttons.findIndex((button) => button === document.activeElement);
buttons.at((Math.max(at, by > 0 ? -1 : 0) + by) % buttons.length)?.focus();
}
async function copyLink({ address }) {
try {
await navigator.clipboard.writeText(address);
byId("copied").textContent = "Copied.";
} catch {
byId("copied").textContent = `Please copy it from here: ${address}`;
}
}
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
const seat =  (sideBox.value);
match.change({ seat, strength: strengthBox.value, hide: hideBox.checked });
if (isByPointer) byId("turn").focus({ preventScroll: true });
});
}
function listen(match, board, link) {
const commands = {
restart: () => match.goTo(0),
back: () => match.back(),
best: () => match.move(match.hint),
roll: () => match.roll(),
play: () => match.togglePlay(),
link: () => copyLink(link),
};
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
const BURST = 35;
const REFILL_MS = 500;
class Link {
#allowance = BURST;
#isNewEntry = false;
#isPending = false;
#storageKey = `winline ${location.pathname}`;
constructor(match) {
this.match = match;
addEventListener("popstate", () => this.#read(history.state));
setInterval(() => {
this.#allowance = Math.min(this.#allowance + 1, BURST);
this.#flush();
}, REFILL_MS);
}
open() {
const [visit] =  (
performance.getEntriesByType("navigation")
);
const stored = visit?.type === "reload" && this.#withStorage((it) => it[this.#storageKey]);
this.#read(stored || history.state);
}
get address() {
const fields = this.#fields();
if (this.match.game.info.hasSecrets) fields.delete("moves");
return new URL(`#${fields}`, location.href).href;
}
write(cause) {
this.#withStorage((it) => it.setItem(this.#storageKey, `${this.#fields()}`));
this.#isNewEntry ||= cause === "visitor";
this.#isPending = true;
this.#flush();
}
#flush() {
if (!this.#isPending || this.#allowance === 0) return;
--this.#allowance;
history[this.#isNewEntry ? "pushState" : "replaceState"](`${this.#fields()}`, "", this.address);
this.#isPending = this.#isNewEntry = false;
}
#fields() {
const { walk, settings, defaults } = this.match;
const fields = new URLSearchParams({ moves: walk.choices.join(".") });
if (settings.seat !== defaults.seat) fields.set("side", settings.seat);
if (settings.strength !== defaults.strength) fields.set("strength", settings.strength);
if (settings.hide !== defaults.hide) fields.set("hide", settings.hide ? "1" : "0");
return fields;
}
#read(remembered) {
const { defaults, game } = this.match;
const fields = new URLSearchParams(remembered ?? location.hash.slice(1));
const seat =  (["all", "player", "opponent"]).find(
(name) => name === fields.get("side"),
);
const isOffered =
seat === "all" ? !game.info.hasSecrets : seat === "player" || game.info.hasOpponent;
const settings = {
seat: seat && isOffered ? seat : defaults.seat,
strength: fields.get("strength")?.match(/^(beginner|casual|strong)$/)?.[0] ?? "best",
hide: fields.has("hide") ? fields.get("hide") !== "0" : defaults.hide,
};
const words = fields.get("moves")?.match(/[^.]+/g) ?? [];
this.#isNewEntry = false;
this.match.restore(settings, words.map(Number));
}
#withStorage(use) {
try {
return use(sessionStorage);
} catch {
return null;
}
}
}
async function startEngine(create, input, progress) {
const bytes = Uint8Array.from(atob(input), (sign) => sign.charCodeAt(0)).values();
const complaints = [];
const engine = await create({
stdin: () => bytes.next().value ?? null,
printErr: ( line) => complaints.push(line),
progress,
});
try {
engine._main(0, 0);
} catch (fault) {
const isOwn = fault instanceof Error || !("is" in Object(fault));
if (!engine.answerer)
complaints.push(
isOwn ? `${fault}` : `main threw ${engine.getExceptionMessage(fault).join(": ")}`,
);
}
if (!engine.answerer) throw new Error(complaints.join("\n") || "main did not call live_page");
const types = ["number", "string", "string", "number", "number"];
return (question, path = "", effort = 0, seed = 0) => {
const values = [engine.answerer, question, path, effort, seed];
let answer;
try {
answer = JSON.parse(engine.ccall("winline_ask", "string", types, values));
} catch (fault) {
answer = { error: complaints.splice(0).join(" ") || `${fault}` };
}
if (answer.error) throw new Error(answer.error);
return answer;
};
}
function serveQuestions(create, input) {
const started = startEngine(create, input, (states) => postMessage({ states }));
addEventListener("message", async ( { data }) => {
try {
postMessage({ answer: (await started)(...data) });
} catch (fault) {
postMessage({ fault: fault instanceof Error ? fault.message : `${fault}` });
}
});
}
class Thinker {
fault = "";
#waiting = [];
#worker;
constructor(code, input, progress) {
const call = `(${serveQuestions})(createEngine, ${JSON.stringify(input)});`;
const program = new Blob([code, `\n;${startEngine}\n`, call], { type: "text/javascript" });
this.#worker = new Worker(URL.createObjectURL(program));
this.#worker.onerror = ({ message }) => this.#fail(message || "its worker did not start");
this.#worker.onmessage = ({ data }) => {
if ("states" in data) progress(data.states);
if ("fault" in data) this.#fail(data.fault);
if ("answer" in data) this.#waiting.shift()?.(data.answer);
};
}
async ask(...question) {
if (this.fault) return null;
this.#worker.postMessage(question);
return new Promise((resolve) => this.#waiting.push(resolve));
}
#fail(cause) {
this.fault = cause;
this.#worker.terminate();
for (const resolve of this.#waiting.splice(0)) resolve(null);
}
}
const STATUSES =  ([
"player",
"opponent",
"chance",
"won",
"lost",
"stuck",
]);
const TONES =  (["unknown", "plain", "good", "even", "bad"]);
const LOOKS = ["floor", "outside", "wall", "block", "disc", "bar"];
function readTile([text, look, colour, goal]) {
return { text, look: LOOKS[look], colour, goal };
}
function readRating([text, tone, share, theirs = text]) {
return { text, theirs, tone: TONES[tone], share };
}
function readMove([name, stake, odds, gesture]) {
return { name, stake, odds, gesture };
}
function canRoll({ status, moves }) {
return status === "chance" && moves.every((move) => typeof move.odds === "number");
}
function drawLot(odds) {
let luck = Math.random();
const drawn = odds.findIndex((share) => (luck -= share) < 0);
return drawn >= 0 ? drawn : odds.findLastIndex((share) => share > 0);
}
const ROUNDS = {
solve: [0.25, 1, 2, 4, 8],
solveChance: [0.25, 15],
guess: [0.2, 0.8],
guessAlone: [0.2, 0.8, 3],
};
const HEAD_START_MS = 100;
const HANDICAPS = {
beginner: { states: 100, noise: 0.5 },
casual: { states: 3000, noise: 0.2 },
strong: { states: 100000, noise: 0.05 },
};
const newSeed = () => Math.floor(Math.random() * 2 ** 31);
class Counsel {
work = "";
#wanted;
#onNews = () => {};
#running = {};
#isFull = false;
constructor(code, input, info) {
this.info = info;
const progress = ( states) => this.#tell(states);
this.thinkers = {
solve: new Thinker(code, input, progress),
guess: new Thinker(code, input, progress),
};
}
study(position, onNews) {
const { hasOpponent, hasChance, hasSecrets } = this.info;
const solve = hasChance ? ROUNDS.solveChance : ROUNDS.solve;
const guess = hasSecrets ? [] : hasOpponent ? ROUNDS.guess : ROUNDS.guessAlone;
position.roundsLeft ??= { solve: [...solve], guess: [...guess] };
this.#wanted = position;
this.#onNews = onNews;
for (const task of  (["solve", "guess"])) {
this.#running[task] ??= this.#workOn(task).finally(() => delete this.#running[task]);
}
}
async reply(position, strength) {
const handicap = HANDICAPS[strength];
const anyMove = () => Math.floor(Math.random() * position.moves.length);
if (this.info.hasSecrets) {
if (!position.advice) await this.#running.solve;
if (!position.advice || Math.random() < handicap?.noise) return anyMove();
return drawLot(position.advice.moves.map((move) => move.odds));
}
let choice;
if (handicap) {
const question =  (["dabble", position.path, handicap.states, newSeed()]);
choice = (await this.thinkers.guess.ask(...question))?.choice;
} else {
await this.#running.guess;
choice = position.advice?.choice;
}
return choice >= 0 ? choice : anyMove();
}
async #workOn(task) {
if (task === "guess") await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
for (let position; (position = this.#wanted)?.roundsLeft?.[task].length;) {
const rounds = position.roundsLeft;
const seconds = rounds[task].shift();
const news = await this.thinkers[task].ask(task, position.path, seconds, newSeed());
if (!news || news.isFinal || news.isFull) rounds[task] = [];
if (task === "solve" && (news?.isFull || news?.rating)) this.#isFull = news.isFull;
if (news?.rating && (task === "solve" || !position.advice?.moves.length)) {
const moves = news.moves.map(([rating, best, odds]) => ({
rating: readRating(rating),
best,
odds,
}));
position.advice = { ...news, rating: readRating(news.rating), moves };
if (task === "solve") rounds.guess = [];
}
this.#tell();
}
}
#tell(states) {
const { fault } = this.thinkers.solve;
const { advice, roundsLeft } = this.#wanted ?? {};
if (fault) {
this.work = `The solver has stopped (${fault}). Play goes on without its values.`;
} else if (this.#isFull) {
this.work = "The solver has run out of memory. Play goes on without its values.";
} else if (states) {
this.work = `Solving\u2026 ${states.toLocaleString("en")} positions`;
} else if (roundsLeft?.solve.length) {
this.work ||= "Solving\u2026";
} else {
this.work = advice?.moves.length || advice?.isProved ? "" : "Too large to solve from here.";
}
this.#onNews();
}
}
class LiveGame {
isLive = true;
#ask;
#counsel;
static async open(code, input) {
const create =  (Reflect.get(window, "createEngine"));
return new LiveGame(await startEngine(create, input, () => {}), code, input);
}
constructor(ask, code, input) {
this.#ask = ask;
this.info = ask("info");
this.start = this.#position("");
this.#counsel = new Counsel(code, input, this.info);
}
get work() {
return this.#counsel.work;
}
study(position, onNews) {
this.#counsel.study( (position), onNews);
}
reply(position, strength) {
return this.#counsel.reply( (position), strength);
}
#position(path) {
const { twin, status, pictures, labels, heard } = this.#ask("position", path);
const next = [];
return {
path,
twin,
status: STATUSES[status],
moves: labels.map((label, i) => ({ ...readMove(label), heard: heard[i] })),
picture: (side) => {
const packed = pictures[side === "player" ? 0 : pictures.length - 1];
return typeof packed === "string" ? packed : packed.map((row) => row.map(readTile));
},
after: (choice) =>
(next[choice] ??= this.#position(path ? `${path}.${choice}` : `${choice}`)),
};
}
}
class Walk {
choices = [];
constructor(start) {
this.positions = [start];
}
get length() {
return this.choices.length;
}
get here() {
return this.positions[this.length];
}
move(step) {
return this.positions[step - 1].moves[this.choices[step - 1]];
}
play(choice) {
if (!this.here.moves[choice]) return false;
this.positions.push(this.here.after(choice));
this.choices.push(choice);
return true;
}
playBest() {
return this.play(this.here.advice?.choice ?? -1);
}
rewind(steps) {
this.choices.length = steps;
this.positions.length = steps + 1;
}
total() {
const total = this.choices.reduce((sum, _, i) => sum + Number(this.move(i + 1).stake), 0);
if (!(Math.abs(total) <= Number.MAX_SAFE_INTEGER)) return NaN;
return Number.isInteger(total) ? total : Number(total.toPrecision(10));
}
lastVisit({ twin }, before) {
return this.positions.findLastIndex((met, steps) => steps < before && met.twin === twin);
}
loopStart() {
return this.lastVisit(this.here, this.length);
}
continued(most) {
const line = new Walk(this.here);
line.choices = [...this.choices];
line.positions = [...this.positions];
while (line.length < this.length + most && line.playBest()) {
const loopStart = line.loopStart();
if (loopStart >= this.length) return { line, loopStart };
}
return { line, loopStart: -1 };
}
}
function counted(count, one, many = `${one}s`) {
return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
function moment(steps) {
return steps === 0 ? "the start" : `the position after move ${steps}`;
}
function seenFrom(rating, seat) {
if (seat !== "opponent") return rating;
const { theirs, tone, share } = rating;
const flipped = tone === "good" ? "bad" : tone === "bad" ? "good" : tone;)page",
R"page(
return { ...rating, text: theirs, tone: flipped, share: share < 0 ? share : 1 - share };
}
function meaningOfValues(info, seat) {
const meaning = seat === "opponent" ? info.theirMeaning : info.meaning;
const whose = seat === "all" ? `For ${info.player}` : "For you";
const lead = info.hasOpponent && !info.hasSecrets ? `${whose}, each` : "Each";
return `${lead} value is ${meaning.replace("moves", () => info.moves)}.`;
}
function whoseTurn({ here: { status } }, info, seat) {
if (status !== "player" && status !== "opponent") return "Chance to move";
if (!info.hasOpponent) return "Your move";
return status === seat ? `Your move (${info[status]})` : `${info[status]} to move`;
}
function nameOfStep(walk, step, info, seat) {
const { name, heard } = walk.move(step);
if (!info.hasSecrets || walk.positions[step - 1].status === seat) return name;
return heard?.[seat === "player" ? 0 : 1] ?? "(unseen)";
}
function endingOf(walk, info, seat) {
const { status, advice } = walk.here;
const total = info.stake === "gain" ? walk.total() : NaN;
const mine = seat === "opponent" ? -total : total;
const score = Number.isNaN(total) ? "" : `Final score: ${mine + 0}.`;
const victory = (winner, detail) => {
if (info.hasOpponent && seat === "all") {
return { title: `${info[winner]} has won`, detail, tone: "plain" };
}
return winner === (seat === "all" ? "player" : seat)
? { title: "You have won!", detail, tone: "good" }
: { title: "You have lost", detail, tone: "bad" };
};
const draw = (detail) => ({ title: "A draw", detail, tone: "even" });
if (status === "cut") {
const detail = "The game goes on, but this position did not fit. Go back, or restart.";
return { title: "\u2702 The page ends here", detail, tone: "unknown" };
}
if (status === "won") {
const isPuzzle = !info.hasOpponent && !info.hasChance;
const length = isPuzzle ? `It took ${counted(walk.length, info.move, info.moves)}.` : "";
return victory("player", score || length);
}
if (status === "lost") return victory("opponent", score);
if (status === "stuck") {
const none = `No ${info.moves} are left.`;
if (info.measure === "nimber") {
const title = `The ${walk.length % 2 === 1 ? "first" : "second"} player has won`;
return { title, detail: none, tone: "plain" };
}
if (!info.hasOpponent) {
return score
? { title: "Finished", detail: score, tone: "plain" }
: victory("opponent", none);
}
if (!total) return draw(score || none);
return victory(
total > 0 ? "player" : "opponent",
`${info[total > 0 ? "player" : "opponent"]} is ahead by ${Math.abs(total)}.`,
);
}
const isDrawn = info.measure === "outcome" && advice?.isProved && advice.rating.tone === "even";
if (isDrawn && walk.loopStart() >= 0) {
return draw("This position has come back, and neither side can force a win.");
}
return undefined;
}
const PAUSE_MS = 600;
class Match {
notice = "";
playingFrom = -1;
#changes = 0;
constructor(game, onChange, onNews) {
this.game = game;
this.walk = new Walk(game.start);
this.onChange = onChange;
this.onNews = onNews;
this.defaults = {
seat: game.isLive ? "player" : "all",
strength: "best",
hide: game.info.hidesAnswers,
};
this.settings = this.defaults;
}
get ending() {
return endingOf(this.walk, this.game.info, this.settings.seat);
}
get isOwnTurn() {
return !this.ending && !this.#isAutomatic(this.walk.here);
}
get hint() {
return this.settings.hide || !this.isOwnTurn ? -1 : (this.walk.here.advice?.choice ?? -1);
}
move(choice) {
if (this.isOwnTurn && this.walk.play(choice)) this.#changed("visitor");
}
roll() {
if (this.isOwnTurn && canRoll(this.walk.here)) this.#announce(this.#lot(), "visitor");
}
goTo(steps) {
if (steps === this.walk.length) return;
if (steps < this.walk.length) this.walk.rewind(steps);
while (this.walk.length < steps && this.walk.playBest());
this.#changed("visitor");
}
get lastChoice() {
return this.walk.positions.slice(0, -1).findLastIndex((met) => !this.#isAutomatic(met));
}
back() {
if (this.lastChoice >= 0) this.goTo(this.lastChoice);
}
togglePlay() {
if (this.playingFrom >= 0) return this.#changed("link");
const from = this.walk.length;
if (this.walk.play(this.hint)) this.#changed("visitor", "", from);
}
change(settings) {
if (this.game.info.hasSecrets && settings.seat !== this.settings.seat) this.walk.rewind(0);
this.settings = settings;
this.#changed("page");
}
restore(settings, choices) {
this.settings = settings;
this.walk.rewind(0);
const fits = choices.every((choice) => this.walk.play(choice));
this.#changed(
"link",
fits ? "" : "The link does not fit this page. This is as far as it leads.",
);
}
#isAutomatic(position) {
const { seat } = this.settings;
if (seat === "all" || position.status === seat || position.moves.length === 0) return false;
return position.status !== "chance" || canRoll(position);
}
#lot() {
return drawLot(this.walk.here.moves.map((move) => Number(move.odds)));
}
#announce(choice, cause) {
const { info } = this.game;
const { status } = this.walk.here;
this.walk.play(choice);
const who = status === "player" || status === "opponent" ? `${info[status]} played` : "Rolled";
const name = nameOfStep(this.walk, this.walk.length, info, this.settings.seat);
const notice = info.hasSecrets && status === "chance" ? "" : `${who}: ${name}`;
this.#changed(cause, notice, cause === "page" ? this.playingFrom : -1);
}
#changed(cause, notice = "", playingFrom = -1) {
const { walk } = this;
const change = ++this.#changes;
const isLost = this.isOwnTurn && walk.here.advice?.choice === -1;
const stops = this.ending || isLost || walk.loopStart() >= playingFrom;
this.playingFrom = stops ? -1 : playingFrom;
this.notice = notice;
this.game.study(walk.here, this.onNews);
this.onChange(cause);
if (!this.ending && (this.playingFrom >= 0 || !this.isOwnTurn)) this.#goOn(change);
}
async #goOn(change) {
const { walk, isOwnTurn } = this;
const { here } = walk;
const isDeal = walk.length < 100 && walk.positions.every((met) => met.status === "chance");
const pause = new Promise((resolve) => setTimeout(resolve, isDeal ? 0 : PAUSE_MS));
const strength = isOwnTurn ? "best" : this.settings.strength;
const rolls = here.status === "chance" && !isOwnTurn;
const choice = rolls ? this.#lot() : await this.game.reply(here, strength);
await pause;
if (change !== this.#changes) return;
if (this.ending) return this.#changed("page");
if (!isOwnTurn) return this.#announce(choice, "page");
this.#changed("page", "", walk.playBest() ? this.playingFrom : -1);
}
}
function percent(share) {
for (let digits = share < 1e-4 ? 2 : 4; ; ++digits) {
const number = Number((100 * share).toPrecision(digits));
if (number !== 100 || share === 1 || digits === 10) return `${number}%`;
}
}
function showReport(report, { move, moves }, hardest) {
const { length, solutions, losing_moves: losing, states } = report;
const many = ( count) => counted(Number(count), move, moves);
const add = (label, figure, ...remark) => {
const parts = [element("dd", "figure", figure), element("dd", "aside", ...remark)];
byId("report").append(element("div", "", element("dt", "", label), ...parts));
};
const folded = (summary, content) =>
element("details", "", element("summary", "", summary), content);
if (length === "infinity") {
add("Best solution", "none", "The level cannot be won.");
} else {
const count = solutions === "too many" ? "Countless solutions" : counted(solutions, "solution");
add("Best solution", many(length), `${count} ${solutions === 1 ? "is" : "are"} that short.`);
const forced = `${report.forced} of ${length}`;
add(`Forced ${moves}`, forced, `At so many steps of it, any other ${move} loses.`);
}
add(
`Losing first ${moves}`,
`${losing.length} of ${report.first_moves}`,
"After such a start the level cannot be won.",
losing.length > 0 ? folded("Show them", losing.join("; ")) : "",
);
add(
"Dead ends",
percent(report.dead_end_share),
`Of the ${counted(states, "position")} that play can reach, ` +
`${report.dead_ends.toLocaleString("en")} cannot be won.`,
);
if (length !== "infinity") {
const { random_chance_lower: lower, random_chance_upper: upper = 1 } = report;
const ever =
lower === undefined
? percent(report.random_chance)
: `${percent(lower)} to ${percent(upper)}`;
add(
"Solved by luck",
percent(report.random_best_chance),
`The chance that ${many(length)} at random win. `,
report.dead_ends > 0 ? `With no limit on ${moves} it is ${ever}.` : "",
);
}
if (hardest) {
const caption = `This position needs ${many(report.hardest_length)}.`;
const figure = element("figure", "", hardest, element("figcaption", "", caption));
add(
"Hardest start",
many(report.hardest_length),
"The longest best solution from any position.",
folded("Show it", figure),
);
}
byId("report-part").hidden = false;
}
const CUT = -1;
class StoredGame {
isLive = false;
work = "";
#unpacked = new Map();
constructor(data) {
this.data = data;
this.info = data.info;
this.start = this.#position(0);
}
study() {}
async reply(position) {
return Math.max(position.advice?.choice ?? 0, 0);
}
isCut() {
return this.data.positions.some((packed) => packed[5].includes(CUT));
}
picture(packed) {
const { texts, firstGrid, tiles } = this.data;
if (typeof packed === "number") return texts[packed];
const [changes, lengths = firstGrid.map((row) => row.length)] = packed;
const rows = lengths.map((length, row) => firstGrid[row]?.slice(0, length) ?? []);
for (let i = 0; i < changes.length; i += 3) rows[changes[i]][changes[i + 1]] = changes[i + 2];
return rows.map((row) => row.map((index) => readTile(tiles[index])));
}
#position(id) {
const position = this.#unpacked.get(id) ?? this.#unpack(this.data.positions[id]);
this.#unpacked.set(id, position);
return position;
}
#unpack([packedPicture, twin, status, rating, choice, numbers]) {
const { labels, ratings } = this.data;
const exits = Array.from({ length: numbers.length / 4 }, (_, i) => {
const [label, to, worth, best] = numbers.slice(4 * i, 4 * i + 4);
return { label, to, rating: readRating(ratings[worth]), best: best === 1, odds: -1 };
});
const picture = () => this.picture(packedPicture);
const sure = { isProved: true, isChoiceBest: true };
const beyond = (worth) => ({
twin: NaN,
status: "cut",
moves: [],
picture,
after: () => beyond(worth),
advice: { ...sure, rating: worth, choice: -1, moves: [] },
});
return {
twin,
status: STATUSES[status],
moves: exits.map(({ label }) => readMove(labels[label])),
picture,
after: (i) => (exits[i].to === CUT ? beyond(exits[i].rating) : this.#position(exits[i].to)),
advice: { ...sure, rating: readRating(ratings[rating]), choice, moves: exits },
};
}
}
const LONGEST_TRAIL = 100;
const LONGEST_PREVIEW = 40;
let listedAdvice;
function showMatch(match) {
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
function showAdvice(match) {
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
function setText(id, text) {
if (byId(id).textContent !== text) byId(id).textContent = text;
}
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
if (isCut) aside.append(element("span", "answer", " \u2702 leaves the page"));
const button = element("button", isCut ? "cut" : "");
button.dataset.choice = `${choice}`;
button.ariaDisabled = `${!isOwnTurn}`;
if (choice < 9) button.append(element("kbd", "", `${choice + 1}`));
button.append(element("span", "name", name, aside), element("span", "worth answer"));
return button;
}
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
function showTrail(match) {)page",
R"page(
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
function openStored(data) {
const game = new StoredGame(data);
const { info, report, hardest, positions } = data;
if (game.isCut()) {
const part = report
? "only a part of the game"
: `only ${counted(positions.length, "position")}`;
byId("extent").textContent =
`\u2702 This page holds ${part}, around the best line. Play that strays far from it ends early.`;
}
const picture = hardest === null ? undefined : pictureElement(game.picture(hardest), info.lines);
if (report) showReport(report, info, picture);
return game;
}
function begin(game) {
const { title, about, hasSecrets } = game.info;
document.title = byId("title").textContent = title;
byId("about").textContent = about;
byId("ahead-part").hidden = game.isLive;
byId("play").hidden = byId("play-key").hidden = hasSecrets;
if (hasSecrets) byId("link").textContent = "Copy a link to this game";
const match = new Match(
game,
(cause) => {
board.show();
showMatch(match);
showSettings(match);
link.write(cause);
byId("copied").textContent = "";
document.body.classList.toggle("steered", board.isSteered);
},
() => showAdvice(match),
);
const board = new Board(match);
const link = new Link(match);
listen(match, board, link);
link.open();
}
function showFault(fault) {
byId("notice").textContent =
`The game has failed: ${fault instanceof Error ? fault.message : fault}`;
}
addEventListener("error", ({ error }) => showFault(error));
addEventListener("unhandledrejection", ({ reason }) => showFault(reason));
const held = JSON.parse(byId("game").textContent ?? "");
begin(
"input" in held
? await LiveGame.open(byId("engine").textContent ?? "", held.input)
: openStored(held),
);
</script>
</body>
</html>
)page",
};
// clang-format on

}  // namespace winline::detail
