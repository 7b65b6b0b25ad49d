import { css } from "../../inspector/internal.js";

/** A node's measures, in pixels. */
export const NODE = { width: 160, title: 26, row: 20, preview: 90, gap: 30 } as const;

/** The graph panel. */
export const graph: string = css`
  .graph {
    --color: #e9c46a;
    --depth: #9fb4d8;
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }
  .flow {
    position: relative;
    flex: 1;
    overflow: clip;
    background: var(--field);
    cursor: grab;
  }
  .flow > div {
    width: 0;
    transform-origin: 0 0;
  }
  .flow > div > svg {
    position: absolute;
    overflow: visible;
    fill: none;
    stroke-width: 2;
    pointer-events: none;
  }
  .flow .color {
    --port: var(--color);
  }
  .flow .depth {
    --port: var(--depth);
    stroke-dasharray: 6 3;
  }
  .flow :is(g.faulty, [data-faulty]) {
    --port: var(--danger);
  }
  .flow g {
    stroke: var(--port, var(--muted));
  }
  .flow g:has(.wide:hover) {
    stroke-width: 4;
  }
  .flow path.wide {
    stroke: none;
    stroke-width: 14;
    stroke-dasharray: none;
    pointer-events: stroke;
    cursor: pointer;
  }
  .node {
    position: absolute;
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    border-radius: 6px;
    /* A connection that passes behind a node can still be followed. */
    background: color-mix(in srgb, var(--background) 50%, transparent);
    box-shadow: 0 0 0 1px var(--border);
    cursor: move;
    /* Makes each node a layer, which a drag need not paint again. With "translate" it would blur on zoom. */
    will-change: opacity;
  }
  .node[aria-current="true"] {
    z-index: 1;
    box-shadow: 0 0 0 2px #ffa94d;
  }
  .node:focus-visible {
    outline-offset: 3px;
  }
  .node .name {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: ${NODE.title}px;
    padding: 0 6px 0 10px;
    border-radius: 6px 6px 0 0;
    background: color-mix(in srgb, var(--surface) 50%, transparent);
    font-weight: 600;
  }
  .node.built-in .name {
    background: var(--selected);
  }
  .node .name i {
    display: flex;
  }
  .node span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .node canvas {
    height: ${NODE.preview}px;
    border-radius: 0 0 6px 6px;
    background: black;
  }
  .port {
    position: absolute;
    display: flex;
    align-items: center;
    gap: 5px;
    max-width: calc(50% + 6px);
    height: ${NODE.row}px;
    translate: 0 -50%;
    cursor: crosshair;
  }
  .port * {
    pointer-events: none;
  }
  .port.target {
    left: -6px;
  }
  .port.source {
    right: -6px;
    flex-direction: row-reverse;
  }
  .node:not(:has(.target)) .port {
    max-width: 100%;
  }
  .port::before {
    content: "";
    flex: none;
    width: 8px;
    height: 8px;
    border: 2px solid var(--port);
    border-radius: 50%;
    background: var(--port);
  }
  .port.depth::before {
    border-radius: 2px;
  }
  .port[data-open]::before {
    background: var(--field);
  }
  .port:hover::before {
    scale: 1.3;
  }
`;
