// The manual's value type for Phaser's groups, on a scene whose enemies have groups of their own.
import { build } from "esbuild";
import { expect, test } from "vitest";
import { installGame } from "./engine-game.js";
import { openPage, useConsumer } from "./harness.js";
import { blocksOf } from "./manual.js";

const BAT = `import Phaser from "phaser";
  import { component, persistent } from "reflectory";

  @component({ fields: ["x"] })
  export class Bat extends Phaser.GameObjects.Sprite {
    @persistent brood: Phaser.GameObjects.Group;

    static create(scene: Phaser.Scene): Bat {
      return scene.add.existing(new Bat(scene));
    }

    constructor(scene: Phaser.Scene) {
      super(scene, 0, 0, "__WHITE");
      this.brood = scene.add.group();
    }
  }

  @component({ construct: false })
  export class Cave extends Phaser.Scene {
    @persistent bats!: Phaser.Physics.Arcade.Group;
  }`;

const ENTRY = `import Phaser from "phaser";
  import * as reflectory from "reflectory";
  import { mountInspector } from "reflectory/editor";
  import { registry } from "./src/generated";
  import { widgets } from "./src/generated/editor";
  import { Bat, Cave } from "./src/groups/bat";

  window.play = async (format) => {
    const cave = await new Promise((resolve) => {
      const scene = Object.assign(new Cave(), { create: () => resolve(scene) });
      new Phaser.Game({ type: Phaser.CANVAS, physics: { default: "arcade" }, scene });
    });
    const bats = (cave.bats = cave.physics.add.group());
    const hatch = (group, x) => group.add(Bat.create(cave).setX(x)).getChildren().at(-1);
    const [first, second] = [hatch(bats, 10), hatch(bats, 20)];
    first.body.setBounce(0.5);
    hatch(first.brood, 11);
    hatch(second.brood, 21);
    const file = reflectory["to" + format](registry, cave);
    mountInspector(document.body, { registry, widgets, context: cave, targets: [cave] });

    const states = [];
    for (const change of [() => hatch(bats, 30), () => bats.remove(first).add(first).getChildren()[1].body.setBounce(0.5), () => [...second.brood.getChildren(), second].forEach((bat) => bat.destroy())]) {
      change();
      first.x++;
      reflectory["from" + format](registry, file, { into: cave, context: cave, onDrop: (bat) => bat.destroy() });
      await new Promise(requestAnimationFrame);
      states.push({
        places: bats.getChildren().map((bat) => [bat, ...bat.brood.getChildren()].map(({ x }) => x)),
        isKept: cave.bats === bats && bats.getChildren()[0] === first,
        bounce: first.body.bounce.x,
        bodies: cave.physics.world.bodies.size,
        sprites: cave.children.length,
      });
    }
    // A group hears of a member that is destroyed.
    bats.getChildren()[1].destroy();
    return [...states, bats.getLength()];
  };`;

const game = useConsumer((game) => {
  installGame(game, "phaser");
  game.write({
    "src/groups/bat.ts": BAT,
    "src/groups/group.ts": blocksOf("phaser.md").find(({ file }) => file === "src/group.ts").text,
    "groups/index.html": `<body><script src="main.js"></script></body>`,
  });
  game.run("npx reflectory generate");
});

test("the value type and the bindings compile, and `check` passes", () => {
  game.run("npx tsc --noEmit");
  game.run("npx reflectory lock");
  expect(game.shell("npx reflectory check").status).toBe(0);
});

test.each(["Json", "Binary"])("groups keep working after a load of %s", async (format) => {
  const outfile = game.path("groups/main.js");
  await build({
    stdin: { contents: ENTRY, resolveDir: game.root },
    outfile,
    bundle: true,
    target: "es2022",
  });
  const page = await openPage(await game.serve("groups"));
  const restored = {
    places: [
      [10, 11],
      [20, 21],
    ],
    isKept: true,
    bounce: 0.5,
    bodies: 2,
    sprites: 4,
  };
  expect(await page.evaluate(`play("${format}")`)).toEqual([restored, restored, restored, 1]);
});
