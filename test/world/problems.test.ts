// Users' own text must never be taken for a part of a problem's message or path.
import { expect, test } from "vitest";
import { diagnose } from "../../project/content/problems.js";
import { make } from "../runtime/game.js";
import { tamper, useKit } from "./support.js";

const k = await useKit();

const CORRECT = "Correct the file, or restore it from version control.";

/** What `check` says of a prefab after `change`: each remedy, with the text that it points at. */
function check(change, root = new k.Prefab(k.entity("lamp", new k.Light()))) {
  const drafts = k.edit();
  drafts.create("lamp", root);
  const text = tamper(drafts.files(), "lamp.json", change)["lamp.json"];
  try {
    k.fromJson(k.registry, text);
  } catch ({ problems }) {
    const source = { file: "lamp.json", name: "lamp.json", text };
    return diagnose({ source, problems, severity: "error" }).map(({ remedy, site }) => [
      remedy,
      text.split("\n")[site.line - 1].slice(site.column - 1, site.endColumn - 1),
    ]);
  }
  throw new Error("Nothing was thrown");
}

test.each(["newer than dawn", "the migration of birds"])("%j is only a wrong value", (value) => {
  expect(check((_, row) => (row("Light").intensity = value))).toEqual([[CORRECT, `"${value}"`]]);
});

test("a file that is ahead of the code is still told so", () => {
  const [[remedy]] = check(({ types }) => (types["reflectory:Light"].version = 99));
  expect(remedy).toMatch(/^Update the game's code/);
});

test.each(["a.b", "a[0]", "a#b", "line 1, column 2"])("a row with the id %j is found", (id) => {
  const change = ({ objects }, row) => {
    const light = { ...row("Light"), $id: id, intensity: "odd" };
    // Its id is the start of the other's.
    objects.unshift({ ...light, $id: id[0], intensity: 1 }, light);
  };
  expect(check(change)).toEqual([[CORRECT, `"odd"`]]);
});

test("a key that the path cuts short is found", () => {
  const key = "a long name ".repeat(9);
  const assets = { [key]: { name: "Gold", type: "texture", location: "gold.png" } };
  const change = (_, row) => (row("AssetManifest").assets[key].location = 5);
  expect(check(change, make(k.AssetManifest, { assets }))).toEqual([[CORRECT, "5"]]);
});
