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
  const create = createRequire(import.meta.url)(resolve(engineFile));
  const ask = await startEngine(create, input, () => {});
  for (const choice of ask("position").labels.keys()) ask("position", `${choice}`);

  const [before, after] = pageHalves();
  const engine = `</script>\n<script id="engine">\n${readFileSync(engineFile, "utf8")}`;
  writeFileSync(pageFile, before + JSON.stringify({ input }) + engine + after);
} catch (fault) {
  console.error(fault instanceof Error ? fault.message : fault);
  process.exitCode = 2;
}
