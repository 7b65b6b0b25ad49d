import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { fileStore, persistCvars } from "../../runtime/cvars/index.js";
import { createProject } from "../support/project.js";
import { start } from "./support.js";

test("a file of version 1 loads, and is saved byte for byte", () => {
  const bytes = fs.readFileSync(new URL("../frozen/cvars/version-1.cfg", import.meta.url));
  const { cvars, load, values } = start({ maxFps: 120 });
  expect(load(bytes)).toEqual([]);
  expect(values()).toEqual({
    cl_name: ' Zoë; "the // 2nd" ',
    com_maxfps: 60,
    crosshair: 3,
    gore: false,
    greeting: "12",
    net_port: 27960,
    r_fov: 102.5,
    r_fullscreen: true,
    r_quality: 2,
    r_vsync: "half rate",
    s_volume: 0.8,
  });
  expect(cvars.save()).toBe(bytes.toString());
});

test("a file of a newer version is neither applied nor replaced", () => {
  const { cvars, game, load } = start();
  expect(load("// reflectory-cvars 1\nr_fov 70")).toEqual([]);
  expect(load("// reflectory-cvars 2\nr_fov 100")).toEqual([expect.stringContaining("version 2")]);
  expect(game.fov).toBe(70);
  expect(() => cvars.save()).toThrow("version 2");
});

test.each([
  ['SETA\tR_FOV\t"100"', "r_fov 100"],
  ["set r_fov 100;cl_name Ann;", "r_fov 100\ncl_name ~Ann"],
  ["r_fov 1e2//wide", "r_fov 100 //wide"],
  ["r_fov=100\ncom_maxFps = +30.0", "r_fov 100\ncom_maxFps 30"],
  ['cl_name "a; b // c" // mine', "// mine\ncl_name ~a; b // c"],
  ["cl_name Big  Bob ", "cl_name ~Big  Bob"],
  ["cl_name “Big Bob”", "cl_name ~Big Bob"],
  ['cl_name ""', "cl_name ~"],
  ['cl_name "~/games"', "cl_name ~~/games"],
  ['cl_name "C:\\games\\"', "cl_name ~C:\\games\\"],
  ["cl_name https://a.test/b", "cl_name ~https://a.test/b"],
  ["bind ~ toggleconsole; r_fov 100", "bind ~ toggleconsole\nr_fov 100"],
  ["r_fov 70\n// later\nr_fov 100", "// later\nr_fov 100"],
  ["r_fov 70 /* a\nr_fov 80 */ s_volume .5", "r_fov 70 /* a\nr_fov 80 */\ns_volume 0.5"],
  ["fov 100", "r_fov 100"],
  ["r_fov 100\nfov 70", "r_fov 100"],
  ["r_quality normal", "r_quality Medium"],
])("%j is saved as %j", (text, saved) => {
  const { cvars, load } = start();
  expect(load(text)).toEqual([]);
  expect(cvars.save()).toBe(`${saved}\n`);
});

test("comments and unknown lines stay as they are, around lines that change", () => {
  const { cvars, game, load } = start();
  const foreign =
    '  bind x "r_fov 70; say //hi"  // zoom\n\n# r_fov 61; r_fov 62\nunbindall;exec a.cfg\nseta model "sarge"\n';
  expect(load(`r_fov 100 // wide\n${foreign}s_volume 1 // loud`)).toEqual([]);
  expect(game.fov).toBe(100);
  game.fov = 110;
  cvars.exec("reset s_volume; cl_name Ann");
  const saved = `r_fov 110 // wide\n${foreign}// loud\ncl_name ~Ann\n`;
  expect(cvars.save()).toBe(saved);
  load(saved);
  expect(cvars.save()).toBe(saved);
});

test("a # after a number or a boolean starts a comment, and is otherwise text", () => {
  const { cvars, game, load } = start();
  const file = `r_fov 80 # wide; "very\nr_fullscreen = 1\t#\n`;
  expect(load(`${file}cl_name Player # 2`)).toEqual([]);
  expect([game.fov, game.fullscreen, game.nickname]).toEqual([80, true, "Player # 2"]);
  expect(cvars.save()).toContain(`# wide; "very\n`);
  expect(cvars.exec("r_fov 70 # narrow").map(({ level }) => level)).toEqual(["info"]);
  expect(load("r_fov 60 #wide")).toEqual([expect.stringContaining("It stays 70")]);
});

test("one bad line never stops the rest, and stays until its cvar is set", () => {
  const { cvars, game, load } = start();
  const bad =
    "s_volume 0,5\nr_fov 500\nr_quality Ultra\nr_vsync\nr_fov: 70\nset\ntoggle r_fullscreen\n";
  expect(load(`${bad}cl_name "Ann\n/* oops\ncom_maxFps 30`)).toEqual([
    'line 1: s_volume cannot read the comma in "0,5": write a decimal point, and no separator of thousands. It stays 0.8',
    "line 2: r_fov cannot be 500, which is above its maximum of 120. It stays 90",
    'line 3: r_quality takes one of "Low", "Medium", "High", not "Ultra". It stays Medium',
    "line 4: r_vsync is given no value",
    'line 5: "r_fov: 70" was not applied. Write r_fov, a space and the value',
    'line 6: "set" needs a name and a value',
    'line 7: "toggle r_fullscreen" was not run, since toggle works only in the console',
    "line 8: The value of cl_name has no closing quote",
    "line 9: A /* comment is never closed, so it ends with its line",
  ]);
  expect([game.nickname, game.maxFps]).toEqual(["Ann", 30]);
  game.volume = 0.5;
  expect(cvars.save()).toBe(
    `${bad.replace("0,5", "0.5")}cl_name ~Ann\n/* oops */\ncom_maxFps 30\n`,
  );
});

describe("encodings", () => {
  const text = "cl_name ~Zoë €\r\nr_fov 100\r\n";
  const little = (from) => Buffer.from(from, "utf16le");
  test.each([
    ["text with a BOM", `\uFEFF${text}`],
    ["two files joined, each with a BOM", `\uFEFF${text.replace("\n", "\n\uFEFF")}`],
    ["CR alone", text.replaceAll("\n", "")],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16LE", little(`\uFEFF${text}`)],
    ["UTF-16BE", little(`\uFEFF${text}`).swap16()],
    ["UTF-16LE without a BOM", little(text)],
    ["UTF-16BE without a BOM, as a buffer", new Uint8Array(little(text).swap16()).buffer],
  ])("%s", (_, file) => {
    const { cvars, load } = start();
    expect([load(file), cvars.save()]).toEqual([[], "cl_name ~Zoë €\nr_fov 100\n"]);
  });

  test("the Windows code page is read, with a warning", () => {
    const { game, load } = start();
    const warnings = load(Buffer.from(text.replace("€", "\x80"), "latin1"));
    expect([warnings, game.nickname]).toEqual([[expect.stringMatching(/^line 1.*1252/)], "Zoë €"]);
  });

  test("UTF-16 that was read as text is named", () => {
    expect(start().load(little(text).toString())[0]).toContain("load its bytes");
  });
});

describe("a file's store", () => {
  const project = createProject();
  let count = 0;
  function persisted(text?, system = fs) {
    const file = `user-${count++}/config/game.cfg`;
    if (text !== undefined) project.write({ [file]: text });
    const run = start();
    const kept = persistCvars(run.cvars, fileStore(system, project.path(file)));
    const folder = () => project.snapshot(file.replace("/game.cfg", ""));
    return { ...run, kept, folder, path: project.path(file) };
  }

  test("is made at the first change, and written once for a burst of them", async () => {
    const renameSync = vi.fn(fs.renameSync);
    const { game, kept, folder } = persisted(undefined, { ...fs, renameSync });
    expect([kept.flush(), folder()]).toEqual([true, {}]);
    for (let fov = 60; fov <= 100; fov++) game.fov = fov;
    await Promise.resolve();
    expect([folder(), renameSync.mock.calls.length]).toEqual([{ "game.cfg": "r_fov 100\n" }, 1]);
    game.fov = 110;
    await expect.poll(folder, { timeout: 10_000 }).toEqual({ "game.cfg": "r_fov 110\n" });
    kept.close();
    game.fov = 120;
    expect([kept.flush(), folder()]).toEqual([true, { "game.cfg": "r_fov 110\n" }]);
  });

  test("stays whole on a full disk, says so once, and catches up", () => {
    const writeFileSync = vi.fn((path, text) => {
      fs.writeFileSync(path, text.slice(0, 3));
      throw new Error("ENOSPC");
    });
    const { game, kept, folder, warnings } = persisted("r_fov 70\n", { ...fs, writeFileSync });
    game.fov = 100;
    expect([kept.flush(), kept.flush(), folder()]).toEqual([
      false,
      false,
      { "game.cfg": "r_fov 70\n" },
    ]);
    expect(warnings).toEqual(["The cvars were not saved: ENOSPC"]);
    writeFileSync.mockImplementation(fs.writeFileSync);
    expect([kept.flush(), folder()]).toEqual([true, { "game.cfg": "r_fov 100\n" }]);
  });

  test("is not replaced if it is unreadable, newer or read-only", () => {
    const readFileSync = () => fs.readFileSync(project.root);
    const texts = ["r_fov 70\n", "// reflectory-cvars 2\n", "r_fov 70\n"];
    const runs = [
      persisted(texts[0], { ...fs, readFileSync }),
      persisted(texts[1]),
      persisted(texts[2]),
    ];
    fs.chmodSync(runs[2].path, 0o444);
    for (const [index, { game, kept, folder, warnings }] of runs.entries()) {
      game.fov = 100;
      expect([kept.flush(), folder()]).toEqual([false, { "game.cfg": texts[index] }]);
      expect(warnings.at(-1)).toMatch([/EISDIR/, /version 2/, /read-only/][index]);
    }
  });

  test("keeps an edit that was made while the game ran, and a link to the file", () => {
    const { game, kept, path } = persisted("r_fov 70\ns_volume 1\n");
    fs.renameSync(path, `${path}.real`);
    fs.symlinkSync(`${path}.real`, path);
    fs.writeFileSync(path, "r_fov 80\ns_volume 0.5\nbind q quit\n");
    game.fov = 100;
    kept.close();
    expect(fs.readFileSync(`${path}.real`, "utf8")).toBe("r_fov 100\ns_volume 0.5\nbind q quit\n");
    expect([game.fov, game.volume]).toEqual([100, 0.5]);
  });
});

describe("two tabs with one store", () => {
  const lines = (text) => text.split("\n").sort();

  function tabs(text) {
    const store = { text, read: () => store.text, write: (next) => void (store.text = next) };
    const [first, second] = [start(), start()].map((run) => ({
      ...run,
      exec(line) {
        run.cvars.exec(line);
        this.kept.flush();
      },
      kept: persistCvars(run.cvars, store),
    }));
    return { store, first, second };
  }

  test.each([
    ["r_fov 70\n", "r_fov", ""],
    ["seta R_FOV 70 // wide\n", "r_fov", "// wide\n"],
    ["r_fov 70; cl_name Ann\nbind q quit\n", "r_fov", "cl_name ~Ann\nbind q quit\n"],
    ["set mine 3\n", "mine", ""],
  ])("a reset in one holds when the other sets another cvar: %j", (text, name, left) => {
    const { store, first, second } = tabs(text);
    first.exec(`reset ${name}`);
    second.exec("s_volume 0.5");
    expect(lines(store.text)).toEqual(lines(`${left}s_volume 0.5\n`));
    expect(second.cvars.get(name)?.isSet ?? false).toBe(false);
  });

  test("the later of a reset and a new value wins", () => {
    const { store, first, second } = tabs("r_fov 70\n");
    first.exec("reset r_fov");
    second.exec("r_fov 80");
    first.exec("s_volume 0.5");
    expect([lines(store.text), first.game.fov]).toEqual([lines("r_fov 80\ns_volume 0.5\n"), 80]);
    first.exec("r_fov 100");
    second.exec("reset r_fov");
    expect(store.text).toBe("s_volume 0.5\n");
  });

  test("a line that was deleted stays deleted, but a missing or newer file resets nothing", () => {
    const { store, first, second } = tabs("// Old\nr_fov 70\nbind q quit\n");
    store.text = "r_fov 70\n";
    first.exec("s_volume 0.5");
    expect(lines(store.text)).toEqual(lines("r_fov 70\ns_volume 0.5\n"));
    store.text = undefined;
    first.exec("s_volume 0.25");
    expect(lines(store.text)).toEqual(lines("r_fov 70\ns_volume 0.25\n"));
    store.text = "// reflectory-cvars 2\n";
    second.exec("s_volume 1");
    expect(second.game.fov).toBe(70);
  });
});
