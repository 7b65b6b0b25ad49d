import { createRegistry, cvarField, enumeration, literals } from "../../runtime/codegen.js";
import { createCvars } from "../../runtime/cvars/index.js";

/** A fresh run of a game with cvars like those of `fixtures/game.ts`, without the generator. */
export function start(defaults = {}) {
  const game = Object.assign(class {}, {
    fullscreen: false,
    fov: 90,
    quality: 1,
    vsync: "on",
    maxFps: 60,
    nickname: "Player",
    volume: 0.8,
    ...defaults,
  });
  const quality = enumeration({ Low: 0, Medium: 1, High: 2 }, { Normal: "Medium" });
  const fov = { min: 60, max: 120, unit: "°", was: ["fov"], help: "How wide the view is." };
  const registry = createRegistry({
    contract: 1,
    bindings: () => [],
    cvars: () => [
      cvarField("r_fullscreen", game, "fullscreen", "boolean"),
      cvarField("r_fov", game, "fov", "float", fov),
      cvarField("r_quality", game, "quality", quality),
      cvarField("r_vsync", game, "vsync", literals("off", "on", "half rate")),
      cvarField("com_maxFps", game, "maxFps", "int", { min: 0 }),
      cvarField("cl_name", game, "nickname", "string"),
      cvarField("s_volume", game, "volume", "float", { min: 0, max: 1 }),
    ],
  });
  const cvars = createCvars(registry);
  const warnings: string[] = [];
  cvars.onWarning((warning) => warnings.push(String(warning)));
  return {
    game,
    registry,
    cvars,
    warnings,
    load: (file) => cvars.load(file).map(String),
    exec: (line) =>
      cvars.exec(line).map(({ level, text }) => (level === "error" ? `! ${text}` : text)),
    values: () =>
      Object.fromEntries(cvars.list().map(({ name, value }) => [name.toLowerCase(), value])),
  };
}
