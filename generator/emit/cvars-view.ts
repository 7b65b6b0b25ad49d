import type { CvarModel } from "../model/model.js";
import type { Scope } from "./scope.js";
import { Shared, type ConstantView } from "./shared.js";
import { call, constants, literal, member, options, type Properties } from "./syntax.js";

interface CvarsView {
  choices: ConstantView[];
  cvars: string[];
}

function typeOf({ shape, key }: CvarModel, shared: Shared): string {
  if (shape.shape === "choice") return shared.choice(shape, key);
  const type = shape.shape === "scalar" ? shape.type : "string";
  return literal(type === "number" || type === "float32" ? "float" : type);
}

function detailsOf(cvar: CvarModel, owner: string): string | undefined {
  const details: Properties = constants({ ...cvar.options, was: cvar.was, help: cvar.doc });
  for (const [option, { key, hidden, use }] of Object.entries(cvar.callbacks)) {
    const target = member(owner, key, hidden);
    const value = use === "callWithValue" ? member(owner, cvar.key, cvar.hidden) : undefined;
    details[option] = `() => ${use === "read" ? target : call(target, value)}`;
  }
  return options(details);
}

export function cvarsView(models: CvarModel[], scope: Scope): CvarsView {
  scope.declare("cvars");
  scope.codegen("CvarField");
  const declare = scope.codegen("cvarField");
  const shared = new Shared(scope, {});
  const cvars = models.map((cvar) => {
    const owner = scope.importSource(cvar.export, cvar.owner);
    const [name, key] = [literal(cvar.name), literal(cvar.key)];
    return call(declare, name, owner, key, typeOf(cvar, shared), detailsOf(cvar, owner));
  });
  return { choices: shared.choices, cvars };
}
