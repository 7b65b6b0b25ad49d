import type { Assets } from "../assets/assets.js";
import type { Materials } from "../shading/materials.js";

/** The resources that views use. Several presenters may share them. */
export interface Resources {
  assets: Assets;
  materials: Materials;
}

/** Shows one component, through objects that it adds under its entity's object. */
export interface View {
  /** Reads the component again. It is cheap when nothing has changed. */
  update(): void;
  dispose(): void;
}
