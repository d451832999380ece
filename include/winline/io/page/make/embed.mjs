// Writes the page into detail/page/page_text.hpp, so that the library needs only headers.
// With --check, it only fails if that header is out of date.

import { readFileSync, writeFileSync } from "node:fs";

import { pageHalves } from "./assemble.mjs";

const HEADER = new URL("../../detail/page/page_text.hpp", import.meta.url);
/** Whole lines, within the 16,380 bytes that MSVC allows a literal. */
const LITERAL = /[^]{1,16000}(?=\n|$)/g;

/** @param {string} name @param {string} text @returns {string} */
function defineArray(name, text) {
  const parts = [...text.matchAll(LITERAL)].map(([part]) => `R"page(${part})page",\n`);
  return `inline constexpr std::array ${name} = {\n${parts.join("")}};\n`;
}

const [before, after] = pageHalves();
const header = `#pragma once

// Generated from the files in io/page by make/embed.mjs there. Edit those, not this.

#include <array>

namespace winline::detail {

// clang-format off
${defineArray("page_before_data", before)}
${defineArray("page_after_data", after)}// clang-format on

}  // namespace winline::detail
`;

if (!process.argv.includes("--check")) {
  writeFileSync(HEADER, header);
} else if (readFileSync(HEADER, "utf8") !== header) {
  console.error(`page_text.hpp is out of date: run node ${process.argv[1]}`);
  process.exitCode = 1;
}
