// The tile that the keyboard points at.

import { byId } from "./elements.js";
import { plus, tileAt } from "./gestures.js";

/** @import { Tile } from "./game.js" */
/** @import { Cell } from "./gestures.js" */

export class Cursor {
  /** @type {Cell | undefined} */
  cell;
  /** It follows the pointer too, but shows only once a key is used. */
  isShown = false;

  /** @param {Cell} heading @param {Tile[][]} grid */
  move(heading, grid) {
    const [row, column] = plus(this.cell ?? [0, 0], heading);
    const width = Math.max(...grid.map((tiles) => tiles.length));
    const within = (/** @type {number} */ place, /** @type {number} */ size) =>
      Math.max(Math.min(place, size - 1), 0);
    this.cell = [within(row, grid.length), within(column, width)];
    this.isShown = true;
    const text = tileAt(grid, this.cell)?.text.trim() || "empty";
    byId("spoken").textContent = `Row ${this.cell[0] + 1}, column ${this.cell[1] + 1}: ${text}`;
  }
}
