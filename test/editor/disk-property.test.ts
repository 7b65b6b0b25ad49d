// Interleaves edits, undos, saves, reloads, class changes and changes on disk. A ledger knows each value
// of the user's and of the files', and none may go unless a conflict showed it and the user chose.
import { expect, test } from "vitest";
import { RUNS, SEEDS } from "../property/build.js";
import { seeded } from "../world/support.js";
import { doorScene, useStore, withMarkers, type Code } from "./disk-support.js";

const open = await useStore();

const NAMES = ["hall", "cave"];
const CODES: Code[] = [
  "version 1",
  "version 1",
  "right",
  "right",
  "typo",
  "misnamed",
  "empty",
  "throwing",
];
const ACTIONS = 40;

/** A door's time in seconds, its label, or the name of a plain entity, which has none while it is deleted. */
type Value = number | string | undefined;
interface Cell {
  document: string;
  id: string;
  field: "time" | "label" | "name";
  onDisk: Value;
  /** The user's unsaved value, and the one that it replaced. */
  mine?: { value: Value; over: Value; isOfVersion2?: boolean } | undefined;
}

function valueIn(document, { id, field }: Cell): Value {
  const row = document.objects.find(({ $id }) => $id === id);
  if (field !== "time") return row?.[field];
  return document.types.Door.version === 1 ? row.millis / 1000 : row.seconds;
}

const expected = ({ mine, onDisk }: Cell): Value =>
  mine && mine.value !== mine.over ? mine.value : onDisk;
const isContested = (cell: Cell): boolean =>
  expected(cell) !== cell.onDisk && cell.mine!.over !== cell.onDisk;

async function play(seed: number, seen: Set<string>): Promise<void> {
  const random = seeded(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)]!;
  let counter = 10;
  const fresh = ({ field }: Pick<Cell, "field">): Value =>
    field === "time" ? counter++ : `v${counter++}`;

  const cells: Cell[] = NAMES.flatMap((document) =>
    ["ADoor", "BDoor"].flatMap((id): Cell[] => [
      { document, id, field: "time", onDisk: 1 },
      { document, id, field: "label", onDisk: "first" },
    ]),
  );
  const door = { millis: 1000, label: "first" };
  const files = new Map(NAMES.map((name) => [name, `${name}.json`]));
  const kit = open(
    Object.fromEntries(
      NAMES.map((name) => [files.get(name), doorScene(name, { A: door, B: door })]),
    ),
  );
  const read = (name: string) => kit.read(files.get(name)!);

  /** Each step has the ledger's entries on both of its sides, until a save makes those void. */
  type Step = {
    cell: Cell;
    values: Value[];
    mine: Cell["mine"][] | undefined;
    isOfVersion2: boolean;
  }[];
  const [done, undone]: [Step[], Step[]] = [[], []];
  const isSound = (): boolean =>
    kit.code === "right" ||
    (kit.code === "version 1" && !cells.some(({ mine }) => mine?.isOfVersion2));
  const setMine = (cell: Cell, value: Value, over: Value, isOfVersion2: boolean): void => {
    cell.mine = {
      value,
      over:
        cell.mine && cell.mine.value !== cell.mine.over && cell.mine.value !== cell.onDisk
          ? cell.mine.over
          : over,
      isOfVersion2: isOfVersion2 || !!cell.mine?.isOfVersion2,
    };
  };
  function step(changed: Cell[], change: (cell: Cell) => void): void {
    const entries = changed.map((cell) => {
      const [value, mine] = [expected(cell), cell.mine];
      change(cell);
      const isOfVersion2 = cell.field === "time" && kit.code !== "version 1";
      return { cell, values: [value, expected(cell)], mine: [mine, cell.mine], isOfVersion2 };
    });
    done.push(entries);
    undone.length = 0;
  }
  function restore(from: Step[], to: Step[], side: 0 | 1): void {
    const last = from.pop();
    expect(side === 0 ? kit.undo() : kit.redo()).toBe(last !== undefined);
    if (last) to.push(last);
    for (const entry of last ?? []) {
      const { cell, values, mine, isOfVersion2 } = entry;
      if (mine) cell.mine = mine[side];
      else if (values[0] !== values[1]) {
        const before = cell.mine;
        setMine(cell, values[side], values[1 - side], isOfVersion2);
        entry.mine = side === 0 ? [cell.mine, before] : [before, cell.mine];
        seen.add("an undo across a save");
      }
    }
  }

  function edit(): void {
    if (kit.code === "throwing") return;
    const cell = pick(cells);
    const { document, id, field } = cell;
    if (expected(cell) === undefined) return;
    const value = field === "name" && random() < 0.4 ? undefined : fresh(cell);
    if (value === undefined) kit.edit((drafts) => drafts.remove(document, [id]));
    else if (field !== "time") kit.set(document, id, field, value);
    else if (kit.code === "version 1") kit.set(document, id, "millis", (value as number) * 1000);
    else kit.set(document, id, "seconds", value);
    step([cell], () =>
      setMine(cell, value, expected(cell), field === "time" && kit.code !== "version 1"),
    );
  }

  function changeFile(): void {
    const cell = random() < 0.2 ? undefined : pick(cells);
    const name = cell?.document ?? pick(NAMES);
    const data = read(name);
    const scene = data.objects.find(({ $id }) => $id === "scene");
    const row = data.objects.find(({ $id }) => $id === cell?.id);
    if (!cell) {
      const [id, value] = [`theirs${counter}`, fresh({ field: "name" })];
      data.objects.push({ $id: id, $type: "reflectory:Entity", name: value });
      scene.entities.push({ $ref: id });
      cells.push({ document: name, id, field: "name", onDisk: value });
    } else if (row && cell.field === "name" && random() < 0.4) {
      data.objects.splice(data.objects.indexOf(row), 1);
      scene.entities = scene.entities.filter(({ $ref }) => $ref !== cell.id);
      cell.onDisk = undefined;
    } else if (row) {
      const value = (cell.onDisk = fresh(cell));
      if (cell.field !== "time") row[cell.field] = value;
      else if (data.types.Door.version === 1) row.millis = (value as number) * 1000;
      else row.seconds = value;
    }
    kit.write({ [files.get(name)!]: data });
  }

  function settle(name: string): void {
    const side = pick(["ours", "theirs"]);
    const shown = kit.conflicts(name).join("\n");
    const own = cells.filter(({ document }) => document === name);
    const isShown = (cell: Cell, value: Value): boolean =>
      value === undefined
        ? shown.includes("Deleted")
        : shown.includes(
            String(
              cell.field === "time" && kit.code === "version 1" ? (value as number) * 1000 : value,
            ),
          );
    for (const cell of own.filter(isContested))
      expect(isShown(cell, expected(cell)) || isShown(cell, cell.onDisk), shown).toBe(true);
    kit.editor.settle(name, side);
    seen.add(`a conflict settled for ${side}`);
    step(own, (cell) => {
      const isTaken = valueIn(kit.editor.documents.get(name), cell) !== expected(cell);
      // A value of the user's may go only where the dialog had it.
      if (isTaken)
        expect([side, isShown(cell, expected(cell)) || isShown(cell, cell.onDisk)], shown).toEqual([
          "theirs",
          true,
        ]);
      else if (side === "theirs") expect(isContested(cell)).toBe(false);
      cell.mine = isTaken
        ? undefined
        : cell.mine && { ...cell.mine, value: expected(cell), over: cell.onDisk };
    });
  }

  async function save(): Promise<void> {
    if (!isSound()) return;
    let event = random() < 0.3 ? changeFile : undefined;
    let written: string[] = [];
    const meanwhile = (): void => {
      written = kit.unsaved();
      event?.();
      event = undefined;
    };
    expect(await kit.save({ conflicts: settle }, meanwhile)).toBe(true);
    for (const cell of cells.filter(({ document }) => written.includes(document))) {
      expect(isContested(cell), "A value on disk was overwritten unasked").toBe(false);
      [cell.onDisk, cell.mine] = [expected(cell), undefined];
      seen.add(`a save under ${kit.code}`);
    }
    for (const entry of [...done, ...undone].flat())
      if (written.includes(entry.cell.document)) entry.mine = undefined;
    kit.pull({});
  }

  const actions: Record<string, [weight: number, run: () => unknown]> = {
    edit: [6, edit],
    add: [
      1,
      () => {
        if (kit.code === "throwing") return;
        const [document, value] = [pick(NAMES), fresh({ field: "name" })];
        const id = kit.edit((drafts) => drafts.add(document, new kit.api.Entity(value)));
        const cell: Cell = { document, id, field: "name", onDisk: undefined };
        cells.push(cell);
        step([cell], () => setMine(cell, value, undefined, false));
      },
    ],
    undo: [3, () => restore(done, undone, 0)],
    redo: [1, () => restore(undone, done, 1)],
    discard: [
      1,
      () => {
        const name = pick(NAMES);
        if (!isSound() || !kit.unsaved().includes(name)) return;
        kit.api.discard(kit.editor, [name]);
        step(
          cells.filter(({ document }) => document === name),
          (cell) => (cell.mine = undefined),
        );
      },
    ],
    save: [2, save],
    settle: [
      1,
      () => {
        const [name] = kit.editor.work.conflicts.keys();
        if (name && isSound()) settle(name);
      },
    ],
    code: [
      3,
      () => {
        const isSavedAs2 = NAMES.some((name) => read(name).types.Door.version === 2);
        kit.use(pick(CODES.filter((code) => code !== "version 1" || !isSavedAs2)));
      },
    ],
    "undo under a draft": [
      1,
      () => {
        kit.use(pick(["typo", "misnamed", "empty", "throwing"]));
        restore(done, undone, 0);
        kit.use("right");
      },
    ],
    pull: [5, () => (changeFile(), kit.pull({}))],
    move: [
      1,
      () => {
        const [name, file] = [pick(NAMES), `folder/${counter++}.json`];
        kit.pull({ [file]: read(name), [files.get(name)!]: null });
        files.set(name, file);
      },
    ],
    markers: [
      1,
      () => {
        const file = files.get(pick(NAMES))!;
        const text = kit.files()[file]!;
        kit.pull({ [file]: withMarkers(text) });
        kit.pull({ [file]: text });
      },
    ],
    reload: [
      1,
      () => {
        if (random() < 0.5) changeFile();
        kit.reload();
        done.length = undone.length = 0;
      },
    ],
  };
  const weighted = Object.entries(actions).flatMap(([name, [weight]]) =>
    Array<string>(weight).fill(name),
  );

  const log: string[] = [];
  function check(): void {
    const found = (cell: Cell): Value => valueIn(kit.editor.documents.get(cell.document), cell);
    const label = ({ document, id, field }: Cell, value: Value) =>
      `${document} ${id} ${field} ${value}`;
    expect(cells.map((cell) => label(cell, valueIn(read(cell.document), cell)))).toEqual(
      cells.map((cell) => label(cell, cell.onDisk)),
    );
    if (!isSound()) return;
    expect(cells.map((cell) => label(cell, found(cell)))).toEqual(
      cells.map((cell) => label(cell, expected(cell))),
    );
    for (const cell of cells) {
      if (isContested(cell)) expect([...kit.editor.work.conflicts.keys()]).toContain(cell.document);
      if (expected(cell) !== cell.onDisk) expect(kit.unsaved()).toContain(cell.document);
    }
  }
  try {
    for (let count = 0; count < ACTIONS; count++) {
      const name = pick(weighted);
      await actions[name]![1]();
      log.push(name === "code" ? kit.code : name);
      check();
    }
    kit.use("right");
    await save();
    check();
    expect(kit.unsaved()).toEqual([]);
  } catch (error) {
    (error as Error).message = `Game ${seed}, after ${log.join(", ")}: ${(error as Error).message}`;
    throw error;
  }
}

test.for(SEEDS)(
  "no value of the user's or the files' is lost unasked, with seed %i",
  async (seed) => {
    const seen = new Set<string>();
    for (let run = 0; run < RUNS / 4; run++) await play(seed * 100_003 + run * 7919, seen);
    expect([...seen].sort()).toEqual([
      "a conflict settled for ours",
      "a conflict settled for theirs",
      "a save under right",
      "a save under version 1",
      "an undo across a save",
    ]);
  },
);
