import { Color, definition, persistent, struct, type Asset, type Int } from "reflectory";
import { Settings } from "../settings.js";
import { Scripted } from "./scripted.js";

@definition
export class Item {
  @persistent name = "";
  @persistent image: Asset<"texture"> = "";
  /** How many of it the player can carry. */
  @persistent({ min: 1 }) maximum: Int = 1;
}

export interface Viseme {
  /** In milliseconds from the start of the line. */
  time: number;
  mouth: "closed" | "A" | "E" | "O";
}

export interface Translation {
  text: string;
  voiceOver?: Asset<"sound">;
  visemes?: Viseme[];
}

@struct
export class Language {
  /** What the cvar ui_language calls it. */
  @persistent code = "";
  @persistent name = "";
  /** By the text as it was written. What is missing here is shown as written. */
  @persistent translations = new Map<string, Translation>();
}

@struct
export class Video {
  /** An animated SVG. */
  @persistent film: Asset<"video"> = "";
  @persistent({ widget: "multiline" }) caption = "";
}

/** The look of the HUD. */
@struct
export class Skin {
  @persistent panel = new Color(0.12, 0.1, 0.2, 0.88);
  @persistent text = new Color(0.97, 0.93, 0.83);
  @persistent accent = new Color(1, 0.77, 0.24);
  /** A CSS font family. */
  @persistent font = "Georgia, serif";
}

@definition({ label: "Game" })
export class GameDefinition extends Scripted {
  /** The first is the money, whose counter is always on screen. */
  @persistent({ inline: true }) items: Item[] = [];
  @persistent languages: Language[] = [];
  @persistent videos = new Map<string, Video>();
  /** By what the cvar ui_skin calls them. */
  @persistent skins = new Map<string, Skin>();

  get skin(): Skin {
    return this.skins.get(Settings.skin) ?? [...this.skins.values()][0] ?? new Skin();
  }

  translate(text: string): Translation {
    const language = this.languages.find(({ code }) => code === Settings.language);
    return language?.translations.get(text) ?? { text };
  }
}
