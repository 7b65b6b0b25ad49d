import { Registry, type ClassBinding, type ValueBinding } from "../../../runtime/internal.js";

/** The types of another registry, where each class's binding has what `change` gives in place of its own. */
export class ChangedRegistry extends Registry {
  constructor(
    private readonly base: Registry,
    change: (binding: ClassBinding) => Partial<ClassBinding> | undefined,
  ) {
    const changed = (binding: ClassBinding): ClassBinding => {
      const parts = change(binding);
      // Inherited and not copied, since some bindings have getters.
      return parts ? Object.assign(Object.create(binding) as ClassBinding, parts) : binding;
    };
    super({ contract: 2, bindings: () => [...base.classes()].map(changed) });
  }

  override value(id: string): ValueBinding {
    return this.base.value(id);
  }

  override historyOf(binding: ClassBinding): ReturnType<Registry["historyOf"]> {
    return this.base.historyOf(binding);
  }

  override isRetired(id: string): boolean {
    return this.base.isRetired(id);
  }
}
