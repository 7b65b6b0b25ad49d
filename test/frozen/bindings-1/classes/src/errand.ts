import * as K from "@game/kit.js";

function persistent(..._: unknown[]): void {}

@K.quest
export default class Errand {
  @K.saved hp = 1;
  @persistent scratch = 2;
}
