// Classes with side effects, which the editor may not build, and following references.
import { expect, test } from "vitest";
import { pressOnLayout } from "../support/keyboard.js";
import { step } from "../support/step.js";
import { eventually, fixture, gameProject, sceneText, useEditor } from "./support.js";

const BAT = { $type: "Bat", height: 7, nickname: { $undefined: true }, roost: { $ref: "Gate0" } };
const BOSS = { $type: "Boss", wing: { $type: "Wing", span: 4 } };
const HERO = {
  $type: "Hero",
  hp: 180,
  maxHp: 200,
  shield: { $type: "Shield", charge: 9, recharge: 1 },
};
const SCORE = { $type: "Score", tally: { $type: "Tally", "[items]": [["wins", 2]], limit: 3 } };
const project = gameProject({
  "engine.ts": fixture("engine.ts"),
  "content/cave.json": sceneText("cave", {
    Gate: [{ $type: "Door" }],
    Nest: [BAT],
    Lair: [BOSS],
    Camp: [HERO, SCORE],
  }),
});
const session = useEditor(project);

const saved = (type) =>
  JSON.parse(project.read("content/cave.json"))
    .objects.filter(({ $type }) => $type === type)
    .map((row) => ({ ...row, $id: undefined }));

test("classes with side effects are edited and saved, and built only by Play", async () => {
  const { ui } = session;
  const spawned = () => ui.page.evaluate("document.body.dataset.spawned");

  await step("a file keeps what it said, and gains only what was entered", async () => {
    await ui.entity("Lair").click();
    await ui.type(ui.field("Boss", "Span"), "5");
    await ui.entity("Nest").click();
    await ui.type(ui.field("Bat", "Speed"), "2");
    await ui.page.keyboard.press("Control+z");
    await eventually(() => ui.field("Bat", "Speed").inputValue()).toBe("12");
    await ui.type(ui.field("Bat", "Loudness"), "3");
    await ui.section("Bat").getByText("Not set").first().waitFor();
    await ui.save();
    expect(saved("Bat")).toEqual([{ ...BAT, loudness: 3 }]);
    expect(saved("Boss")).toEqual([{ ...BOSS, wing: { $type: "Wing", span: 5 } }]);
  });

  await step(
    "what a setter changes is never written, and a collection's items are edited",
    async () => {
      await ui.entity("Camp").click();
      await eventually(() => ui.field("Hero", "Hp").inputValue()).toBe("180");
      await ui.type(ui.field("Hero", "Max hp"), "50");
      await ui.type(ui.field("Hero", "Recharge"), "2");
      await ui.type(ui.field("Score", "Items 0"), "4");
      await ui.save();
      expect(saved("Hero")).toEqual([
        { ...HERO, maxHp: 50, shield: { ...HERO.shield, recharge: 2 } },
      ]);
      expect(saved("Score")).toEqual([
        { ...SCORE, tally: { ...SCORE.tally, "[items]": [["wins", 4]] } },
      ]);
      await ui.entity("Nest").click();
    },
  );

  await step("undo and save have their keys on a Cyrillic layout too", async () => {
    await ui.type(ui.field("Bat", "Loudness"), "4");
    await ui.type(ui.field("Bat", "Loudness"), "5");
    await ui.entity("Nest").click();
    await pressOnLayout(ui.page, "я", "KeyZ", { isCtrl: true });
    await pressOnLayout(ui.page, "ы", "KeyS", { isCtrl: true });
    await eventually(() => saved("Bat")[0].loudness).toBe(4);
    await ui.type(ui.field("Bat", "Loudness"), "3");
    await ui.save();
  });

  await step("a reference selects its entity, and Back returns to the field", async () => {
    const back = ui.button("Back to Nest");
    await ui.button("Go to Roost").press("Enter");
    await ui.type(ui.field("Door", "Height"), "6");
    expect(await ui.entity("Gate").getAttribute("aria-selected")).toBe("true");
    await back.press("Alt+ArrowLeft");
    await ui.button("Go to Roost").and(ui.page.locator(":focus")).click();
    await back.waitFor();
    await ui.entity("Lair").click();
    await back.waitFor({ state: "detached" });
  });

  await step("a class is added without values, unless only the game may build it", async () => {
    await ui.button("Add component").click();
    const offered = await ui.page.locator(".picker [role=option] span").allInnerTexts();
    expect([offered.includes("Bat"), offered.includes("Boss")]).toEqual([true, false]);
    await ui.pick("Bat");
    await ui.field("Bat", "Has Perch").check();
    await ui.save();
    expect(saved("Bat")).toContainEqual({ $type: "Bat", perch: [0, 0, 0] });
  });

  await step("Play builds the real classes", async () => {
    await ui.contextMenu(ui.entity("Lair"), "Delete");
    expect(await spawned()).toBeUndefined();
    await ui.button("Play").click();
    await eventually(spawned).toBe("bat");
  });
  expect(session.errors).toEqual([]);
});
