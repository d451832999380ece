// Where the built programs are, and how a live page is made from one.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const programs = process.env.WINLINE_PROGRAMS ?? "";
export const root = fileURLToPath(new URL("../../", import.meta.url));
export const make = join(root, "include/winline/io/page/make");

/** @param {string} name Of a live page in the build folder. @param {string} input @param {string} to */
export function pack(name, input, to) {
  const words = [join(make, "pack.mjs"), join(programs, `${name}.live/engine.cjs`), to, "-"];
  execFileSync(process.execPath, words, { input, stdio: "pipe" });
}
