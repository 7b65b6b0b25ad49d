import type { Problem } from "../../../runtime/index.js";
import type { Api } from "../../evolution/commands/support.js";

/** Saves objects in one release, and gives a function that loads them in another. */
type Form = (old: Api, objects: object[], some: string[]) => (today: Api) => unknown;

const fail = ({ path, message }: Problem) => {
  throw new Error(`${path}: ${message}`);
};
const STRICT = { onWarning: fail, onProblem: fail };

function entityWith(api: Api, components: object[]) {
  const entity = new api.Entity("it");
  for (const component of components) entity.add(component);
  return entity;
}

function gameOf(api: Api, files: object) {
  return api.createGame(api.openContent(api.registry, files, STRICT), STRICT);
}

/** What a form gives for a load that has said that a value may be wrong. */
export const WARNED = Symbol();

const fresh = (object: object): object => Reflect.construct(object.constructor, []);

/** A scene with new objects of these classes, and a save game in which they have become these. */
function play(old: Api, objects: object[]) {
  const drafts = old.editContent(old.registry);
  const entities = [entityWith(old, objects.map(fresh))];
  drafts.create("level", Object.assign(new old.Scene(), { entities }));
  const files = drafts.files();
  const game = gameOf(old, files);
  const { components } = game.load("level").find("it");
  objects.forEach((object, at) => Object.assign(components[at], object));
  return { files, bytes: game.save() };
}

/** Sets the cvars of one class, and gives a function that loads their file in another release. */
export function saveCvars(old: Api, name: string, values: object): (today: Api) => object {
  const cvarsOf = (api: Api) => {
    const cvars = api.createCvars(api.registry);
    for (const cvar of cvars.list()) cvar.reset();
    return cvars;
  };
  const saved = cvarsOf(old);
  Object.assign(old[name], values);
  const text = saved.save();
  return (today) => {
    cvarsOf(today).load(text).forEach(fail);
    return { ...today[name] };
  };
}

export const FORMS: Record<string, Form> = {
  JSON(old, objects) {
    const text = old.toJson(old.registry, objects);
    return (today) => today.fromJson(today.registry, text, STRICT);
  },
  binary(old, objects) {
    const bytes = old.toBinary(old.registry, objects);
    return (today) => today.fromBinary(today.registry, bytes, STRICT);
  },
  sparse(old, objects, some) {
    const text = JSON.stringify(JSON.parse(old.toJson(old.registry, objects)), (key, value) =>
      some.includes(key) ? undefined : value,
    );
    return (today) => today.fromJson(today.registry, text, STRICT);
  },
  overrides(old, objects, some) {
    const rows = JSON.parse(old.toJson(old.registry, objects)).objects;
    const parts = objects.map((object) => {
      const own = Object.entries(object).filter(([key]) => !some.includes(key));
      return Object.assign(fresh(object), Object.fromEntries(own));
    });
    const drafts = old.editContent(old.registry);
    drafts.create("prefab", new old.Prefab(entityWith(old, parts)));
    drafts.create("level", new old.Scene());
    const { components } = drafts.read("level", drafts.instantiate("level", "prefab"));
    for (const [at, { $ref }] of components.entries())
      for (const key of some.filter((each) => each in rows[at]))
        drafts.set("level", $ref, key, rows[at][key]);
    const files = drafts.files();
    return (today) => gameOf(today, files).load("level").find("it").components;
  },
  "save game"(old, objects) {
    const { files, bytes } = play(old, objects);
    return (today) => gameOf(today, files).restore(bytes).find("it").components;
  },
  "save game over a rewritten scene"(old, objects) {
    const { files, bytes } = play(old, objects);
    return (today) => {
      const drafts = today.editContent(today.registry, files);
      drafts.add("level", new today.Entity("new"));
      // The files no longer show that the scene had the default of a field that a step has since used up.
      let isExcused = false;
      const hear = (problem: Problem) => {
        if (problem.code === "unknownNewerField") isExcused = true;
        // The objects of retired classes have left the files.
        else if (problem.code !== "removedObject") fail(problem);
      };
      const content = today.openContent(today.registry, drafts.files(), STRICT);
      const game = today.createGame(content, { onWarning: hear, onProblem: hear });
      const { components } = game.restore(bytes).find("it");
      return isExcused ? WARNED : components;
    };
  },
};
