import type { Diagnostic } from "./diagnostic.js";

/** Every fault of a project's sources, as its code and a summary. A code is never reused. */
export const SOURCE_FAULTS = {
  missingTsconfig: ["RF101", "The tsconfig cannot be read"],
  brokenTsconfig: ["RF102", "The tsconfig is not valid, or takes in a file that cannot be read"],
  noInputFiles: ["RF103", "The tsconfig selects no source file"],
  severalProjects: ["RF104", "The tsconfig refers to several projects with marked classes"],
  syntaxError: ["RF105", "A source file has a syntax error"],
  nothingMarked: ["RF106", "The project has no marked class"],
  unreadableModel: ["RF107", "A package's model is missing or damaged"],
  newerModel: ["RF108", "A package's model has a newer format"],
  unshippedClass: ["RF109", "A package's class cannot be found in a model"],
  unshippedBase: ["RF110", "A base class comes from a package that may lack its model (warning)"],
  importCycle: ["RF111", "An import cycle cannot be loaded through the registry (warning)"],

  unresolvedMarker: ["RF201", "A decorator or tag that may be a marker does not resolve"],
  hiddenMarker: ["RF202", "A marker is applied in a way that cannot be read"],
  misplacedMarker: ["RF203", "A marker is on something that it cannot mark"],
  repeatedMarker: ["RF204", "A class or member has two markers"],
  unknownOption: ["RF205", "An option is unknown"],
  repeatedOption: ["RF206", "An option is given twice"],
  variableOption: ["RF207", "An option is not a constant"],
  mistypedOption: ["RF208", "An option has the wrong type"],
  idleMarker: ["RF209", "A marker is in a comment that is no doc comment (warning)"],

  notExported: ["RF301", "A marked class is not exported"],
  nestedClass: ["RF302", "A marked class is not declared at the top of its module"],
  unmarkedOwner: ["RF303", "A class has marked members but no marker"],
  notConstructible: ["RF304", "A class cannot be built for loading"],
  mixedIdentity: ["RF305", "A struct extends a class with a kind, or the reverse"],
  unknownBase: ["RF306", "A base class or mixin cannot be followed"],
  invalidId: ["RF307", "An id breaks the grammar of ids"],
  duplicateId: ["RF308", "Two types have one id"],
  misfitHook: ["RF309", "`afterLoad` needs more than a context"],
  unusedFactory: ["RF310", "A `static create` is passed over for `new` (warning)"],
  unbuiltField: ["RF311", "A field owns what only the game may build (warning)"],
  unsavedItems: ["RF312", "A marked class has contents that cannot be saved"],
  invalidPortName: ["RF313", "A port has a name that a shader cannot use"],
  misfitPorts: ["RF314", "A stage's outputs cannot be drawn together"],

  privateName: ["RF401", "A `#private` member is marked"],
  staticMember: ["RF402", "A static member is marked"],
  loneAccessor: ["RF403", "A getter has no setter, or a setter no getter"],
  invalidKey: ["RF404", "A name is computed, a symbol, or `__proto__`"],
  buttonArguments: ["RF405", "A button's method needs arguments"],
  unknownCallback: ["RF406", "An option names a member that does not exist"],
  misfitCallback: ["RF407", "An option names a member that cannot do the job"],
  limitWithoutNumbers: ["RF408", "A field without numbers has a limit or a step"],
  contraryLimits: ["RF409", "A field's limits contradict each other"],
  invalidStep: ["RF410", "A step is not above zero"],
  inlineWithoutReference: ["RF411", "An `inline` field holds no reference"],
  unsavableStart: ["RF412", "A field starts with a value that its type cannot save"],
  emptyAssignment: ["RF413", "A field is emptied, but its type has no empty value (warning)"],
  misplacedCvar: ["RF414", "A cvar is not a static field"],
  invalidCvarName: ["RF415", "A cvar's name is missing, or breaks the grammar of names"],
  duplicateCvar: ["RF416", "Two cvars have one name"],
  invalidCvarDefault: ["RF417", "A cvar has no default, or one that it would refuse"],
  unknownField: ["RF418", "`fields` names something that is no property of the class"],
  misfitFlags: ["RF419", "`flags` names no enum of bits, or the field has no number for it"],

  vagueType: ["RF501", "A type says too little about its values"],
  unresolvedType: ["RF502", "A type does not resolve"],
  unsavableType: ["RF503", "A type's values are not data"],
  unmarkedClass: ["RF504", "A type is a class with no marker and no value type"],
  unboundParameter: ["RF505", "A type depends on a type parameter"],
  ambiguousUnion: ["RF507", "A union's members cannot be told apart"],
  ambiguousChoice: ["RF508", "A choice's members cannot be told apart"],
  computedMember: ["RF509", "An enum member has no constant value"],
  endlessType: ["RF511", "A generic type expands without end"],
  unsupportedCvar: ["RF512", "A cvar's type is not a string, a number, a boolean or a choice"],

  variableId: ["RF601", "The id of a kind, value type or hand-written type is not a literal"],
  misplacedDefinition: ["RF602", "A definition is not an exported top-level constant"],
  duplicateDefinition: ["RF603", "A class is registered twice"],
  invalidTarget: ["RF604", "A definition is not given a class"],
  strayHandWritten: ["RF605", "A hand-written type is outside the configured module"],
  missingHandWritten: ["RF606", "The module of hand-written types does not exist"],

  formerNameInUse: ["RF701", "A former name is in use, or is claimed twice"],
  retiredNameInUse: ["RF702", "A retired name is used again"],
  invalidVersion: ["RF703", "A version is not a positive whole number"],
  missingMigration: ["RF704", "A version has no migration step"],
  surplusMigration: ["RF705", "A migration step belongs to no version"],
  unreadableMigrations: ["RF706", "`static migrations` cannot be read"],
  misplacedWas: ["RF707", "A `@was` tag has no effect, or no clear owner"],
} as const;

export type Fault = keyof typeof SOURCE_FAULTS;

const WARNINGS = new Set<Fault>([
  "unshippedBase",
  "importCycle",
  "idleMarker",
  "emptyAssignment",
  "unusedFactory",
  "unbuiltField",
]);

/** What is printed under the marked code, unless the report has something more exact. */
const LABELS: Partial<Record<Fault, string>> = {
  unshippedClass: "needs that package's bindings",
  unshippedBase: "its markers, if any, are erased",
  importCycle: "not yet defined",
  unresolvedMarker: "does not resolve",
  hiddenMarker: "cannot be read from the source",
  misplacedMarker: "cannot go here",
  unknownOption: "unknown option",
  repeatedOption: "given again here",
  mistypedOption: "wrong type or value",
  idleMarker: "has no effect",
  notExported: "not exported",
  nestedClass: "not at the top level",
  unmarkedOwner: "no class marker",
  notConstructible: "cannot be built",
  mixedIdentity: "differs from its base",
  unknownBase: "cannot be followed",
  invalidId: "invalid id",
  misfitHook: "called with the context alone",
  unusedFactory: "not used for loading",
  unbuiltField: "cannot be built",
  invalidPortName: "invalid name",
  unknownField: "cannot be a field",
  privateName: "private to the class's own code",
  staticMember: "static",
  loneAccessor: "half of a pair",
  invalidKey: "cannot be a saved name",
  buttonArguments: "called with no arguments",
  unknownCallback: "no such member",
  misfitCallback: "does not fit",
  contraryLimits: "too high",
  invalidStep: "must be above zero",
  unsavableStart: "refused on save",
  emptyAssignment: "refused on save",
  misplacedCvar: "not a static field",
  invalidCvarName: "invalid name",
  duplicateCvar: "name is taken",
  invalidCvarDefault: "needs a valid default",
  vagueType: "needs a precise type",
  unresolvedType: "does not resolve",
  unsavableType: "cannot be saved",
  unmarkedClass: "no marker and no value type",
  unboundParameter: "not bound",
  ambiguousUnion: "has members that look alike",
  ambiguousChoice: "ambiguous when saved",
  computedMember: "has a computed member",
  endlessType: "has no end",
  unsupportedCvar: "does not fit on a line of a config file",
  variableId: "must be a literal",
  misplacedDefinition: "cannot be imported",
  duplicateDefinition: "conflicts",
  invalidTarget: "expected a class",
  strayHandWritten: "never registered",
  invalidVersion: "invalid version",
  missingMigration: "a step is missing",
  surplusMigration: "never runs",
  unreadableMigrations: "cannot be read",
  misplacedWas: "ignored here",
};

export type Details = Pick<Diagnostic, "message" | "remedy"> & {
  [Key in "site" | "label" | "related" | "missingPackage"]?: Diagnostic[Key] | undefined;
};

export function diagnose(fault: Fault, details: Details): Diagnostic {
  const { message, remedy, site, label = site && LABELS[fault], related, missingPackage } = details;
  return {
    code: SOURCE_FAULTS[fault][0],
    severity: WARNINGS.has(fault) ? "warning" : "error",
    message,
    remedy,
    ...(site && { site }),
    ...(label && { label }),
    ...(related?.length && { related }),
    ...(missingPackage && { missingPackage }),
  };
}

/** Drops duplicate diagnostics, so that a fault in a base is not repeated for every subclass. */
export function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(({ code, site, message }) => {
    const key = JSON.stringify([code, site, message]);
    return !seen.has(key) && seen.add(key);
  });
}
