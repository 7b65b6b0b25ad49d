// Users have files like these. If one stops loading, mend the product: never save the file again.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { readModel } from "../../generator/analyse.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { parseLock } from "../../generator/lock/file.js";
import { lockOf } from "../../generator/lock/from-model.js";
import { parseBinary } from "../../runtime/binary/binary.js";
import { difference } from "../property/difference.js";
import type { Files } from "../support/project.js";
import { createGame, play } from "./commands/support.js";
import { sampler } from "./every-shape.js";

const FOLDERS = ["document-1", "binary-1", "lock-1", "class-versions", "used-ids-1"];
const frozen = (file: string) => fs.readFileSync(new URL(`../frozen/${file}`, import.meta.url));

async function build(fixture: string, files: Files = {}) {
  const source = fs.readFileSync(new URL(`fixtures/${fixture}.ts`, import.meta.url), "utf8");
  const game = await createGame({ "game.ts": source, ...files });
  const api = await play(game);
  const today = lockOf((await readModel({ cwd: game.root })).model!);
  return {
    api,
    open(file: string, options: object = {}) {
      const warnings: string[] = [];
      const all = { ...options, onWarning: ({ path }: { path: string }) => warnings.push(path) };
      const root = file.endsWith(".json")
        ? api.fromJson(api.registry, frozen(file).toString(), all)
        : api.fromBinary(api.registry, frozen(file), all);
      return { root, warnings };
    },
    changesSince: (file: string) =>
      compareLocks(parseLock(frozen(file).toString(), file), today, String),
  };
}

const shapes = await build("every-shape", { "reflectory.config.json": `{ "retired": ["Ghost"] }` });
const doors = await build("door-3", { "reflectory.config.json": `{ "retired": ["Latch"] }` });

test("no frozen file has changed by a byte", () => {
  const digests = FOLDERS.flatMap((folder) =>
    fs
      .readdirSync(new URL(`../frozen/${folder}`, import.meta.url))
      .toSorted()
      .map((name) => {
        const digest = createHash("sha256")
          .update(frozen(`${folder}/${name}`))
          .digest("hex");
        return `${digest.slice(0, 16)} ${folder}/${name}`;
      }),
  );
  expect(digests).toEqual([
    "d26ca3dd51c239e1 document-1/every-shape.compact.json",
    "c349691341217feb document-1/every-shape.json",
    "15d09ad0332be0d0 document-1/named-list.json",
    "5f0e102ccaa9660f binary-1/every-shape.bin",
    "4486c514e065574f binary-1/every-shape.whole.bin",
    "fece5178b6a12e84 binary-1/named-list.bin",
    "fc17299de0c9bf9a lock-1/door-1.json",
    "d3f4bce07bcfa1e4 lock-1/door-2.json",
    "d48b804d20619115 lock-1/every-shape.json",
    "fd4f70e81d884435 class-versions/door-1.bin",
    "1488580ea2f8c99a class-versions/door-1.json",
    "6ea85f5a4dc89543 class-versions/door-2.bin",
    "2a060e8fc5b08787 class-versions/door-2.json",
    "2581ba0bfa2ed3e3 used-ids-1/used-ids.bin",
    "d764713906304422 used-ids-1/used-ids.json",
  ]);
});

describe("every shape", () => {
  const { api, open, changesSince } = shapes;
  const foreign = new api.Paint();
  const resolve = ({ document, id }: { document: string; id: string }) =>
    document === "paints" && id === "1" ? foreign : undefined;
  const differs = (root: unknown) => difference(sampler(api, foreign), root, new Set([foreign]));

  test.for([
    "document-1/every-shape.json",
    "document-1/every-shape.compact.json",
    "binary-1/every-shape.bin",
  ])("%s loads", (file) => {
    const { root, warnings } = open(file, { resolve });
    expect([differs(root), warnings]).toEqual([undefined, []]);
  });

  test("the binary file reads by its own layouts too, as it must once its classes change", () => {
    expect(parseBinary(frozen("binary-1/every-shape.bin"))).toEqual(
      JSON.parse(frozen("document-1/every-shape.json").toString()),
    );
  });

  test("the binary form without a body loads, and keeps its unknown data", () => {
    expect(frozen("binary-1/every-shape.whole.bin").includes(`"classes"`)).toBe(false);
    const { root, warnings } = open("binary-1/every-shape.whole.bin", { resolve });
    expect([differs(root), warnings]).toEqual([undefined, ["Sampler#1.later"]]);
    expect(JSON.parse(api.toJson(api.registry, root)).objects[0].later).toEqual([7, { $ref: "1" }]);
  });

  test.for(["document-1/named-list.json", "binary-1/named-list.bin"])(
    "%s keeps its name, its ids and its list",
    (file) => {
      const { root, warnings } = open(file);
      const paint = Object.assign(new api.Paint(), { name: "rust" });
      const laser = Object.assign(new api.Laser(), { seconds: 2 });
      expect([root, warnings]).toStrictEqual([[paint, laser], []]);
      const user = Object.assign(new api.Sampler(), { foreign: root[0] });
      const [row] = JSON.parse(api.toJson(api.registry, user)).objects;
      expect(row.foreign).toEqual({ $document: "shared", $ref: "rusty" });
    },
  );

  test("the lock still describes its classes", () => {
    expect(changesSince("lock-1/every-shape.json")).toEqual([]);
  });
});

describe.for(["door-1", "door-2"])("what the classes of %s saved", (name) => {
  const { api, open, changesSince } = doors;
  const make = (type: string, fields: object) => Object.assign(new api[type](), fields);

  test.for(["json", "bin"])("loads from .%s as today's", (extension) => {
    const door = make("Door", {
      kilos: 12.5,
      health: 75,
      seconds: 0.25,
      label: "12.5 kg, 90°",
      team: api.Team.Blue,
      parts: [make("Hinge", { degrees: 180 })],
      spares: new Map([[api.Team.Blue, make("Hinge", { degrees: 90 })]]),
      motions: [
        { kind: "slide", distance: 3 },
        { kind: "swing", hinge: make("Hinge", { degrees: 360 }) },
      ],
    });
    door.twin = make("Door", { label: "0 kg, 0°", twin: door });
    const { root, warnings } = open(`class-versions/${name}.${extension}`);
    expect([difference(door, root), warnings]).toEqual([undefined, []]);
    expect(api.toJson(api.registry, root)).toBe(api.toJson(api.registry, door));
  });

  test("is refused without the $type of a struct, whose steps would be skipped", () => {
    const document = JSON.parse(frozen(`class-versions/${name}.json`).toString());
    delete document.objects[0].parts[1].$type;
    expect(() => api.fromJson(api.registry, JSON.stringify(document))).toThrow(
      `Gate#1.parts[1]: Add "$type": "Hinge", which its migrations need`,
    );
  });

  test("has a lock that finds every change explained", () => {
    const changes = changesSince(`lock-1/${name}.json`);
    expect(changes.filter(({ verdict }) => verdict === "breaking")).toEqual([]);
    expect(changes.map(({ message }) => message)).toContain("The class `Gate` is now `Door`");
  });
});
