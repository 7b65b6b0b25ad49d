import type { Site } from "../diagnostics/diagnostic.js";
import type { Model, ValueTypeModel } from "../model/model.js";

/** A name, and where it is written. */
export interface Named {
  name: string;
  site: Site;
}

/** Something that is saved under a name: a field, a property, an enum member or a type. */
export interface Renamable extends Named {
  was: Named[];
}

/** Names that share one space in saved data. */
export interface NameScope {
  /** What they are names of, such as `field`. */
  noun: string;
  names: Renamable[];
  retired: Named[];
}

export interface TypeSites extends Renamable {
  /** Where a class's `version` is written. */
  version?: Site;
  /** The keys of `static migrations`. Absent if they, or the version, could not be read. */
  steps?: Named[];
}

export interface FieldSites {
  /** The site of each option written in this project. A package has checked its own options. */
  options: Partial<Record<string, Site>>;
  /** False if the type was refused or is still open, so that the field's shape means nothing. */
  typed: boolean;
}

/** Where the parts of a model are written. The model itself holds no positions. */
export interface Sites {
  /** By the entry of `classes`, `valueTypes` or `handWritten`. A type with a bad id has none. */
  types: Map<object, TypeSites>;
  /** By the model of a field or a cvar. */
  fields: Map<object, FieldSites>;
  scopes: NameScope[];
}

/** All that the rules look at. */
export interface Scanned {
  model: Pick<Model, "classes" | "valueTypes" | "unmarkedBases" | "cvars">;
  sites: Sites;
  /** The value types of packages, which fields name by id. */
  packageValueTypes: ValueTypeModel[];
}
