import type { Overlay } from "reflectory/three";
import type { World } from "reflectory/world";
import type { GameDefinition } from "../definitions/game.js";
import { adventureOf, type Adventure } from "../rules/adventure.js";
import { Conversation } from "../rules/conversation.js";
import { nearestInReach } from "../rules/interactive.js";
import { Inventory } from "../rules/inventory.js";
import { holds } from "../rules/scripts.js";
import { DialogueBox } from "./dialogue.js";
import { box, Panel } from "./dom.js";
import type { Hud } from "./hud.js";
import { applySkin, STYLE } from "./style.js";

// In milliseconds.
const NOTICE = 4000;
const BLACKOUT = 300;
const BEFORE_ENDING = 2200;

/** The HUD's elements. They only ever show the world's state, so a restored game looks as it did. */
export class Screen {
  readonly element = box("div", "hud");
  readonly #dialogue: DialogueBox;
  readonly #blackout = new Panel("blackout");
  readonly #items = new Panel("items");
  readonly #errand = new Panel("errand");
  readonly #keys = new Panel("keys");
  readonly #title = new Panel("title");
  readonly #prompt = new Panel("prompt");
  readonly #ending = new Panel("ending");
  readonly #notice = new Panel("notice");

  constructor(readonly overlay: Overlay) {
    this.#dialogue = new DialogueBox(overlay);
    this.#notice.element.role = "status";
    const back = [this.#blackout, this.#items, this.#errand, this.#keys, this.#title];
    const front = [this.#prompt, this.#dialogue.panel, this.#ending, this.#notice];
    const panels = [...back, ...front].map(({ element }) => element);
    this.element.attachShadow({ mode: "open" }).append(box("style", "", STYLE), ...panels);
    overlay.element.append(this.element);
  }

  update(world: World, hud: Hud): void {
    const adventure = adventureOf(world);
    const { game, errands, notice, lastCaught, victory } = adventure;
    const { player, time } = world;
    const text = (written: string): string => game.translate(written).text;
    applySkin(this.element, game.skin);

    this.#blackout.show(time < lastCaught + BLACKOUT, () => []);
    this.#showItems(game, player?.get(Inventory));
    this.#dialogue.update(world, game);

    const errand = errands.find(({ doneIf }) => !holds(world, doneIf));
    this.#errand.show(errand && !victory && text(errand.briefing), (briefing) => [
      box("h2", "", text("Next")),
      briefing,
    ]);

    const keys = [...hud.controls].map(([key, meaning]) => [key, text(meaning)] as const);
    const keyCaps = (): HTMLElement[] =>
      keys.map(([key, meaning]) => box("span", "", box("kbd", "", key), meaning));
    this.#keys.show(!hud.showsTitle && keys, keyCaps);
    this.#title.show(hud.showsTitle && keys, () => [
      box("h1", "", text(game.name)),
      box("p", "", text(hud.tagline)),
      box("div", "keys", ...keyCaps()),
    ]);

    const target =
      player && !victory && !player.get(Conversation)?.partner && nearestInReach(player);
    this.#prompt.show(target && text(target.prompt), (prompt) => [box("kbd", "", "E"), prompt]);
    this.#notice.show(notice && time < notice.time + NOTICE && text(notice.text), (line) => [line]);
    this.#showEnding(world, adventure, hud);
  }

  #showItems(game: GameDefinition, inventory: Inventory | undefined): void {
    const rows = game.items.flatMap((item, index) => {
      const count = inventory?.count(item) ?? 0;
      const name = game.translate(item.name).text;
      const label = index === 0 ? String(count) : count > 1 ? `${name} × ${count}` : name;
      return index === 0 || count > 0 ? [{ image: item.image, label }] : [];
    });
    this.#items.show(rows, () =>
      rows.map(({ image, label }) => box("div", "item", this.overlay.image(image), label)),
    );
  }

  #showEnding(world: World, { game, victory, timesCaught }: Adventure, hud: Hud): void {
    const text = (written: string): string => game.translate(written).text;
    const due = victory && world.time >= victory.time + BEFORE_ENDING;
    this.#ending.show(
      due && { ...victory, title: text(hud.victoryTitle) },
      ({ video, time, title }) => {
        const { film, caption = "" } = game.videos.get(video) ?? {};
        const seconds = Math.floor(time / 1000);
        const money = game.items[0] && world.player?.get(Inventory)?.count(game.items[0]);
        const score = Object.entries({
          Time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
          "Coins to spare": money ?? 0,
          "Times caught": timesCaught,
        }).map(([label, value]) => box("span", "", box("b", "", String(value)), text(label)));
        const picture = film ? [this.overlay.image(film)] : [];
        const words = [box("h1", "", title), box("p", "", text(caption))];
        return [box("div", "card", ...picture, ...words, box("div", "score", ...score))];
      },
    );
  }
}
