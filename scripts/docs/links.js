// Checks that each relative link of a page leads to a file, and to a heading if it names one.
import fs from "node:fs";
import path from "node:path";
import { lineAt, read, REPOSITORY } from "./pages.js";

const blank = (text) => text.replace(/[^\n]/g, " ");
const withoutBlocks = (text) => text.replace(/^ *(`{3,})[^]*?^ *\1$|<!--[^]*?-->/gm, blank);

export function checkLinks(file, report) {
  const text = withoutBlocks(read(file)).replace(/`[^`\n]*`/g, blank);
  for (const { 1: link, index } of text.matchAll(/(?:\]\(|^\[[^\]]+\]: | src=")([^\s)"]+)/gm)) {
    if (/^\w+:/.test(link)) continue;
    const [name, anchor] = decodeURI(link).split("#");
    const target = name ? path.join(path.dirname(file), name) : file;
    const place = { file, line: lineAt(text, index) };
    if (!fs.existsSync(path.join(REPOSITORY, target))) report(place, `There is no ${target}`);
    else if (anchor && target.endsWith(".md") && !anchorsOf(target).has(anchor)) {
      report(place, `${target} has no heading for #${anchor}`);
    }
  }
}

const known = new Map();

/** The anchors that GitHub gives a page's headings, and those that the page sets itself. */
function anchorsOf(file) {
  if (known.has(file)) return known.get(file);
  const text = withoutBlocks(read(file));
  const anchors = new Set();
  for (const [, heading] of text.matchAll(/^#+ (.*)/gm)) {
    const words = heading.replace(/\]\(.*?\)/g, "").toLowerCase();
    const slug = words.replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-");
    let anchor = slug;
    for (let count = 1; anchors.has(anchor); count++) anchor = `${slug}-${count}`;
    anchors.add(anchor);
  }
  for (const [, id] of text.matchAll(/<a id="(.*?)"/g)) anchors.add(id);
  known.set(file, anchors);
  return anchors;
}
