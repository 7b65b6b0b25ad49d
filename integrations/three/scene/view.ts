import type { Assets } from "../assets/assets.js";
import type { Materials } from "../shading/materials.js";

/** What views draw on. Several presenters may share it. */
export interface Resources {
  assets: Assets;
  materials: Materials;
}

/** Shows one component, by what it keeps under its entity's object. */
export interface View {
  /** Reads the component again. It is cheap when nothing has changed. */
  update(): void;
  dispose(): void;
}
