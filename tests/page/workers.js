// Makes a live page's workers late, beaten or absent, whatever the speed of the machine.

import { page, preload } from "./visitor.js";

/** @typedef {"late" | "beaten" | "blocked"} Trouble A late solver finishes after `release`. */

/** It runs in the page. @param {Trouble} trouble */
function replaceWorkers(trouble) {
  let isTroubled = true;
  const released = new Promise((resolve) => addEventListener("release", resolve));
  released.then(() => (isTroubled = false));
  window.Worker = class extends Worker {
    #task = "";

    /** @param {string | URL} address */
    constructor(address) {
      if (trouble === "blocked") throw new DOMException("blocked", "SecurityError");
      super(address);
      this.addEventListener("message", ({ data: { answer } }) => {
        if (!answer || !isTroubled) return;
        answer.isFinal = this.#task !== "solve";
        // In a small game, a guess may have had the time for a proof.
        answer.isChoiceBest = false;
        if (answer.isFinal) return;
        // A mixed strategy, whose rating has no text, is the only answer that can be half done.
        answer.isProved = false;
        if (answer.rating?.[0]) answer.rating = null;
      });
    }

    /** @param {any} question */
    async postMessage(question) {
      const [task, , seconds] = question;
      this.#task = task;
      if (trouble === "late" && task === "solve" && seconds > 1) await released;
      // The odds of a small game are then always there after the first round.
      super.postMessage(task === "solve" ? question.with(2, 60) : question);
    }
  };
}

/** @param {Trouble} trouble For the pages of this test, whose games must be small. */
export const troubleWorkers = (trouble) => preload(`(${replaceWorkers})("${trouble}")`);

export const release = () => page.evaluate(() => void dispatchEvent(new Event("release")));
