import { cameraRig, persistent } from "reflectory";

@cameraRig
export class Camera {
  @persistent private zoom = 1;
  @persistent protected near = 0.1;
  @persistent readonly layers: string[] = [];
  @persistent private readonly seed: number = 7;
  #fov = 60;
  sets = 0;

  private constructor(readonly owner: string) {}

  static create(): Camera {
    return new Camera("nobody");
  }

  @persistent get fov(): number {
    return this.#fov;
  }
  set fov(value: number) {
    this.sets++;
    this.#fov = value;
  }

  get lens(): number[] {
    return [this.zoom, this.near, this.seed];
  }
}
