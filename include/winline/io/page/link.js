// Keeps a match in the address and in the browser's history.

/** @import { Cause, Match } from "./match.js" */

// Safari allows 100 changes of the address in 30 seconds, and Chromium 200 in 10.
const BURST = 35;
const REFILL_MS = 500;

/** In a frame, a browser may deny storage and history. Play goes on. @param {() => any} use */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export class Link {
  #allowance = BURST;
  #isNewEntry = false;
  #isPending = false;
  #storageKey = `winline ${location.pathname}`;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    addEventListener("popstate", () => this.#read(history.state, history.state !== null));
    setInterval(() => {
      this.#allowance = Math.min(this.#allowance + 1, BURST);
      this.#flush();
    }, REFILL_MS);
  }

  /** The address may lag behind quick moves, so a reload trusts what the tab has stored. */
  open() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const stored = visit?.type === "reload" && ifAllowed(() => sessionStorage[this.#storageKey]);
    this.#read(stored || history.state, false);
  }

  /** @returns {string} In a game with secrets it has no moves, which would give those away. */
  get address() {
    const fields = this.#fields();
    if (this.match.game.info.hasSecrets) fields.delete("moves");
    return new URL(`#${fields}`, location.href).href;
  }

  /**
   * Each act of the visitor's gets an entry, for Back and Forward, unless the game has secrets.
   *
   * @param {Cause} cause
   */
  write(cause) {
    ifAllowed(() => sessionStorage.setItem(this.#storageKey, `${this.#fields()}`));
    this.#isNewEntry ||= cause === "visitor" && !this.match.game.info.hasSecrets;
    this.#isPending = true;
    this.#flush();
  }

  #flush() {
    if (!this.#isPending || this.#allowance === 0) return;
    --this.#allowance;
    const method = this.#isNewEntry ? "pushState" : "replaceState";
    ifAllowed(() => history[method](`${this.#fields()}`, "", this.address));
    this.#isPending = this.#isNewEntry = false;
  }

  #fields() {
    const { walk, settings, defaults } = this.match;
    const fields = new URLSearchParams({ moves: walk.choices.join(".") });
    const walker = walk.footsteps.at(-1);
    if (walker) fields.set("at", walker.join("."));
    if (settings.seat !== defaults.seat) fields.set("side", settings.seat);
    if (settings.strength !== defaults.strength) fields.set("strength", settings.strength);
    if (settings.hide !== defaults.hide) fields.set("hide", settings.hide ? "1" : "0");
    return fields;
  }

  /**
   * @param {string | null} remembered What an entry holds besides its address.
   * @param {boolean} isRevisit Back and Forward move through the game, and leave its difficulty.
   */
  #read(remembered, isRevisit) {
    const { defaults, game } = this.match;
    const fields = new URLSearchParams(remembered ?? location.hash.slice(1));
    const seat = /** @type {const} */ (["all", "player", "opponent"]).find(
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
    const walker = fields.get("at")?.match(/^(\d+)\.(\d+)$/);
    this.match.restore(
      isRevisit ? { ...this.match.settings, seat: settings.seat } : settings,
      words.map(Number),
      walker ? [[Number(walker[1]), Number(walker[2])]] : [],
    );
  }
}
