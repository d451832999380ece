// Joins the page's files into one text, as a page that is one file can import nothing.

import { readFileSync } from "node:fs";

/** @param {string} name @returns {string} */
function read(name) {
  const text = readFileSync(new URL(`../${name}`, import.meta.url), "utf8").replaceAll("\r", "");
  if (/[^\n -~]/.test(text)) {
    throw new Error(`${name} must be ASCII without tabs, so that all compilers read it alike`);
  }
  return text;
}

/** @param {string} name @param {Set<string>} taken @returns {string} After what it imports. */
function script(name, taken = new Set()) {
  if (taken.has(name)) return "";
  taken.add(name);
  let imported = "";
  const own = read(name).replace(/^import [^;]* from "\.\/(.*)";\n/gm, (_, other) => {
    imported += script(other, taken);
    return "";
  });
  return imported + own.replace(/^export /gm, "");
}

/** @returns {string[]} The page before and after its data, without comments and indentation. */
export function pageHalves() {
  const code = (/** @type {string} */ text) =>
    text.replace(/\/\*\*?\s[^]*?\*\//g, "").replace(/^ *\/\/ .*/gm, "");
  return read("page.html")
    .replace(
      /<link rel="stylesheet" href="(.*)" \/>/g,
      (_, name) => `<style>\n${code(read(name))}</style>`,
    )
    .replace(/ src="(.*\.js)">/, (_, name) => `>\n${code(script(name))}`)
    .replace(/\n\s+/g, "\n")
    .split(/\sGAME\s/);
}
