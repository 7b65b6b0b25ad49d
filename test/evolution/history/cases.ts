// Classes over four releases. Each case is named after the class that is saved.

export interface Case {
  /** The source in each release. The last stays as it is from then on. */
  releases: string[];
  /** The fields that the first release saves, as data. */
  saved: object;
  /** The fields that the last release makes of those. */
  right: object;
  /** A default changes, so a release in between would have saved another value. */
  changesDefault?: boolean;
}

/** A class's `static migrations`, from the bodies of its steps to version 2 and on. */
export function steps(...bodies: string[]): string {
  const methods = bodies.map((body, at) => `${at + 2}(f) { ${body} }`);
  return `static migrations: Migrations = { ${methods.join(", ")} };`;
}

/** `head` is `Name`, `Name extends Base` or `abstract Name`. A field needs no marker unless it has options. */
function marked(marker: string, head: string, fields: string, bodies: string[], options = "") {
  const members = fields
    .split(";")
    .filter((field) => field.trim() !== "")
    .map((field) => (field.includes("@persistent") ? `${field};` : `@persistent ${field};`));
  const migrations = bodies.length > 0 ? steps(...bodies) : "";
  return `@${marker}({ version: ${bodies.length + 1}, ${options} })
    export ${head.replace(/^(abstract )?/, "$1class ")} { ${migrations} ${members.join("\n")} }`;
}

export function component(head: string, fields = "", bodies: string[] = [], options = "") {
  return marked("component", head, fields, bodies, options);
}

export function struct(head: string, fields = "", bodies: string[] = [], options = "") {
  return marked("struct", head, fields, bodies, options);
}

export const was = (names: string, field: string) =>
  `@persistent({ was: ${JSON.stringify(names.split(" "))} }) ${field}`;

export const SECONDS = "f.seconds = f.millis / 1000; delete f.millis;";
export const HEARTS = "f.hearts = f.health / 25; delete f.health;";

/** The ids that the configuration retires from the second release on. */
export const RETIRED = ["Bolt"];

export const CASES: Record<string, Case> = {
  Pouch: {
    releases: [
      struct("Coin", "cents = 1") +
        component("Pouch", "@persistent({ untyped: true }) loot: any = null"),
      struct("Coin", "cents = 1") +
        component("Pouch", "@persistent({ untyped: true }) loot: any = null; worth = 0", [
          "f.worth = f.loot?.coins[0].cents ?? 0;",
        ]),
      struct("Coin", "euros = 1", ["f.euros = f.cents / 100; delete f.cents;"]) +
        component("Pouch", "@persistent({ untyped: true }) loot: any = null; worth = 0", [
          "f.worth = f.loot?.coins[0].cents ?? 0;",
        ]),
    ],
    saved: { loot: { coins: [{ $type: "Coin", cents: 200 }] } },
    right: { loot: { coins: [{ $type: "Coin", euros: 2 }] }, worth: 200 },
  },
  Unions: {
    releases: [
      ["Red", "gold", "hp", ""],
      ["\n/** @was Red */\nEnemy", "\n/** @was gold */\ncoins", "\n/** @was hp */\nhealth", ""],
      [
        "\n/** @was Red */\nEnemy",
        "\n/** @was gold */\ncoins",
        "\n/** @was hp */\nhealth",
        "f.text = JSON.stringify([f.side, f.prizes, f.row, f.stats?.health, f.stats?.luck]);",
      ],
    ].map(([red, gold, hp, step]) => {
      const types = `export enum Side { ${red}, Blue }
        export type Prize = { ${gold}: number } | { gems: number } | Side | Prize[];
        export interface Sheet { ${hp}: Side; [key: string]: Side }`;
      const fields = `side: Set<string> | Side[] = []; prizes: Prize[] = [];
        row: [number, ...Side[], boolean] = [0, true]; stats!: Sheet; text = ""`;
      return types + component("Unions", fields, step ? [step] : []);
    }),
    saved: {
      side: { $as: "list", value: ["Red"] },
      prizes: [{ gold: 1 }, [{ gems: 2 }, "Red"]],
      row: [1, "Red", "Red", true],
      stats: { hp: "Red", luck: "Red" },
    },
    right: {
      side: { $as: "list", value: ["Enemy"] },
      prizes: [{ coins: 1 }, [{ gems: 2 }, "Enemy"]],
      row: [1, "Enemy", "Enemy", true],
      stats: { health: "Enemy", luck: "Enemy" },
      text: JSON.stringify([
        { $as: "list", value: ["Enemy"] },
        [{ coins: 1 }, [{ gems: 2 }, "Enemy"]],
        [1, "Enemy", "Enemy", true],
        "Enemy",
        "Enemy",
      ]),
    },
  },
  // Defaults
  Door: {
    releases: [
      component("Door", "width = 1"),
      component("Door", "width = 1; millis = 1000"),
      component("Door", "width = 1; seconds = 1", [SECONDS]),
    ],
    saved: { width: 2 },
    right: { width: 2, seconds: 1 },
  },
  TwoStepsAtOnce: {
    releases: [
      component("TwoStepsAtOnce", "width = 1"),
      component("TwoStepsAtOnce", "width = 1; height = 3"),
      component("TwoStepsAtOnce", "area = 6", [
        "f.width *= 2;",
        "f.area = f.width * f.height; delete f.width; delete f.height;",
      ]),
    ],
    saved: { width: 2 },
    right: { area: 12 },
  },
  UntouchedDefault: {
    releases: [
      component("UntouchedDefault", "millis = 1000"),
      component("UntouchedDefault", "millis = 1000; speed = 1"),
      component("UntouchedDefault", "seconds = 1; speed = 1", [SECONDS]),
      component("UntouchedDefault", "seconds = 1; speed = 7", [SECONDS]),
    ],
    saved: { millis: 500 },
    right: { seconds: 0.5, speed: 7 },
    changesDefault: true,
  },
  ConvertedDefault: {
    releases: [
      component("ConvertedDefault", "x = 1"),
      component("ConvertedDefault", "x = 1; y = 10"),
      component("ConvertedDefault", "x = 1; y = 99", ["f.y *= 2;"]),
      component("ConvertedDefault", "x = 1; y = 99; z = 0", ["f.y *= 2;", "f.z = f.x + f.y;"]),
    ],
    saved: { x: 5 },
    right: { x: 5, y: 20, z: 25 },
  },
  Tagged: {
    releases: [
      component("Tagged", `name = ""`),
      component("Tagged", `name = ""; tags = ["old"]; at = new Vec3(0, 2, 0)`),
      component("Tagged", `tags = ["old"]; height = 2`, [
        "f.tags.push(f.name); f.height = f.at[1]; delete f.name; delete f.at;",
      ]),
    ],
    saved: { name: "gate" },
    right: { tags: ["old", "gate"], height: 2 },
  },

  Kinds: {
    releases: [
      component("Kinds", "n = 0"),
      component(
        "Kinds",
        `n = 0; at = new Vec3(); set = new Set(["a"]); map = new Map([["k", 2]]); big = 5n`,
      ),
      component("Kinds", `text = ""`, [
        `const text = [f.n, f.at, f.set, f.map, typeof f.big].join();
        for (const name of Object.keys(f)) delete f[name];
        f.text = text;`,
      ]),
    ],
    saved: { n: 1 },
    right: { text: "1,0,0,0,a,k,2,bigint" },
  },

  // Names
  Hero: {
    releases: [
      component("Hero", "hp = 100"),
      component("Hero", was("hp", "health = 100")),
      component("Hero", "hearts = 4", [HEARTS]),
    ],
    saved: { hp: 75 },
    right: { hearts: 3 },
  },
  RenamedAroundSteps: {
    releases: [
      component("RenamedAroundSteps", "hp = 100"),
      component("RenamedAroundSteps", was("hp", "health = 100")),
      component("RenamedAroundSteps", "hearts = 4", [HEARTS]),
      component("RenamedAroundSteps", `${was("hearts", "lives = 8")}; hp = 1`, [
        HEARTS,
        "f.lives = f.hearts * 2;",
      ]),
    ],
    saved: { hp: 75 },
    right: { lives: 6, hp: 1 },
  },
  RenamedWithItsStep: {
    releases: [
      component("RenamedWithItsStep", "hp = 100"),
      component("RenamedWithItsStep", was("hp", "health = 1"), ["f.health = f.hp / 100;"]),
    ],
    saved: { hp: 75 },
    right: { health: 0.75 },
  },
  OddNames: {
    releases: [
      component("OddNames", "$hp = 100"),
      component("OddNames", `${was("$hp", "$health = 100")}; each = 25`),
      component("OddNames", "hearts = 4", [
        "f.hearts = f.$$health / f.each; delete f.$$health; delete f.each;",
      ]),
    ],
    saved: { $$hp: 75 },
    right: { hearts: 3 },
  },
  InheritedNames: {
    releases: [
      component("InheritedNames", "n = 0"),
      component("InheritedNames", String.raw`n = 0; isPrototypeOf = "*/\u2028'"`),
      component("InheritedNames", `n = 0; toLocaleString = ""`, [
        "const any: any = f; any.toLocaleString = any.isPrototypeOf; delete any.isPrototypeOf;",
      ]),
    ],
    saved: { n: 1 },
    right: { n: 1, toLocaleString: "*/\u2028'" },
  },
  RetiredBefore: {
    releases: [
      component("RetiredBefore", "a = 1; b = 1; old = 1"),
      component("RetiredBefore", "a = 1; b = 1", [], `retired: "old"`),
      component(
        "RetiredBefore",
        "sum = 2",
        ["f.sum = Object.values(f).reduce((a, b) => a + b);"],
        `retired: ["old", "a", "b"]`,
      ),
    ],
    saved: { a: 2, b: 3, old: 100 },
    right: { sum: 5 },
  },

  // Enum members
  Guard: {
    releases: [
      `export enum Team { Blue, Red } ${component("Guard", "team = Team.Blue")}`,
      `export enum Team { Blue,\n/** @was Red */\nEnemy } ${component("Guard", "team = Team.Blue")}`,
      component("Guard", "hostile = false", [`f.hostile = f.team === "Enemy"; delete f.team;`]),
    ],
    saved: { team: "Red" },
    right: { hostile: true },
  },
  Bands: {
    releases: [
      ...["Red", "\n/** @was Red */\nEnemy"].map(
        (member) => `export enum Side { Blue, ${member} }
          ${component(
            "Bands",
            `list: Side[] = []; map = new Map<Side, Side>(); pair: [number, Side] | null = null;
            record: Record<string, Side> = {}; inner = { side: Side.Blue }`,
          )}`,
      ),
      component("Bands", `text = ""`, [
        `const text = [f.list, f.map, f.pair, f.record.a, f.inner.side].join();
        for (const name of ["list", "map", "pair", "record", "inner"]) delete f[name];
        f.text = text;`,
      ]),
    ],
    saved: {
      list: ["Red"],
      map: [["Red", "Red"]],
      pair: [1, "Red"],
      record: { a: "Red" },
      inner: { side: "Red" },
    },
    right: { text: "Enemy,Enemy,Enemy,1,Enemy,Enemy,Enemy" },
  },

  // Types that were widened
  Purse: {
    releases: [
      component("Purse", "gold: Int = 0"),
      component("Purse", "gold = 0n"),
      component("Purse", "copper = 0n", ["f.copper = f.gold * 100n; delete f.gold;"]),
    ],
    saved: { gold: 3 },
    right: { copper: { $bigint: "300" } },
  },

  // Object types
  Mover: {
    releases: [
      `type Motion = { kind: "slide"; len: number } | { kind: "stay" };
        ${component("Mover", `motions: Motion[] = []; box = { w: 1 }`)}`,
      `type Motion = { kind: "slide";\n/** @was len */\nlength: number; extra: number } | { kind: "stay" };
        ${component("Mover", `motions: Motion[] = []; box = { w: 1, h: 5 }`)}`,
      component("Mover", "lengths: number[] = []; area = 5", [
        `f.lengths = f.motions.map((m: any) => (m.kind === "slide" ? m.length + m.extra : 0));
        f.area = f.box.w * f.box.h; delete f.motions; delete f.box;`,
      ]),
    ],
    saved: { motions: [{ kind: "slide", len: 4 }, { kind: "stay" }], box: { w: 2 } },
    right: { lengths: [4, 0], area: 10 },
  },

  // Structs
  Knight: {
    releases: [
      struct("Stats", "str = 1") + component("Knight", "stats = new Stats()"),
      struct("Stats", `${was("str", "strength = 1")}; luck = 2`) +
        component("Knight", "stats = new Stats()"),
      struct("Stats", `${was("str", "strength = 1")}; luck = 2`) +
        component("Knight", "power = 2", [
          "f.power = (f.stats.strength ?? 1) * f.stats.luck; delete f.stats;",
        ]),
    ],
    saved: { stats: { $type: "Stats", str: 9 } },
    right: { power: 18 },
  },
  StructStepComesLater: {
    releases: [
      struct("Delay", "millis = 1000") + component("StructStepComesLater", "delay = new Delay()"),
      ...[struct("Delay", "millis = 1000"), struct("Delay", "seconds = 1", [SECONDS])].map(
        (delay) =>
          delay +
          component("StructStepComesLater", "delay = new Delay(); isSlow = true", [
            "f.isSlow = f.delay.millis > 600; f.delay.millis += 100;",
          ]),
      ),
    ],
    saved: { delay: { $type: "Delay", millis: 400 } },
    right: { delay: { $type: "Delay", seconds: 0.5 }, isSlow: false },
  },
  StepMakesStruct: {
    releases: [
      component("StepMakesStruct", "wait = 1000"),
      ...[
        [struct("Wait", "millis = 1000"), "Wait"],
        [struct("Wait", "seconds = 1", [SECONDS]), "Wait"],
        [struct("Pause", "seconds = 1", [SECONDS], `was: "Wait"`), "Pause"],
      ].map(
        ([source, name]) =>
          source +
          component("StepMakesStruct", `wait = new ${name}()`, [
            `f.wait = { $type: "Wait", millis: f.wait };`,
          ]),
      ),
    ],
    saved: { wait: 250 },
    right: { wait: { $type: "Pause", seconds: 0.25 } },
  },
  Rack: {
    releases: [
      struct("Nut", "size = 1") + struct("Bolt") + component("Rack", "parts: (Nut | Bolt)[] = []"),
      struct("Screw", "size = 1", [], `was: "Nut"`) + component("Rack", "parts: Screw[] = []"),
      struct("Screw", "size = 1", [], `was: "Nut"`) +
        component("Rack", "names: string[] = []", [
          "f.names = f.parts.map((part: any) => part.$type + part.size); delete f.parts;",
        ]),
    ],
    saved: { parts: [{ $type: "Bolt" }, { $type: "Nut", size: 2 }] },
    right: { names: ["Screw2"] },
  },

  // Bases
  Hatch: {
    releases: [
      component("abstract Opening") + component("Hatch extends Opening", "millis = 1000"),
      component("abstract Opening") + component("Hatch extends Opening", "seconds = 1", [SECONDS]),
      component("abstract Opening", "ticks = 60", ["f.ticks = f.seconds * 60; delete f.seconds;"]) +
        component("Hatch extends Opening", "", [SECONDS], `retired: "seconds"`),
    ],
    saved: { millis: 500 },
    right: { ticks: 30 },
  },
  MovesUpFirst: {
    releases: [
      component("abstract Timed") + component("MovesUpFirst extends Timed", "millis = 1000"),
      ...[
        [component("abstract Timed"), "seconds = 1"],
        [component("abstract Timed", "seconds = 1"), ""],
        [component("abstract Timed", "seconds = 2", ["f.seconds *= 2;"]), ""],
      ].map(([base, fields]) => base + component("MovesUpFirst extends Timed", fields, [SECONDS])),
    ],
    saved: { millis: 250 },
    right: { seconds: 0.5 },
  },
  Crate: {
    releases: [
      component("Crate", "grams = 1000"),
      component("abstract Body", "grams = 1000") + component("Crate extends Body"),
      component("abstract Body", "kilos = 1", ["f.kilos = f.grams / 1000; delete f.grams;"]) +
        component("Crate extends Body"),
    ],
    saved: { grams: 2500 },
    right: { kilos: 2.5 },
  },
  JoinsLate: {
    releases: [
      component("abstract Scaled", "size = 1") + component("JoinsLate", "size = 100"),
      component("abstract Scaled", "size = 100", ["f.size *= 100;"]) +
        component("JoinsLate", "size = 100"),
      component("abstract Scaled", "size = 100", ["f.size *= 100;"]) +
        component("JoinsLate extends Scaled"),
      component("abstract Scaled", "size = 101", ["f.size *= 100;", "f.size += 1;"]) +
        component("JoinsLate extends Scaled"),
    ],
    saved: { size: 300 },
    right: { size: 301 },
  },
  ComesBack: {
    releases: [
      component("abstract Sized", "size = 1") + component("ComesBack extends Sized"),
      component("abstract Sized", "size = 1") + component("ComesBack", "size = 1"),
      component("abstract Sized", "size = 1", ["f.size *= 100;"]) +
        component("ComesBack", "size = 1"),
      component("abstract Sized", "size = 1", ["f.size *= 100;"]) +
        component("ComesBack extends Sized"),
    ],
    saved: { size: 3 },
    right: { size: 3 },
  },
  OwnDefault: {
    releases: [
      component("abstract Slow", "n = 0") + component("OwnDefault extends Slow"),
      component("abstract Slow", "n = 0; millis = 1000") +
        component("OwnDefault extends Slow", "override millis = 3000"),
      component("abstract Slow", "n = 0; seconds = 1", [SECONDS]) +
        component("OwnDefault extends Slow"),
    ],
    saved: { n: 1 },
    right: { n: 1, seconds: 3 },
  },
};
