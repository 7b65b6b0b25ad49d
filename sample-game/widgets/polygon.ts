import type { CustomWidget } from "reflectory/editor";
import { FEWEST_POINTS, MOST_POINTS, type Point } from "../definitions/polygon.js";

/** Corners land on a grid of this many lines a metre. */
const GRID = 20;
const LINE = "stroke-width: 2px; vector-effect: non-scaling-stroke";
const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const snap = (value: number): number => Math.round(value * GRID) / GRID + 0;

function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  style: string,
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.style.cssText = style;
  return element;
}

/**
 * A plan of a polygon. Drag a corner or move it with the arrows; a double click or + adds one after
 * it, and Delete removes it. Like every widget, it sees the saved form: what `toData` returns.
 */
export const polygonWidget: CustomWidget<Point[]> = (handle) => {
  const accent = "var(--reflectory-accent, #4c8dff)";
  const plan = svg("svg", "width: 100%; height: 130px; touch-action: none; background: #8882");
  const outline = svg("polygon", `fill: #8884; stroke: ${accent}; ${LINE}`);
  const corners = Array.from({ length: MOST_POINTS }, (_, index) => corner(index));
  const caption = document.createElement("small");
  const element = document.createElement("div");
  plan.append(outline, ...corners);
  element.append(plan, caption);
  element.style.width = "100%";
  let dragging = false;

  function split(index: number): void {
    handle.commit((points) => {
      if (points.length === MOST_POINTS) return points;
      const [[ax, az], [bx, bz]] = [points[index]!, points[(index + 1) % points.length]!];
      return points.toSpliced(index + 1, 0, [snap((ax + bx) / 2), snap((az + bz) / 2)]);
    });
  }

  function drop(end: "commit" | "cancel"): void {
    if (!dragging) return;
    dragging = false;
    handle[end]();
    update();
  }

  function corner(index: number): SVGCircleElement {
    const dot = svg("circle", `fill: ${accent}; cursor: move; ${LINE}`);
    // A focus ring would be measured in metres, like all else in the plan.
    dot.style.outline = "none";
    dot.onfocus = () => (dot.style.stroke = "currentColor");
    dot.onblur = () => (dot.style.stroke = "none");
    dot.style.stroke = "none";
    dot.role = "button";
    dot.onpointerdown = ({ pointerId }) => {
      dragging = true;
      dot.setPointerCapture(pointerId);
    };
    dot.onpointermove = ({ clientX, clientY }) => {
      if (!dragging) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        plan.getScreenCTM()?.inverse(),
      );
      handle.preview((points) => points.with(index, [snap(x), snap(y)]));
    };
    dot.onpointerup = () => drop("commit");
    dot.onpointercancel = () => drop("cancel");
    dot.ondblclick = () => split(index);
    dot.onkeydown = (event) => {
      const nudge = NUDGES[event.key];
      if (nudge) {
        const moved = ([x, z]: Point): Point => [
          snap(x + nudge[0] / GRID),
          snap(z + nudge[1] / GRID),
        ];
        handle.commit((points) => points.with(index, moved(points[index]!)));
      } else if (event.key === "Delete") {
        handle.commit((points) =>
          points.length > FEWEST_POINTS ? points.toSpliced(index, 1) : points,
        );
      } else if (event.key === "+") split(index);
      else if (event.key === "Escape") drop("cancel");
      else return;
      event.preventDefault();
    };
    return dot;
  }

  function update(): void {
    const points = handle.value ?? [];
    caption.textContent = handle.mixed
      ? "Mixed"
      : `${points.length} corners. + adds, Delete removes.`;
    plan.style.display = points.length > 0 ? "block" : "none";
    element.inert = handle.disabled;
    outline.setAttribute("points", points.join(" "));
    corners.forEach((dot, index) => {
      const [x, z] = points[index] ?? [0, 0];
      dot.style.display = index < points.length ? "" : "none";
      dot.tabIndex = 0;
      dot.ariaLabel = `${handle.label}, corner ${index + 1}: ${x}, ${z}`;
      dot.setAttribute("cx", String(x));
      dot.setAttribute("cy", String(z));
    });
    // The frame holds still during a drag, or the corner would run away from the pointer.
    if (dragging || points.length === 0) return;
    const { x, y, width, height } = boundsOf(points);
    const margin = Math.max(width, height, 0.5) * 0.2;
    plan.setAttribute(
      "viewBox",
      `${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`,
    );
    for (const dot of corners) dot.setAttribute("r", String(margin / 4));
  }

  return { element, update };
};

function boundsOf(points: Point[]): DOMRect {
  const [xs, zs] = [points.map(([x]) => x), points.map(([, z]) => z)];
  const [x, z] = [Math.min(...xs), Math.min(...zs)];
  return new DOMRect(x, z, Math.max(...xs) - x, Math.max(...zs) - z);
}
