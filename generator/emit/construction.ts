import type { ClassModel } from "../model/model.js";
import { constants, type Properties } from "./syntax.js";

/** The settings that say how an object of a class is made. `name` is the class's local name. */
export function constructionCode(model: ClassModel, name: string): Properties {
  const { construct, builtByGame, createArguments = 0, needsContext } = model;
  const parameters = ["context", "saved"].slice(0, createArguments).join(", ");
  const [byNew, byFactory] = [`new ${name}()`, `${name}.create(${parameters})`];
  const either = parameters ? `context === undefined ? ${byNew} : ${byFactory}` : byNew;
  const create = `(${parameters}) => ${construct === "create" ? byFactory : either}`;
  return {
    ...(builtByGame ? { construct: "false" } : { create }),
    ...constants({ needsContext }),
  };
}
