import type { Registry } from "../bindings/registry.js";
import { memo } from "../data/data.js";
import { refuse, segmentsOf, type Problem } from "../error.js";
import type { Fault } from "../problems/fault.js";
import { subscribe, batch } from "./changes.js";
import { execute } from "./commands.js";
import { Config } from "./config.js";
import type { Cvar, Cvars, DeclareOptions, Reply } from "./cvar.js";
import type { CvarValue } from "./declaration.js";
import { decode } from "./decode.js";
import { cvarFaults, Warning } from "./faults.js";
import { backField } from "./fields.js";
import { applyEntries, applyLines, VERSION, versionOf } from "./load.js";
import { fold, nameFault } from "./names.js";
import { declaredRule } from "./rules.js";
import { parse } from "./syntax.js";
import { inferRule, type Rule } from "./values.js";
import { Variable } from "./variable.js";

declare const console: { warn(text: string): void } | undefined;

/** Holds the variables and their file together. What `Cvars` lacks is for this package alone. */
export class CvarSet implements Cvars {
  readonly config = new Config();
  readonly listeners = new Set<(cvar: Cvar, previous: CvarValue) => unknown>();
  /** Each hears of every write that a load did not make. */
  readonly recorders = new Set<(variable: Variable) => void>();
  /** Those that code has declared, in that order. */
  readonly declared: Variable[] = [];
  /** By each name, present and former. */
  readonly #variables = new Map<string, Variable>();
  readonly #warned = new Set<(warning: Problem) => void>();
  #newerVersion: number | undefined;

  /** Unlike `get`, this finds a player's cvar that was reset, whose handles must stay live. */
  find(name: string): Variable | undefined {
    return this.#variables.get(fold(name));
  }

  get(name: string): Variable | undefined {
    const variable = this.find(name);
    return variable?.isDeclared || variable?.isSet ? variable : undefined;
  }

  list(): Variable[] {
    return [...this.#variables]
      .filter(([key, { name, isDeclared, isSet }]) => key === fold(name) && (isDeclared || isSet))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, variable]) => variable);
  }

  set(name: string, value: CvarValue): Problem[] {
    const fault = this.write(name, value);
    if (!fault) return [];
    const warning = new Warning("", fault);
    this.warn(warning);
    return [warning];
  }

  /** Returns why the value was refused, if it was. */
  write(name: string, given: unknown): Fault | undefined {
    const known = this.find(name);
    if (known) return known.write(given);
    return nameFault(name) ?? this.add(new Variable(name, inferRule(given), false)).write(given);
  }

  declare<Value extends CvarValue>(
    name: string,
    value: Value,
    options: DeclareOptions = {},
  ): Cvar<Value> {
    return this.#declare(name, declaredRule(name, value, options)) as Cvar as Cvar<Value>;
  }

  add(variable: Variable): Variable {
    for (const key of this.#freeKeys(variable.name, variable.rule))
      this.#variables.set(key, variable);
    if (variable.isDeclared) this.declared.push(variable);
    variable.holders.add(this);
    return variable;
  }

  exec(line: string): Reply[] {
    return execute(this, line);
  }

  load(file: string | Uint8Array | ArrayBuffer): Problem[] {
    const warnings: Warning[] = [];
    const lines = parse(decode(file, warnings));
    const newer = lines.find((line) => versionOf(line) > VERSION);
    if (newer) {
      this.#newerVersion = versionOf(newer);
      const fault = cvarFaults.newerCvarFile(this.#newerVersion, VERSION);
      return [new Warning({ line: newer.number }, fault)];
    }
    batch(() => {
      applyLines(this, lines, ({ number }, fault) => {
        warnings.push(new Warning({ line: number }, fault));
      });
    });
    const lineOf = (warning: Warning): number => (segmentsOf(warning)[0] as { line: number }).line;
    return warnings.sort((a, b) => lineOf(a) - lineOf(b));
  }

  save(): string {
    if (this.#newerVersion === undefined) return this.config.text();
    refuse("", cvarFaults.wouldReplaceNewerFile(this.#newerVersion));
  }

  onChange(listener: (cvar: Cvar, previous: CvarValue) => void): () => void {
    return subscribe(this.listeners, listener);
  }

  onWarning(listener: (warning: Problem) => void): () => void {
    return subscribe(this.#warned, listener);
  }

  /** Follows every write, also one that leaves the value as it was. */
  record(variable: Variable): void {
    this.config.record(variable);
    for (const recorder of this.recorders) recorder(variable);
  }

  warn(warning: Problem): void {
    if (this.#warned.size === 0 && typeof console === "object") console.warn(String(warning));
    for (const listener of Array.from(this.#warned)) listener(warning);
  }

  #declare(name: string, rule: Rule): Variable {
    const known = this.find(name);
    if (known?.isDeclared && fold(known.name) === fold(name)) {
      if (known.type === rule.type) return known;
      refuse("", cvarFaults.redeclaredCvar(known.name, known.type, rule.type));
    }
    const keys = this.#freeKeys(name, rule);
    // A cvar that a file or a player made becomes this one, so that its handles stay live.
    const variable =
      keys.map((key) => this.find(key)).find(Boolean) ?? new Variable(name, rule, true);
    for (const key of keys) this.#variables.delete(key);
    this.add(Object.assign(variable, { name, rule, isDeclared: true }));
    batch(() => {
      variable.store(rule.default, false, this);
      applyEntries(this, variable, ({ number }, fault) => {
        this.warn(new Warning(number > 0 ? { line: number } : "", fault));
      });
    });
    return variable;
  }

  /** The keys of a cvar's present and former names. It throws if a declared cvar has one of them. */
  #freeKeys(name: string, { details }: Rule): string[] {
    const keys = [name, ...(details.was ?? [])].map(fold);
    const taken = keys.find((key) => this.find(key)?.isDeclared);
    return taken ? refuse("", cvarFaults.sameCvarName(this.find(taken)!.name, name, taken)) : keys;
  }
}

const sets = new WeakMap<Registry, CvarSet>();

/**
 * Returns the cvars of a registry and of the packages that it uses. Every call returns the same
 * set. Call it before any code assigns a cvar: the first call takes the fields' values as the
 * defaults, and turns the fields into accessors.
 * @throws {ReflectError} if a default is not valid, or two packages declare one name.
 * @example
 * ```ts
 * const cvars = createCvars(registry);
 * cvars.exec("r_fov 100");
 * Video.fov; // gives 100
 * ```
 */
export function createCvars(registry: Registry): Cvars {
  return memo(sets, registry, () => {
    const set = new CvarSet();
    for (const variable of new Set(registry.cvars().map(backField))) set.record(set.add(variable));
    return set;
  });
}
