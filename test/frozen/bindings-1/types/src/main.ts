export * from "reflectory";
export { widgets } from "../generated/editor/index.js";
export { registry } from "../generated/index.js";
export * from "./containers.js";
export * from "./corners.js";
export * from "./options.js";
export * from "./scalars.js";
export * from "./values.js";
