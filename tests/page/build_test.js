// The making of a live page. These need no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { make, pack, programs, root } from "./builder.js";

const folder = mkdtempSync(join(tmpdir(), "winline-"));
after(() => rmSync(folder, { recursive: true }));

test("bad input, or an exception from main, stops the making of a page", () => {
  const page = join(folder, "page.html");
  assert.throws(() => pack("examples/live/live_pig", "many", page), /the goal/);
  assert.throws(() => pack("tests/cramped_pig", "1", page), /main threw .*it takes no input/);
});

test("a page holds no folder of its author's", () => {
  const page = readFileSync(join(programs, "examples/live/live_sokoban.html"), "latin1");
  const binary = atob(page.match(/"binary":"([^"]+)"/)?.[1] ?? "");
  assert.match(binary, /fmt\/[\w-]+\.h/);
  for (const path of [programs, root]) assert.ok(!(page + binary).includes(path), path);
});

test("an old Emscripten is refused, with what to install", () => {
  const banner = "emcc (Emscripten gcc/clang-like replacement + linker emulating GNU ld) 3.1.6 ()";
  writeFileSync(join(folder, "em++"), `#!/bin/sh\necho '${banner}'\n`, { mode: 0o755 });
  const project = `cmake_minimum_required(VERSION 3.21)
    project(old NONE)
    include("${make}/live_page.cmake")
    winline_add_live_page(game game.cpp)`;
  writeFileSync(join(folder, "CMakeLists.txt"), project);
  const said = execFileSync("cmake", [`-DWINLINE_EMXX=${folder}/em++`, "."], { cwd: folder });
  assert.match(`${said}`, /needs Emscripten 4\.0 or later, .* is 3\.1\.6: install it with emsdk/);
});
