import { ReflectError } from "reflectory";
import { createGame, type Game } from "reflectory/world";

export const SAVE_KEY = "last-beacon.save";

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** What to tell the player. A `problem` has the details, for the console. */
export interface Outcome {
  message: string;
  problem?: string;
}

/** One saved game. One that will not load is left exactly as it is, until the player discards it. */
export class SaveSlot {
  /** `store` is a function because a browser that blocks storage throws on the very mention of it. */
  constructor(
    private readonly game: Game,
    private readonly store: () => Store,
  ) {}

  get isUsed(): boolean {
    try {
      return this.store().getItem(SAVE_KEY) !== null;
    } catch {
      return false;
    }
  }

  save(): Outcome {
    return this.#attempt("Not saved: the saved game is damaged. Delete discards it.", (store) => {
      this.#verify(store);
      store.setItem(SAVE_KEY, toText(this.game.save()));
      return "Game saved.";
    });
  }

  load(): Outcome {
    return this.#attempt("The saved game is damaged, and was not loaded.", (store) => {
      const save = store.getItem(SAVE_KEY);
      if (save === null) return "There is no saved game.";
      this.game.restore(toBytes(save));
      return "Game loaded.";
    });
  }

  /** A slip of the finger must not cost a good save, so it takes only a damaged one. */
  discard(): Outcome {
    return this.#attempt("", (store) => {
      try {
        this.#verify(store);
        return "There is no damaged save to discard.";
      } catch (error) {
        if (!(error instanceof ReflectError)) throw error;
        store.removeItem(SAVE_KEY);
        return "The damaged save was discarded.";
      }
    });
  }

  /** Restores the save in a game of its own. It is read anew, since another tab may have written it. */
  #verify(store: Store): void {
    const save = store.getItem(SAVE_KEY);
    if (save === null) return;
    const trial = createGame(this.game.content, { onProblem() {} });
    trial.restore(toBytes(save));
    trial.unload();
  }

  #attempt(damaged: string, work: (store: Store) => string): Outcome {
    try {
      return { message: work(this.store()) };
    } catch (error) {
      const message =
        error instanceof ReflectError ? damaged : "This browser's storage cannot be used.";
      return { message, problem: error instanceof Error ? error.message : String(error) };
    }
  }
}

// A browser stores text. The binary form is worth encoding for its checksum, which notices any damage.
function toText(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function toBytes(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    throw new ReflectError([{ path: "", message: "It is not Base64" }]);
  }
}
