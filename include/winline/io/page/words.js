// Tells of turns, values and endings, as the visitor's side sees them.

/** @import { Info, Rating, Side } from "./game.js" */
/** @import { Walk } from "./walk.js" */

/**
 * @typedef {Side | "all"} Seat Whose moves the visitor makes.
 * @typedef {{title: string, detail: string, tone: Rating["tone"]}} Ending
 */

/** @param {number} count @param {string} one @param {string} [many] @returns {string} */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {number} steps @returns {string} */
export function moment(steps) {
  return steps === 0 ? "the start" : `the position after move ${steps}`;
}

/** @param {Rating} rating @param {Seat} seat @returns {Rating} */
export function seenFrom(rating, seat) {
  if (seat !== "opponent") return rating;
  const { theirs, tone, share } = rating;
  const flipped = tone === "good" ? "bad" : tone === "bad" ? "good" : tone;
  return { ...rating, text: theirs, tone: flipped, share: share < 0 ? share : 1 - share };
}

/** @param {Info} info @param {Seat} seat @returns {string} */
export function meaningOfValues(info, seat) {
  const meaning = seat === "opponent" ? info.theirMeaning : info.meaning;
  const whose = seat === "all" ? `For ${info.player}` : "For you";
  const lead = info.hasOpponent && !info.hasSecrets ? `${whose}, each` : "Each";
  return `${lead} value is ${meaning.replace("moves", () => info.moves)}.`;
}

/** @param {Walk} walk @param {Info} info @param {Seat} seat @returns {string} */
export function whoseTurn({ here: { status } }, info, seat) {
  if (status !== "player" && status !== "opponent") return "Chance to move";
  if (!info.hasOpponent) return "Your move";
  return status === seat ? `Your move (${info[status]})` : `${info[status]} to move`;
}

/** @param {Walk} walk @param {number} step @param {Info} info @param {Seat} seat */
export function nameOfStep(walk, step, info, seat) {
  const { name, heard } = walk.move(step);
  if (!info.hasSecrets || walk.positions[step - 1].status === seat) return name;
  return heard?.[seat === "player" ? 0 : 1] ?? "(unseen)";
}

/** @param {Walk} walk @param {Info} info @param {Seat} seat @returns {Ending | undefined} */
export function endingOf(walk, info, seat) {
  const { status, advice } = walk.here;
  const total = info.stake === "gain" ? walk.total() : NaN;
  const mine = seat === "opponent" ? -total : total;
  const score = Number.isNaN(total) ? "" : `Final score: ${mine + 0}.`;
  /** @param {Side} winner @param {string} detail @returns {Ending} */
  const victory = (winner, detail) => {
    if (info.hasOpponent && seat === "all") {
      return { title: `${info[winner]} has won`, detail, tone: "plain" };
    }
    return winner === (seat === "all" ? "player" : seat)
      ? { title: "You have won!", detail, tone: "good" }
      : { title: "You have lost", detail, tone: "bad" };
  };
  /** @param {string} detail @returns {Ending} */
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
