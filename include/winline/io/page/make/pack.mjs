// Makes a live page: node pack.mjs ENGINE PAGE [INPUT]
// It starts the engine first, so that bad input fails here and not in a visitor's browser.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

import { startEngine } from "../engine.js";
import { pageHalves } from "./assemble.mjs";

const [engineFile, pageFile, inputFile] = process.argv.slice(2);
try {
  const input = inputFile ? readFileSync(inputFile === "-" ? 0 : inputFile, "base64") : "";
  const program = { binary: readFileSync(engineFile.replace(/\.cjs$/, ".wasm"), "base64"), input };
  const create = createRequire(import.meta.url)(resolve(engineFile));
  const ask = await startEngine(create, program, () => {});
  for (const choice of ask("position").labels.keys()) ask("position", `${choice}`);

  const [before, after] = pageHalves();
  // Either would change where the script ends. They can stand only in a string or a comment.
  const code = readFileSync(engineFile, "utf8").replace(/<(?=\/script|!--)/gi, "\\x3C");
  const engine = `</script>\n<script id="engine">\n${code}`;
  writeFileSync(pageFile, before + JSON.stringify(program) + engine + after);
} catch (fault) {
  console.error(fault instanceof Error ? fault.message : fault);
  process.exitCode = 2;
}
