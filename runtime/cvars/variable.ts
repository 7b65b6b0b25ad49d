import { quote } from "../data/describe.js";
import { refuse } from "../error.js";
import type { FieldHints } from "../options.js";
import type { Fault } from "../problems/fault.js";
import { noteChange, subscribe, batch } from "./changes.js";
import type { Cvar } from "./cvar.js";
import type { CvarType, CvarValue } from "./declaration.js";
import { cvarFaults, Warning } from "./faults.js";
import type { CvarSet } from "./set.js";
import { convert, format, inferRule, Refusal, Written, type Rule } from "./values.js";

type Listener = (value: CvarValue, previous: CvarValue) => unknown;

export class Variable implements Cvar {
  current: CvarValue;
  isSet = false;
  /** Until code declares it, the value as it was given: "007" may yet prove to be a string. */
  spelling: string | undefined;
  /** Keeps the copy that a static field is read from. */
  copy: ((value: CvarValue) => void) | undefined;
  /** The sets that have it. A package's field is in that of its own registry and in the game's. */
  readonly holders = new Set<CvarSet>();
  readonly #listeners = new Set<Listener>();

  constructor(
    public name: string,
    public rule: Rule,
    public isDeclared: boolean,
  ) {
    this.current = rule.default;
  }

  get value(): CvarValue {
    return this.current;
  }

  set value(given: CvarValue) {
    const fault = this.write(given);
    if (fault) refuse("", fault);
  }

  get type(): CvarType {
    return this.rule.type;
  }

  get default(): CvarValue {
    return this.rule.default;
  }

  get help(): string | undefined {
    return this.rule.details.help;
  }

  get options(): string[] | undefined {
    return this.rule.choice && [...this.rule.choice.options.keys()];
  }

  get hints(): FieldHints {
    return this.rule.details;
  }

  asString(): string {
    return this.spelling ?? format(this.rule, this.current);
  }

  asInt(): number {
    return Math.trunc(this.asFloat()) || 0;
  }

  asFloat(): number {
    const { current, rule } = this;
    if (typeof current !== "string") return Number(current);
    if (rule.choice) return rule.choice.places.get(current)!;
    const number = convert(inferRule(0), current);
    return number instanceof Refusal ? 0 : (number as number);
  }

  /** A value for a message, in which an empty string and its spaces show. */
  show(value: CvarValue = this.current): string {
    return this.type === "string" ? quote(value as string) : format(this.rule, value);
  }

  reset(): void {
    this.store(this.default, false);
  }

  onChange(listener: Listener): () => void {
    return subscribe(this.#listeners, listener);
  }

  /** Returns why the value was refused, if it was. `from` has the write in its file already. */
  write(given: unknown, from?: CvarSet): Fault | undefined {
    const rule = this.isDeclared || this.isSet ? this.rule : inferRule(given);
    const value = convert(rule, given);
    if (!(value instanceof Refusal)) {
      this.rule = rule;
      const spelled = given instanceof Written && rule.type === "float" ? given.text.trim() : value;
      this.store(value, true, from, this.isDeclared ? undefined : String(spelled));
      return undefined;
    }
    const { cause, neutral } = value;
    if (neutral === undefined) return cvarFaults.refusedValue(this.name, cause, this.show());
    // Nobody chose this value, so it is saved only where the default would not bring it back.
    this.store(neutral, neutral !== this.default || !this.isDeclared, from);
    return cvarFaults.replacedValue(this.name, cause, neutral);
  }

  store(value: CvarValue, isSet: boolean, from?: CvarSet, spelling?: string): void {
    batch(() => {
      noteChange(this, this.current);
      [this.current, this.isSet, this.spelling] = [value, isSet, spelling];
      this.copy?.(value);
      for (const holder of this.holders) if (holder !== from) holder.record(this);
    });
  }

  /** Calls the listeners, if the value is now another than `previous`. */
  announce(previous: CvarValue): void {
    const { current } = this;
    if (current === previous) return;
    const { onChange } = this.rule.details;
    if (onChange) this.#call(onChange);
    for (const listener of Array.from(this.#listeners)) {
      this.#call(() => listener(current, previous));
    }
    for (const listener of [...this.holders].flatMap(({ listeners }) => [...listeners])) {
      this.#call(() => listener(this, previous));
    }
  }

  warn(fault: Fault): void {
    for (const holder of this.holders) holder.warn(new Warning(this.name, fault));
  }

  #call(listener: () => unknown): void {
    const report = (error: unknown): void => this.warn(cvarFaults.listenerThrew(error));
    try {
      const result = listener();
      if (result instanceof Promise) result.catch(report);
    } catch (error) {
      report(error);
    }
  }
}
