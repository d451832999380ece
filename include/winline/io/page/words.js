// Tells of turns, values and endings, as the visitor's side sees them.

/** @import { Info, Position, Rating, Side } from "./game.js" */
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

/** @param {Position} position @returns {Side | undefined} */
function moverIn({ status }) {
  return status === "player" || status === "opponent" ? status : undefined;
}

/**
 * @param {Walk} walk
 * @param {Seat} seat
 * @returns {Side} For whom values are told. Whoever makes every move is the side whose turn it is.
 */
export function viewpoint(walk, seat) {
  if (seat !== "all") return seat;
  return moverIn(walk.positions.findLast(moverIn) ?? walk.here) ?? "player";
}

/** @param {Rating} rating @param {Side} side @returns {Rating} */
export function seenFrom(rating, side) {
  if (side === "player") return rating;
  const { theirs, tone, share } = rating;
  const flipped = tone === "good" ? "bad" : tone === "bad" ? "good" : tone;
  return { ...rating, text: theirs, tone: flipped, share: share < 0 ? share : 1 - share };
}

/**
 * @param {Rating} rating
 * @param {Walk} walk
 * @param {Info} info
 * @param {Seat} seat
 * @returns {Rating} For two people at one screen, it says whose it is.
 */
export function ratingOfPosition(rating, walk, info, seat) {
  const side = viewpoint(walk, seat);
  const seen = seenFrom(rating, side);
  if (seat !== "all" || !info.hasOpponent || seen.text === "draw") return seen;
  const [, outcome, when] = seen.text.match(/^(win|loss)\b(.*)/) ?? [];
  const winner = (outcome === "win") === (side === "player") ? info.player : info.opponent;
  const text = outcome ? `${winner} wins${when}` : `${info[side]}: ${seen.text}`;
  return { ...seen, text, tone: "plain" };
}

/** @param {string} stake A number of any size. @param {Info} info @param {Side} side */
export function stakeFor(stake, info, side) {
  if (info.stake !== "gain" || side === "player" || stake === "0") return stake;
  return stake.startsWith("-") ? stake.slice(1) : `-${stake}`;
}

/** @param {Walk} walk @param {Info} info @param {Seat} seat @returns {string} */
export function meaningOfValues(walk, info, seat) {
  const side = viewpoint(walk, seat);
  const meaning = side === "opponent" ? info.theirMeaning : info.meaning;
  if (info.hasSecrets && !walk.here.advice?.isProved) {
    return `Unfinished: each value is only a rough guess at ${meaning}.`;
  }
  const whose = seat === "all" ? `For ${info[side]}` : "For you";
  const lead = info.hasOpponent && !info.hasSecrets ? `${whose}, each` : "Each";
  return `${lead} value is ${meaning.replace("moves", () => info.moves)}.`;
}

/** @param {Walk} walk @param {Info} info @param {Seat} seat @returns {string} */
export function whoseTurn({ here }, info, seat) {
  const mover = moverIn(here);
  if (!mover) return "Chance to move";
  if (!info.hasOpponent) return "Your move";
  return mover === seat ? `Your move (${info[mover]})` : `${info[mover]} to move`;
}

/** @param {Walk} walk @param {number} step @param {Info} info @param {Seat} seat */
function nameOfStep(walk, step, info, seat) {
  const { name, heard } = walk.move(step);
  if (!info.hasSecrets || walk.positions[step - 1].status === seat) return name;
  return heard?.[seat === "player" ? 0 : 1] ?? "(unseen)";
}

/**
 * @param {Walk} walk
 * @param {number} step
 * @param {Info} info
 * @param {Seat} seat
 * @returns {string} With its number, and who made it.
 */
export function labelOfStep(walk, step, info, seat) {
  if (step === 0) return "Start";
  const name = nameOfStep(walk, step, info, seat);
  const mover = moverIn(walk.positions[step - 1]);
  const isNamed = !mover || !info.hasOpponent || name.startsWith(`${info[mover]} `);
  return `${step}. ${isNamed ? "" : `${info[mover]}: `}${name}`;
}

/**
 * @param {Walk} walk
 * @param {number} first
 * @param {Info} info
 * @param {Seat} seat
 * @returns {string} The steps from that one on, with a sentence for each side's turn.
 */
export function recount(walk, first, info, seat) {
  let text = "";
  let teller;
  for (let step = first; step <= walk.length; ++step) {
    const mover = moverIn(walk.positions[step - 1]);
    if (!mover && info.hasSecrets) continue;
    if (!mover) text += text ? " \u2192 " : "Rolled: ";
    else if (mover === teller) text += ", ";
    else text = sentences(text, `${info[mover]} played: `);
    teller = mover ?? teller;
    const caveat = walk.caveats[step - 1];
    text += nameOfStep(walk, step, info, seat) + (caveat ? ` (${caveat})` : "");
  }
  return text;
}

/** @param {string} first It may lack its full stop. @param {string} second @returns {string} */
export function sentences(first, second) {
  if (!first || !second) return first + second;
  return `${first}${/[.!?]$/.test(first) ? "" : "."} ${second}`;
}

/** @param {Walk} walk @param {Info} info @param {Seat} seat @returns {Ending | undefined} */
export function endingOf(walk, info, seat) {
  const ending = plainEnding(walk, info, seat);
  return ending && { ...ending, detail: walk.here.endingText || ending.detail };
}

/** @param {Walk} walk @param {Info} info @param {Seat} seat @returns {Ending | undefined} */
function plainEnding(walk, info, seat) {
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
