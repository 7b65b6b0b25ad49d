import { ts } from "@ts-morph/common";
import MagicString from "magic-string";
import type { Module } from "./module.js";

/** The global through which a rewritten module reaches its `Guards`. */
export const GUARDS = "$reflectory";

/** A part of a module that may fail alone. */
export interface Part {
  module: Module;
  node: ts.Node;
}

/** The changes to one module's text. None adds or removes a line, so errors keep their lines. */
export class Edits {
  readonly text: MagicString;
  readonly #wraps: [start: number, end: number, before: string, after: string][] = [];

  /** `parts` is shared by all modules. Rewritten code names a part by its place there. */
  constructor(
    readonly module: Module,
    private readonly parts: Part[],
  ) {
    this.text = new MagicString(module.syntax.text);
  }

  idOf(node: ts.Node): number {
    return this.parts.push({ module: this.module, node }) - 1;
  }

  /** Of two wraps of the same text, the earlier is the outer. */
  wrap(node: ts.Node, before: string, after: string): void {
    this.#wraps.push([node.getStart(), node.end, before, after]);
  }

  blank(start: number, end: number): void {
    const spaces = this.text.original.slice(start, end).replace(/./g, " ");
    if (spaces) this.text.update(start, end, spaces);
  }

  toString(): string {
    const innerFirst = this.#wraps.toReversed().toSorted((a, b) => a[1] - a[0] - (b[1] - b[0]));
    for (const [start, end, before, after] of innerFirst)
      this.text.prependRight(start, before).appendLeft(end, after);
    return this.text.toString();
  }
}
