import { GameSettings } from "../../../world/index.js";
import { chosenScene, localId, referenceTo, SCENE } from "../../../world/internal.js";
import { freeName } from "./documents.js";
import type { Editor } from "./editor.js";

function settingsName({ library }: Editor): string | undefined {
  return library.named("reflectory:GameSettings")[0];
}

export function settingsOf(editor: Editor): GameSettings | undefined {
  return editor.rootsOf(settingsName(editor))[0] as GameSettings | undefined;
}

/** The scene that the settings name, or else the one that a build chooses among several. */
export function firstSceneOf(editor: Editor): string | undefined {
  const settings = settingsOf(editor);
  return settings?.firstScene || chosenScene(editor.library.named(SCENE), settings);
}

/** Returns the settings document's name, creating it if need be. Call it inside `change`. */
export function ensureSettings(editor: Editor): string {
  const name = settingsName(editor) ?? freeName(editor, "settings");
  if (!editor.documents.has(name)) editor.drafts.create(name, new GameSettings());
  return name;
}

/** Makes a document the game's first scene, or its pipeline. Call it inside `change`. */
export function useForGame(editor: Editor, field: "firstScene" | "pipeline", name: string): void {
  const rootId = (document: string): string => localId(editor.documents.get(document)!.root)!;
  const settings = ensureSettings(editor);
  const value = field === "pipeline" ? referenceTo(rootId(name), name) : name;
  editor.drafts.set(settings, rootId(settings), field, value);
}
