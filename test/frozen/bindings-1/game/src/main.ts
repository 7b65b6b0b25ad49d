export * from "@acme/kit";
export * from "reflectory";
export { widgets } from "../generated/editor/index.js";
export { registry } from "../generated/index.js";
export * from "./legacy.js";
export * from "./room.js";
