import type { Registry } from "../../../runtime/index.js";
import { createCvars, localStore } from "../../../runtime/cvars/index.js";
import { mountConsole, type GameConsole } from "../../inspector/index.js";
import type { App, PanelSpec } from "../app.js";
import type { Notice } from "../store/editor.js";

const MAX_LINES = 200;

/** A console for the game's cvars, which Play shares. Its log is kept while the panel is closed. */
export function consolePanel({ editor, log, info }: App): PanelSpec {
  const lines: Notice[] = [
    { text: "Type cvarlist to see the game's variables, or help for more.", level: "info" },
  ];
  let mounted: GameConsole | undefined;
  log.listen((line) => {
    if (lines.push(line) > MAX_LINES) lines.shift();
    mounted?.print(line.text, line.level);
  });
  return {
    id: "console",
    title: "Console",
    mount(element) {
      let registry: Registry | undefined;
      const destroy = (): void => {
        mounted?.destroy();
        mounted = undefined;
      };
      const update = (): void => {
        if (registry === editor.code.ownRegistry) return;
        registry = editor.code.ownRegistry;
        destroy();
        const cvars = createCvars(registry);
        const history = localStore(`reflectory-${info.key}-typed`);
        mounted = mountConsole(element, { cvars, history, inline: true, key: null, theme: "dark" });
        for (const { text, level } of lines) mounted.print(text, level);
      };
      element.classList.add("console");
      return { update, destroy };
    },
  };
}
