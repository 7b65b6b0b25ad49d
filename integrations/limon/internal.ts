export type { Value } from "./model.js";
