export * from "reflectory";
export { widgets } from "../generated/editor/index.ts";
export { registry } from "../generated/index.ts";
export { Binding, field, index, Map, registry as Flat } from "./names.ts";
