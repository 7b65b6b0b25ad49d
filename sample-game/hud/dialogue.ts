import type { Overlay } from "reflectory/three";
import { entityOf, type World } from "reflectory/world";
import type { GameDefinition, Translation, Viseme } from "../definitions/game.js";
import { speak } from "../rules/audio.js";
import { Conversation } from "../rules/conversation.js";
import { topicsOf } from "../rules/player.js";
import { box, Panel } from "./dom.js";

/** For a line without visemes, the mouth goes through these for as long as reading it takes. */
const CHATTER: Viseme["mouth"][] = ["A", "E", "closed", "O", "E"];
const SYLLABLE = 120;
const LETTER = 30;

/** Shows the player's conversation, plays its voice-over and moves the portrait's mouth. */
export class DialogueBox {
  readonly panel = new Panel("dialogue");
  readonly #mouth = box("div", "mouth");
  #line: string | undefined;
  #since = 0;
  #hush: (() => void) | undefined;

  constructor(private readonly overlay: Overlay) {}

  update(world: World, game: GameDefinition): void {
    const { partner, lines = [], choice = 0 } = world.player?.get(Conversation) ?? {};
    const line = partner && lines[0] !== undefined ? game.translate(lines[0]) : undefined;
    if (line?.text !== this.#line) {
      this.#hush?.();
      this.#hush = line?.voiceOver ? speak(line.voiceOver, entityOf(partner!)!) : undefined;
      this.#line = line?.text;
      this.#since = world.time;
    }
    this.#mouth.dataset.shape = line ? mouthAt(line, world.time - this.#since) : "closed";

    const text = (written: string): string => game.translate(written).text;
    const state = partner && {
      name: text(partner.definition.name),
      portrait: partner.definition.portrait,
      said: line?.text,
      options: [...topicsOf(world, partner).map(({ prompt }) => prompt), "Goodbye."].map(text),
      choice,
    };
    this.panel.show(state, ({ name, portrait, said, options }) => {
      const items = options.map((option) => box("li", "", option));
      items[choice]?.setAttribute("aria-current", "true");
      const words =
        said === undefined ? [box("ul", "", ...items)] : [box("p", "", said), box("kbd", "", "E")];
      const face = portrait
        ? [box("div", "portrait", this.overlay.image(portrait), this.#mouth)]
        : [];
      return [...face, box("div", "speech", box("h2", "", name), ...words)];
    });
  }
}

function mouthAt({ text, visemes }: Translation, time: number): Viseme["mouth"] {
  if (visemes) return visemes.findLast((viseme) => viseme.time <= time)?.mouth ?? "closed";
  return time < text.length * LETTER
    ? CHATTER[Math.floor(time / SYLLABLE) % CHATTER.length]!
    : "closed";
}
