// What the editor shows follows from the files as they are, today's code and the unsaved edits.
import fs from "node:fs";
import { getSystemErrorMap } from "node:util";
import { afterEach, describe, expect, test, vi } from "vitest";
import { doorScene, useStore, withMarkers } from "./disk-support.js";

const open = await useStore();

const hall = (gate: object = {}, hatch: object = {}, more = {}) =>
  doorScene("hall", {
    Gate: { millis: 2000, label: "g", ...gate },
    Hatch: { millis: 3000, label: "h", ...hatch },
    ...more,
  });
const openHall = () => open({ "hall.json": hall() });
const doors = (kit, field: string, file = "hall.json") =>
  ["GateDoor", "HatchDoor"].map((id) => kit.stored(file, id)[field]);

describe("a migration that is being written", () => {
  test.for(["typo", "misnamed", "empty", "throwing"] as const)(
    "leaves no trace of a draft that is %s",
    async (draft) => {
      const kit = openHall();
      kit.set("hall", "GateDoor", "millis", 5000);
      kit.use(draft);
      kit.use("right");
      expect(await kit.save()).toBe(true);
      expect(kit.stored("hall.json", "GateDoor")).toEqual({
        $id: "GateDoor",
        $type: "Door",
        seconds: 5,
        label: "g",
        stops: [],
        shade: "",
      });
      expect(doors(kit, "seconds")).toEqual([5, 3]);
    },
  );

  test.for(["typo", "misnamed", "empty"] as const)(
    "keeps the edits made under a draft that is %s, and only those",
    async (draft) => {
      const kit = openHall();
      kit.use(draft);
      kit.set("hall", "GateDoor", "seconds", 7);
      kit.set("hall", "HatchDoor", "label", "mine");
      kit.reload("right");
      expect(await kit.save()).toBe(true);
      expect([doors(kit, "seconds"), doors(kit, "label")]).toEqual([
        [7, 3],
        ["g", "mine"],
      ]);
      expect(kit.files()["hall.json"]).not.toMatch(/secnds|millis/);
    },
  );

  test("mends the items of a list that an edit under the draft left alone", () => {
    const kit = open(
      { "hall.json": hall({ stops: [1000, 2000] }, { stops: [3000, 4000] }) },
      "right",
    );
    kit.set("hall", "GateDoor", "stops", [1000, 9]);
    kit.set("hall", "HatchDoor", "stops", [8, 3000, 4000]);
    kit.use("right, with stops");
    expect([kit.shown("hall", "GateDoor").stops, kit.shown("hall", "HatchDoor").stops]).toEqual([
      [1, 9],
      [8, 3, 4],
    ]);
  });

  test("mends a document that was renamed, and a prefab that was made, under the draft", async () => {
    const kit = openHall();
    kit.use("typo");
    kit.api.rename(kit.editor, "hall", "lobby");
    kit.edit((drafts) => drafts.createPrefab("lobby", ["Hatch"], "hatch"));
    kit.reload("right");
    await kit.save();
    expect(Object.keys(kit.files())).toEqual(["hatch.json", "lobby.json"]);
    expect(kit.stored("lobby.json", "GateDoor").seconds).toBe(2);
    expect(kit.stored("hatch.json", "HatchDoor").seconds).toBe(3);
  });

  test("migrates overrides afresh, beside a prefab that is itself unsaved", async () => {
    const kit = openHall();
    const id = kit.edit((drafts) => drafts.createPrefab("hall", ["Hatch"], "hatch"));
    kit.set("hall", `${id}/HatchDoor`, "millis", 8000);
    kit.use("typo");
    kit.set("hall", `${id}/HatchDoor`, "label", "mine");
    kit.use("version 1");
    expect(kit.editor.drafts.read("hall", `${id}/HatchDoor`)).toMatchObject({
      millis: 8000,
      label: "mine",
    });
    kit.use("right");
    await kit.save();
    expect(kit.stored("hall.json", id).overrides.HatchDoor).toEqual({
      type: "Door",
      version: 2,
      fields: { seconds: 8, label: "mine" },
    });
  });

  test("undoes to the real values, before a save and after one", async () => {
    const kit = openHall();
    kit.use("typo");
    kit.set("hall", "GateDoor", "seconds", 7);
    kit.use("right");
    kit.undo();
    expect([kit.shown("hall", "GateDoor").seconds, kit.unsaved()]).toEqual([2, []]);
    kit.redo();
    await kit.save();
    kit.undo();
    await kit.save();
    expect(doors(kit, "seconds")).toEqual([2, 3]);
  });

  test.for(["typo", "throwing"] as const)(
    "undoes across a save, under a later draft that is %s",
    async (draft) => {
      const kit = openHall();
      kit.use("right");
      kit.set("hall", "GateDoor", "seconds", 7);
      await kit.save();
      kit.use(draft);
      kit.undo();
      kit.use("right");
      await kit.save();
      expect(doors(kit, "seconds")).toEqual([2, 3]);
    },
  );

  test("saves nothing while a step fails, and says why", async () => {
    const kit = openHall();
    const before = kit.files();
    kit.set("hall", "GateDoor", "label", "mine");
    kit.use("throwing");
    await expect(kit.save()).rejects.toThrow(/hall cannot be saved.*unfinished/s);
    expect(kit.files()).toEqual(before);
  });

  test("can be taken back, with the edits from before it and since", async () => {
    const kit = openHall();
    kit.set("hall", "GateDoor", "millis", 5000);
    kit.use("right");
    kit.set("hall", "HatchDoor", "label", "mine");
    kit.use("version 1");
    expect(await kit.save()).toBe(true);
    expect([doors(kit, "millis"), doors(kit, "label")]).toEqual([
      [5000, 3000],
      ["g", "mine"],
    ]);
    expect(kit.read("hall.json").types.Door).toEqual({ version: 1 });
  });
});

describe("a change on disk during unsaved work", () => {
  function edited() {
    const kit = openHall();
    kit.set("hall", "GateDoor", "millis", 5000);
    kit.set("hall", "GateDoor", "label", "mine");
    return kit;
  }

  test("is announced and merged, as is a second one", async () => {
    const kit = edited();
    kit.pull({ "hall.json": hall({}, { label: "first" }) });
    expect([...kit.editor.merged]).toEqual(["hall"]);
    kit.set("hall", "HatchDoor", "millis", 1);
    kit.pull({ "hall.json": hall({}, { label: "second" }, { Trap: {} }) });
    expect([await kit.save(), kit.asked]).toEqual([true, []]);
    expect([doors(kit, "millis"), doors(kit, "label")]).toEqual([
      [5000, 1],
      ["mine", "second"],
    ]);
    expect(kit.stored("hall.json", "scene").entities).toHaveLength(3);
  });

  test("is merged under a field's former name", async () => {
    const kit = open({ "hall.json": hall({ tint: "red" }) });
    kit.set("hall", "GateDoor", "label", "mine");
    kit.pull({ "hall.json": hall({ tint: "blue" }) });
    expect(await kit.save()).toBe(true);
    expect(kit.stored("hall.json", "GateDoor")).toMatchObject({ shade: "blue", label: "mine" });
  });

  test.for(["discard", "undo"])("is what is left after %s", (how) => {
    const kit = edited();
    kit.pull({ "hall.json": hall({ millis: 6000 }, { label: "theirs" }) });
    if (how === "discard") kit.api.discard(kit.editor, ["hall"]);
    else while (kit.undo());
    expect(kit.editor.documents.get("hall")).toEqual(kit.read("hall.json"));
    expect([kit.unsaved(), kit.conflicts("hall"), kit.journal()]).toEqual([[], [], []]);
    // The way back has the conflict again.
    if (how === "discard") kit.undo();
    else while (kit.redo());
    expect(kit.conflicts("hall")).toEqual(["Gate › Door › Millis: 5000 | 6000"]);
  });

  test.for([
    ["ours", 5000],
    ["theirs", 6000],
  ])("in conflict is not saved until %s is chosen", async ([side, millis]) => {
    const kit = edited();
    kit.pull({ "hall.json": hall({ millis: 6000 }, { label: "theirs" }) });
    kit.set("hall", "HatchDoor", "millis", 1);
    kit.reload();
    const before = kit.files();
    expect([await kit.save(), kit.asked, kit.files()]).toEqual([
      false,
      ["conflicts: hall"],
      before,
    ]);
    kit.editor.settle("hall", side);
    kit.undo();
    expect(kit.conflicts("hall")).toEqual(["Gate › Door › Millis: 5000 | 6000"]);
    kit.redo();
    // A later change elsewhere does not ask again.
    kit.pull({ "hall.json": hall({ millis: 6000 }, { label: "later" }) });
    expect(await kit.save()).toBe(true);
    expect([doors(kit, "millis"), doors(kit, "label")]).toEqual([
      [millis, 1],
      ["mine", "later"],
    ]);
  });

  test("that deletes an edited entity is a conflict about that entity", () => {
    const kit = edited();
    kit.pull({ "hall.json": doorScene("hall", { Hatch: { millis: 3000, label: "h" } }) });
    expect(kit.conflicts("hall")).toEqual(["Gate: Kept | Deleted"]);
  });

  test("is not undone unasked by an undo from before a save", async () => {
    const kit = edited();
    await kit.save();
    kit.pull({ "hall.json": kit.files()["hall.json"]!.replace(`"mine"`, `"theirs"`) });
    kit.undo();
    expect(kit.conflicts("hall")).toEqual(["Gate › Door › Label: g | theirs"]);
  });

  test("that comes while the editor is closed is merged as it opens, under new classes too", async () => {
    const kit = edited();
    kit.write({ "hall.json": hall({}, { millis: 9000 }) });
    kit.reload("right");
    expect([...kit.editor.merged]).toEqual(["hall"]);
    await kit.save();
    expect(doors(kit, "seconds")).toEqual([5, 9]);
  });

  test("that has the same edits leaves nothing unsaved", () => {
    const kit = edited();
    kit.pull({ "hall.json": hall({ millis: 5000, label: "mine" }) });
    expect([kit.unsaved(), kit.journal()]).toEqual([[], []]);
  });

  test("to another branch and back, with the files ahead of the code, loses nothing", async () => {
    const kit = edited();
    const newer = doorScene("hall", {
      Gate: { seconds: 2, label: "g" },
      Hatch: { seconds: 4, label: "h" },
    });
    newer.types.Door.version = 2;
    kit.pull({ "hall.json": newer });
    await expect(kit.save()).rejects.toThrow("hall cannot be saved");
    kit.use("right");
    expect(["GateDoor", "HatchDoor"].map((id) => kit.shown("hall", id).seconds)).toEqual([5, 4]);
    kit.set("hall", "HatchDoor", "label", "there");
    kit.use("version 1");
    kit.pull({ "hall.json": hall() });
    expect(await kit.save()).toBe(true);
    expect([doors(kit, "millis"), doors(kit, "label")]).toEqual([
      [5000, 3000],
      ["mine", "there"],
    ]);
  });

  test("with conflict markers refuses the save, until the file is mended", async () => {
    const kit = edited();
    const marked = withMarkers(kit.files()["hall.json"]!);
    for (const files of [{ "hall.json": marked }, { "hall.json": null, "moved.json": marked }]) {
      kit.pull(files);
      kit.reload();
      const before = kit.files();
      await expect(kit.save()).rejects.toThrow(
        /\.json has conflict markers, so hall cannot be saved/,
      );
      expect([kit.files(), kit.shown("hall", "GateDoor").label]).toEqual([before, "mine"]);
    }
    kit.pull({ "moved.json": hall({}, { label: "theirs" }) });
    expect(await kit.save()).toBe(true);
    expect(doors(kit, "label", "moved.json")).toEqual(["mine", "theirs"]);
  });

  test.for([
    ["moved", "hall", "hall"],
    ["renamed", "hall", "lobby"],
    ["named by its file, and renamed", undefined, undefined],
  ])("is followed where the document is %s", async ([, from, to]) => {
    const kit = open({ "hall.json": { ...hall(), document: from } });
    kit.set("hall", "GateDoor", "label", "mine");
    kit.write({
      "hall.json": null,
      "levels/lobby.json": { ...hall({}, { label: "theirs" }), document: to },
    });
    expect([await kit.save(), Object.keys(kit.files())]).toEqual([true, ["levels/lobby.json"]]);
    expect(doors(kit, "label", "levels/lobby.json")).toEqual(["mine", "theirs"]);
    kit.undo();
    expect(kit.shown(to ?? "lobby", "GateDoor").label).toBe("g");
    expect(kit.editor.focus.stage).toBe(to ?? "lobby");
  });

  test("that copies the file leaves the edits with the original", async () => {
    const kit = edited();
    kit.pull({ "a copy.json": hall() });
    await kit.save();
    expect([doors(kit, "label")[0], doors(kit, "label", "a copy.json")[0]]).toEqual(["mine", "g"]);
  });

  test("that deletes the file asks, and puts it back where it was", async () => {
    const kit = open({ "levels/one.json": hall() });
    kit.set("hall", "GateDoor", "label", "mine");
    kit.pull({ "levels/one.json": null });
    expect(kit.conflicts("hall")).toEqual(["hall: Kept | Deleted"]);
    await kit.save({ conflicts: (name) => kit.editor.settle(name, "ours") });
    expect(doors(kit, "label", "levels/one.json")).toEqual(["mine", "h"]);
  });

  test("to a document that the user deleted, or of one that the user made too, asks", () => {
    const kit = openHall();
    kit.api.rename(kit.editor, "hall", "lobby");
    kit.pull({
      "hall.json": hall({ label: "theirs" }),
      "new.json": { ...hall({ millis: 1 }), document: "lobby" },
    });
    expect(kit.conflicts("hall")).toEqual(["hall: Deleted | Kept"]);
    expect(kit.conflicts("lobby")).toEqual(["Gate › Door › Millis: 2000 | 1"]);
  });

  test("during a save is merged, and an edit during it stays unsaved", async () => {
    const kit = edited();
    const events = [
      () => kit.write({ "hall.json": hall({}, { label: "theirs" }) }),
      () => kit.set("hall", "HatchDoor", "millis", 1),
    ];
    expect(await kit.save({}, () => events.shift()!())).toBe(true);
    expect([doors(kit, "millis"), doors(kit, "label")]).toEqual([
      [5000, 3000],
      ["mine", "theirs"],
    ]);
    expect([kit.unsaved(), kit.shown("hall", "HatchDoor").millis]).toEqual([["hall"], 1]);
  });
});

describe("a save", () => {
  afterEach(() => vi.restoreAllMocks());

  test("asks before it deletes the copy that an undo took away", async () => {
    const kit = openHall();
    kit.set("hall", "GateDoor", "label", "mine");
    kit.api.saveAsCopy(kit.editor, "hall", "copy");
    await kit.save();
    kit.undo();
    kit.reload();
    expect([await kit.save(), kit.asked]).toEqual([false, ["deletions: copy"]]);
    expect(Object.keys(kit.files())).toEqual(["copy.json", "hall.json"]);
    await kit.save({ deletions: () => true });
    expect([Object.keys(kit.files()), doors(kit, "label")]).toEqual([["hall.json"], ["mine", "h"]]);
  });

  test("goes around a file of another kind that has the name of a new document", async () => {
    const kit = open({ "hall.json": hall(), "copy.json": { theirs: true } });
    kit.api.duplicate(kit.editor, "hall", "copy");
    await kit.save();
    expect([kit.read("copy.json"), kit.read("copy-2.json").document]).toEqual([
      { theirs: true },
      "copy",
    ]);
  });

  // Permissions do not bind root, and only root can mount a disk, so the system calls give the errors.
  test.for([
    [
      "a full disk",
      "writeFileSync",
      "ENOSPC",
      1,
      /content\/lobby.json cannot be written: no space left on device/,
    ],
    [
      "a read-only disk",
      "writeFileSync",
      "EROFS",
      0,
      /content\/cave.json cannot be written: read-only file system/,
    ],
    [
      "a file that cannot be deleted",
      "rmSync",
      "EIO",
      0,
      /content\/hall.json cannot be written: i\/o error/,
    ],
  ] as const)(
    "on %s changes no file, and can be repeated later",
    async ([, call, code, spared, message]) => {
      const kit = open({ "cave.json": { ...hall(), document: "cave" }, "hall.json": hall() });
      kit.set("cave", "GateDoor", "label", "mine");
      kit.api.rename(kit.editor, "hall", "lobby");
      const before = kit.files();
      const [errno] = [...getSystemErrorMap()].find(([, [name]]) => name === code)!;
      const real: Function = fs[call];
      let calls = 0;
      vi.spyOn(fs, call).mockImplementation((file, ...rest) => {
        // A failed save removes the files that it had made, and those can be deleted.
        const isOther = call === "rmSync" && !String(file).endsWith("hall.json");
        if (isOther || calls++ < spared) return real(file, ...rest);
        if (code === "ENOSPC") real(file, "{ half");
        throw Object.assign(new Error(code), { code, errno });
      });
      await expect(kit.save()).rejects.toThrow(
        new RegExp(`${message.source}. No file was changed. Your changes are kept`),
      );
      vi.restoreAllMocks();
      expect(kit.files()).toEqual(before);
      kit.reload();
      expect(await kit.save()).toBe(true);
      expect([Object.keys(kit.files()), doors(kit, "label", "cave.json")]).toEqual([
        ["cave.json", "lobby.json"],
        ["mine", "h"],
      ]);
    },
  );
});
