// `init` under the package managers, compilers and linters that the games do not use.
import { expect, test } from "vitest";
import { createConsumer, openPage, type Consumer } from "./harness.js";

const TYPESCRIPT = "typescript@5.9.3";
const TURRET = `import { component, persistent, Vec3 } from "reflectory";

@component
export class Turret {
  @persistent range = 12;
  @persistent armour = 1;
  @persistent muzzle = new Vec3();
}
`;
const COMMENTED = `/** @component */
export class Turret {
  /** @persistent */
  range = 12;
}
`;

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** A module that saves and loads a turret, with the import that `init` printed. */
function main(said: string, turret: string): string {
  return `import { fromJson, toJson } from "reflectory";
${/import \{ registry \}.*/.exec(said)[0]}
import { Turret } from "${turret}";

const text = toJson(registry, Object.assign(new Turret(), { range: 7 }));
console.log(fromJson(registry, text, { as: Turret }).range);
`;
}

function turretFile(range: number, armour: number): string {
  const row = { $id: "a", $type: "Turret", range, armour };
  return json({
    reflectory: 1,
    profile: "authoring",
    types: { Turret: { version: 1 } },
    root: { $ref: "a" },
    objects: [row],
  });
}

function commit(game: Consumer): void {
  game.run("git add --all && git commit --quiet --message Step");
}

function createRepository(files: Record<string, string>): Consumer {
  const game = createConsumer({
    ".gitignore": "node_modules\ndist\n.yarn\n.pnp.*\n",
    ...files,
  });
  game.run("git init --quiet --initial-branch main");
  game.run("git config user.name Test && git config user.email test@example.com");
  return game;
}

/** Two branches change neighbouring lines, which only the driver can merge. */
function expectMerge(game: Consumer): void {
  game.write({ "content/a.json": turretFile(1, 1) });
  commit(game);
  game.run("git switch --quiet --create other");
  game.write({ "content/a.json": turretFile(2, 1) });
  commit(game);
  game.run("git switch --quiet main");
  game.write({ "content/a.json": turretFile(1, 3) });
  commit(game);
  game.run("git merge --no-edit other");
  expect(JSON.parse(game.read("content/a.json")).objects).toMatchObject([{ range: 2, armour: 3 }]);
}

test("pnpm, esbuild, Biome 2 and ESLint 9", () => {
  const game = createRepository({
    "package.json": json({
      type: "module",
      scripts: {
        build: "tsc && esbuild src/main.ts --bundle --outdir=dist",
        lint: "biome ci --error-on-warnings && eslint --max-warnings 0",
      },
    }),
    "tsconfig.json": json({
      compilerOptions: { target: "esnext", module: "preserve", strict: true, noEmit: true },
      include: ["src"],
    }),
    "eslint.config.js": `import tseslint from "typescript-eslint";

export default tseslint.config({ ignores: ["dist"] }, tseslint.configs.strict);
`,
    "src/main.ts": "console.log(0);\n",
  });
  const linters = ["@biomejs/biome@2.6.12", "eslint@9.39.1", "typescript-eslint@8.79.0"];
  game.install([TYPESCRIPT, "esbuild@0.28.2", ...linters], "pnpm");
  game.run("pnpm biome init && pnpm biome check --write");
  const said = game.run("pnpm reflectory init");
  expect(said).toContain("`pnpm exec reflectory generate`");
  game.run("pnpm lint");

  game.write({ "src/turret.ts": TURRET, "src/main.ts": main(said, "./turret.js") });
  game.run("pnpm generate && pnpm reflectory lock && pnpm build");
  expect(game.run("node dist/main.js")).toBe("7\n");
  expectMerge(game);
  const output = game.snapshot("src/generated");
  game.run("pnpm biome check --write && pnpm lint && pnpm check");
  expect(game.snapshot("src/generated")).toEqual(output);
  expect(game.run("pnpm reflectory init")).toContain("Nothing was changed");
});

test("Yarn 1, tsc alone in CommonJS, Biome 1.9 and ESLint 8", () => {
  const game = createRepository({
    "package.json": json({ private: true }),
    "base.json": json({ compilerOptions: { rootDir: "src", outDir: "dist", strict: true } }),
    "tsconfig.json": json({
      extends: "./base.json",
      compilerOptions: { target: "es2020", module: "node16", composite: true },
      include: ["src"],
    }),
    "biome.jsonc": `{
  // Ours
  "vcs": { "enabled": true, "clientKind": "git", "useIgnoreFile": true },
  "javascript": { "formatter": { "quoteStyle": "single" } }
}`,
    ".eslintrc.json": json({ root: true, extends: ["plugin:@typescript-eslint/strict"] }),
    "src/main.ts": "console.log(0);\n",
  });
  const eslint = ["parser", "eslint-plugin"].map((name) => `@typescript-eslint/${name}@7.18.0`);
  game.install([TYPESCRIPT, "@biomejs/biome@1.9.4", "eslint@8.57.1", ...eslint], "yarn-classic");
  const lint = "yarn biome ci && yarn eslint --max-warnings 0 src";
  game.run("yarn biome check --write");
  const said = game.run("yarn reflectory init");
  expect(said).toContain("`yarn reflectory generate`");
  game.run(lint);

  game.write({ "src/turret.ts": TURRET, "src/main.ts": main(said, "./turret") });
  game.run("yarn generate && yarn reflectory lock");
  for (const module of ["node16", "nodenext", "commonjs"]) {
    game.run(`yarn tsc --module ${module}`);
    expect(game.run("node dist/main.js")).toBe("7\n");
  }
  expectMerge(game);
  const output = game.snapshot("src/generated");
  game.run(`yarn biome check --write && ${lint} && yarn reflectory check`);
  expect(game.snapshot("src/generated")).toEqual(output);
});

test("Yarn 4, and Prettier with CRLF in a fresh checkout", () => {
  const game = createRepository({
    "package.json": json({ type: "module" }),
    ".editorconfig": "[*]\nend_of_line = crlf\n",
    "src/turret.ts": TURRET,
  });
  game.install([TYPESCRIPT, "prettier@3.6.2"], "yarn");
  game.run("yarn prettier --write src");
  const remedy = /First run `(.*)` and `(.*)`/.exec(game.run("yarn reflectory init"));
  game.run(`${remedy[1]} && ${remedy[2]}`);
  game.run("yarn generate && yarn reflectory lock");
  expectMerge(game);
  game.remove("src/generated");
  game.run("git checkout -- src/generated");
  // Yarn writes these two itself, with LF.
  game.run("yarn prettier --check . '!package.json' '!.yarnrc.yml' && yarn check");
});

test("a page without a bundler loads the inspector by the import map, under pnpm", async () => {
  const script = `<script type="module" src="js/main.js"></script>`;
  const game = createRepository({
    "package.json": json({ private: true }),
    "index.html": `<!doctype html>\n${script}\n`,
    "js/main.js": "",
    "js/turret.js": COMMENTED,
  });
  game.install([], "pnpm");
  const said = game.run("pnpm reflectory init");
  game.edit("index.html", script, /<script[^]*<\/script>/.exec(said)[0] + script);
  game.write({
    "js/main.js": `${main(said, "./turret.js").replace("console.log", "document.title = String")}
      import "reflectory/editor";
      import "./generated/editor/index.js";`,
  });
  game.run("pnpm generate");
  const page = await openPage(await game.serve());
  await expect.poll(() => page.title()).toBe("7");
  expect(game.run("pnpm reflectory init")).toBe("All is set up. Nothing was changed.\n");
});
