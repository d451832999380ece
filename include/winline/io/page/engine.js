// Runs a live page's WebAssembly, here or in a worker. live/bridge.hpp is the other end.

/**
 * @typedef {(question: string, path?: string, effort?: number, seed?: number) => any} Ask
 * @typedef {(settings: object) => Promise<any>} CreateEngine Emscripten's factory.
 * @typedef {{binary: string, input: string}} Program It and its standard input, in base 64.
 */

/**
 * A worker gets this function as text, so it must use nothing else of the script.
 *
 * @param {CreateEngine} create
 * @param {Program} program
 * @param {(states: number) => void} progress
 * @returns {Promise<Ask>}
 */
export async function startEngine(create, { binary, input }, progress) {
  const decoded = (/** @type {string} */ text) => {
    const signs = atob(text);
    return new Uint8Array(signs.length).map((_, i) => signs.charCodeAt(i));
  };
  const bytes = decoded(input).values();
  /** @type {string[]} */
  const complaints = [];
  const engine = await create({
    wasmBinary: decoded(binary),
    stdin: () => bytes.next().value ?? null,
    printErr: (/** @type {string} */ line) => complaints.push(line),
    progress,
  });
  try {
    engine._main(0, 0);
  } catch (fault) {
    // The program leaves `main` by a trap, once it has handed over its game.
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
      // A failed assertion prints its text, and then traps.
      answer = { error: complaints.splice(0).join(" ") || `${fault}` };
    }
    if (answer.error) throw new Error(answer.error);
    return answer;
  };
}

/** A worker's whole program. @param {CreateEngine} create @param {Program} program */
function serveQuestions(create, program) {
  const started = startEngine(create, program, (states) => postMessage({ states }));
  addEventListener("message", async (/** @type {MessageEvent<Parameters<Ask>>} */ { data }) => {
    try {
      postMessage({ answer: (await started)(...data) });
    } catch (fault) {
      postMessage({ fault: fault instanceof Error ? fault.message : `${fault}` });
    }
  });
}

/** An engine in a worker. It answers in turn, and after one fault no more. */
export class Thinker {
  fault = "";
  /** @type {((answer: any) => void)[]} */
  #waiting = [];
  #worker;

  /**
   * @param {string} code Emscripten's script, which defines `createEngine`.
   * @param {Program} program
   * @param {(states: number) => void} progress
   */
  constructor(code, program, progress) {
    const call = `(${serveQuestions})(createEngine, ${JSON.stringify(program)});`;
    const script = new Blob([code, `\n;${startEngine}\n`, call], { type: "text/javascript" });
    try {
      this.#worker = new Worker(URL.createObjectURL(script));
    } catch {
      this.fault = "the browser allows it no worker";
      return;
    }
    this.#worker.onerror = ({ message }) => this.#fail(message || "its worker did not start");
    this.#worker.onmessage = ({ data }) => {
      if ("states" in data) progress(data.states);
      if ("fault" in data) this.#fail(data.fault);
      if ("answer" in data) this.#waiting.shift()?.(data.answer);
    };
  }

  /** @param {Parameters<Ask>} question @returns {Promise<any>} Null after a fault. */
  async ask(...question) {
    if (this.fault) return null;
    this.#worker?.postMessage(question);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {string} cause */
  #fail(cause) {
    this.fault = cause;
    this.#worker?.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(null);
  }
}
