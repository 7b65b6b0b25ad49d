// Problems are made by `problemAt`, and are told apart by their codes.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";

const sources = ["cli", "editor", "generator", "integrations", "project", "runtime", "world"]
  .flatMap((folder) =>
    fs
      .readdirSync(path.join(REPOSITORY, folder), { recursive: true, encoding: "utf8" })
      .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
  )
  .filter((file) => file.endsWith(".ts"))
  .map((file) => [file, fs.readFileSync(path.join(REPOSITORY, file), "utf8")]);

function filesWith(pattern: RegExp): string[] {
  return sources.flatMap(([file, text]) => (pattern.test(text) ? file : [])).toSorted();
}

test("the only messages that are searched or rewritten are those of other programs", () => {
  const words = String.raw`\b(message|remedy|problem\.path)\b`;
  const methods = "includes|startsWith|endsWith|indexOf|match|search|split|replace";
  const reading = new RegExp(
    String.raw`${words}[)?!]*\s*\.(${methods})|\.(test|exec)\([\w.]*${words}`,
  );
  expect(filesWith(reading)).toEqual([
    "generator/emit/custom.ts", // Handlebars
    "integrations/limon/xml.ts", // The XML parser
    "project/game/unavailable.ts", // V8
  ]);
});

test("no problem is made without a code", () => {
  expect(filesWith(/[(,[=]\s*\{\s*path\b[^{}]*,\s*message:/)).toEqual(["runtime/error.ts"]);
});

test("no two faults have one code", () => {
  const tables = sources.flatMap(([, text]) => text.match(/defineFaults\(\{\n[^]*?\n\}\);/g) ?? []);
  const codes = tables.flatMap((table) => table.match(/(?<=^ {2})\w+(?=:)/gm));
  expect(codes).toContain("wrongType");
  expect(codes.filter((code, at) => codes.indexOf(code) !== at)).toEqual([]);
});
