// Unsaved work that a release kept in the browser. The frozen files are copies of its IndexedDB stores.
import fs from "node:fs";
import { expect, test } from "vitest";
import { doorScene, useStore } from "./disk-support.js";

const open = await useStore();

const scene = (name: string, gate: object = {}, hatch: object = {}): string => {
  const doors = { Gate: { millis: 2000, ...gate }, Hatch: { millis: 3000, ...hatch }, Trap: {} };
  return `${JSON.stringify(doorScene(name, doors), null, 2)}\n`;
};

// In both, Trap was deleted, Gate was edited and "old" was renamed. In the second, a conflict was then settled.
test.for([
  [1, {}, { millis: 2000, label: "mine" }],
  [
    2,
    { millis: 6000, label: "theirs", shade: "blue" },
    { millis: 6500, label: "mine", shade: "red" },
  ],
] as const)(
  "version %i opens whole, over a file that has changed since",
  async ([version, onDisk, gate]) => {
    const file = new URL(`../frozen/editor-journal/version-${version}.json`, import.meta.url);
    const { entries, bases } = JSON.parse(fs.readFileSync(file, "utf8"));
    const kit = open({
      "hall.json": scene("hall", onDisk, { label: "later" }),
      "old.json": scene("old"),
    });
    kit.reload(
      "version 1",
      Object.keys(entries).map((name) => [bases[name], entries[name]]),
    );
    expect([await kit.save(), kit.asked]).toEqual([true, []]);
    expect(Object.keys(kit.files())).toEqual(["hall.json", "new.json"]);
    expect(kit.stored("hall.json", "GateDoor")).toMatchObject(gate);
    expect(kit.stored("hall.json", "HatchDoor").label).toBe("later");
    expect(kit.stored("hall.json", "Trap")).toBeUndefined();
    expect(kit.stored("new.json", "Trap").name).toBe("Trap");
  },
);
