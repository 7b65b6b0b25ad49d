import { defineKind } from "reflectory";

export { persistent as saved } from "reflectory";
export const quest = defineKind("quest");
