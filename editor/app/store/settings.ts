import { GameSettings } from "../../../world/index.js";
import { localId, referenceTo } from "../../../world/internal.js";
import { freeName } from "./documents.js";
import type { Editor } from "./editor.js";

function settingsName({ library }: Editor): string | undefined {
  return library.named("reflectory:GameSettings")[0];
}

export function settingsOf(editor: Editor): GameSettings | undefined {
  return editor.rootsOf(settingsName(editor))[0] as GameSettings | undefined;
}

/** For the work of a change. It gives the name of the settings, which it creates if there are none. */
export function ensureSettings(editor: Editor): string {
  const name = settingsName(editor) ?? freeName(editor, "settings");
  if (!editor.documents.has(name)) editor.drafts.create(name, new GameSettings());
  return name;
}

/** For the work of a change: makes a document the game's first scene, or its pipeline. */
export function useForGame(editor: Editor, field: "firstScene" | "pipeline", name: string): void {
  const rootId = (document: string): string => localId(editor.documents.get(document)!.root)!;
  const settings = ensureSettings(editor);
  const value = field === "pipeline" ? referenceTo(rootId(name), name) : name;
  editor.drafts.set(settings, rootId(settings), field, value);
}
