import { beforeAll, beforeEach, describe } from "vitest";
import { contentTests } from "./cases/content.js";
import { extensionTests } from "./cases/extensions.js";
import { frozenTests } from "./cases/frozen.js";
import { prefabTests } from "./cases/prefabs.js";
import { saveTests } from "./cases/saves.js";
import { treeTests } from "./cases/tree.js";
import { loadKit } from "./support.js";

// The cases share one generated game, which takes longer to make than all of them to run.
const kit = {};
beforeAll(async () => void Object.assign(kit, await loadKit()));
beforeEach(() => void kit.log.splice(0));

describe("entities", () => treeTests(kit));
describe("extensions", () => extensionTests(kit));
describe("prefabs", () => prefabTests(kit));
describe("content", () => contentTests(kit));
describe("save games", () => saveTests(kit));
describe("frozen files", () => frozenTests(kit));
