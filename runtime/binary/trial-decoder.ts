// Reads a binary file whose classes have side effects: first on trial with stand-ins, and then in earnest.
// A file whose classes only have setters needs no trial, and is read by it for their drafts.
// `sideEffectSupport` brings it. It is handed its base, so that a game that uses JSON alone has no `Decoder`.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import { abortFastPath, refuse } from "../error.js";
import type { Builder } from "../load/builder.js";
import { ROOT } from "../load/survey.js";
import { coreFaults } from "../problems/core-faults.js";
import { Fault } from "../problems/fault.js";
import type { Path } from "../problems/path.js";
import { createTrialValues } from "../setters/classes.js";
import type { Decoder } from "./decoder.js";

let known: typeof Decoder | undefined;

export function decoderFor(this: Builder, base: typeof Decoder): typeof Decoder | undefined {
  return this.isTrial || this.setters ? (known ??= extend(base)) : undefined;
}

function extend(base: typeof Decoder): typeof Decoder {
  return class TrialDecoder extends base {
    readonly #start = this.at;
    /** How many structs and references have been read. */
    #met = 0;
    /** The place of the member that is being built or filled. */
    #member = -1;
    /** In a trial, the live object of each member that has one. */
    readonly #matches: (object | undefined)[] = [];
    /** After a trial, the class and the object of each member. */
    #classes: ClassBinding[] = this.bindings;
    #objects: object[] | undefined;

    override document(): void {
      const { live } = this.builder;
      // Here no assignment would throw in time.
      if (live) live.checksFrozen = true;
      super.document();
    }

    override finish(): unknown {
      const { builder } = this;
      if (!builder.isTrial) return super.finish();
      builder.endTrial!();
      // Constructors may change the live graph, so the trial's pairs stand.
      builder.matches = builder.live && this.#matches;
      this.at = this.#start;
      const decoder = new TrialDecoder(this, builder, this.header, this.options);
      builder.guard(() => decoder.#documentOrRefuse(this.bindings));
      return decoder.finish();
    }

    override reference(...types: string[]): unknown {
      this.#met++;
      return super.reference(...types);
    }

    override value(id: string): unknown {
      const binding = this.builder.registry.value(id);
      const met = this.#met;
      const stored = binding.fromData(this);
      this.builder.setters?.finishStored(stored);
      // A trial has only stand-ins to make the value of.
      return this.#met === met || !this.builder.isTrial ? binding.type().fromData(stored) : stored;
    }

    protected override make(binding: ClassBinding): object {
      const { builder } = this;
      if (builder.isTrial) {
        // `saved` is plain data, which only the other path has.
        if (!binding.create || builder.obstacleTo!(binding) || binding.takesSaved) abortFastPath();
        builder.willReachOut ||= binding.sideEffects;
        return Object.create(binding.class().prototype) as object;
      }
      return (!isStruct(binding) && this.#objects?.[this.members.length]) || this.#build(binding);
    }

    #build(binding: ClassBinding): object {
      const made = this.builder.make(binding);
      if (made instanceof Fault) throw made;
      return made;
    }

    protected override instance(
      self: object,
      binding: ClassBinding,
      live: object | undefined,
    ): void {
      const { builder } = this;
      const { isTrial } = builder;
      this.#met++;
      if (!isStruct(binding)) this.#member++;
      if (isTrial && builder.live && !isStruct(binding)) this.#matches.push(live);
      if (isTrial && live && builder.obstacleTo!(binding, live)) abortFastPath();
      const values = isTrial ? createTrialValues(binding) : builder.draftFor!(binding, self, live);
      if (!values) return super.instance(self, binding, live);
      if (live && !isTrial) builder.live!.log.note(live, binding);
      this.fill(values, binding, undefined, live && openView(binding, live));
    }

    /** After a trial only a class's own code can fail, and that must not run a second time. */
    #documentOrRefuse(classes: ClassBinding[]): void {
      this.#classes = classes;
      try {
        // As in JSON, all are built before any is filled, so that no constructor changes a loaded value.
        this.#objects = classes.map((binding, place) => {
          this.#member = place;
          return this.builder.matches?.[place] ?? this.#build(binding);
        });
        this.#member = -1;
        this.document();
      } catch (error) {
        const fault = error instanceof Fault ? error : coreFaults.threw("The setter", error);
        refuse(this.#path(), fault, fault.details[1]);
      }
    }

    /** Where the class's own code has just thrown, as far as that is known. */
    #path(): Path {
      const $type = this.#classes[this.#member]?.id;
      const row = $type ? { $type, $id: this.idAt(this.#member) } : "root";
      return this.field !== ROOT && this.depth === 0 ? [row, this.field.name] : [row];
    }
  };
}
