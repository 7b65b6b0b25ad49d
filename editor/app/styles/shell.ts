import { colors, css } from "../../inspector/internal.js";

/** The page, its controls, its bars and the dock. The colours are the inspector's dark theme. */
export const shell: string = css`
  :root {
    ${colors}
    --selected: #2d4a7c;
    --hover: #ffffff12;
    scrollbar-color: #4a4f5c transparent;
  }
  * {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  body {
    display: grid;
    grid-template: 38px minmax(0, 1fr) 24px / minmax(0, 1fr);
    height: 100vh;
    margin: 0;
    overflow: hidden;
    background: var(--field);
    color: var(--text);
    font:
      12px/16px Inter,
      system-ui,
      sans-serif;
    -webkit-user-select: none;
    user-select: none;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  button,
  input {
    color: inherit;
    font: inherit;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  input:is([type="text"], [type="search"], [type="number"]) {
    min-width: 0;
    height: 24px;
    padding: 0 7px;
    border: 1px solid var(--border);
    border-radius: 4px;
    background: var(--field);
  }
  pre {
    margin: 0;
    font:
      11px/16px ui-monospace,
      monospace;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    -webkit-user-select: text;
    user-select: text;
  }
  .icon {
    width: 16px;
    height: 16px;
    stroke-width: 1.3;
  }
  .icon.more {
    stroke-width: 2.2;
  }
  .icon:is(.play, .stop) {
    fill: currentColor;
  }
  .tool,
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-width: 24px;
    height: 24px;
    border-radius: 4px;
    white-space: nowrap;
  }
  .tool:enabled:hover,
  .tile:is(:hover, :focus),
  .line:hover,
  :is(.menus, .findings) button:hover,
  .picker [aria-selected="false"]:hover {
    background: var(--hover);
  }
  .tool[aria-pressed="true"]:enabled,
  .menu button:enabled:is(:hover, :focus),
  :is(.tiles, .picker, .tree:focus-within) [aria-selected="true"] {
    background: var(--selected);
  }
  .button,
  .custom button {
    padding: 0 10px;
    border: 1px solid var(--border);
    border-radius: 4px;
    background: var(--surface);
  }
  .button:has(.icon) {
    padding-left: 7px;
  }
  :is(.button, .custom button):enabled:hover {
    border-color: var(--muted);
  }
  .button.primary,
  .welcome .button {
    border-color: transparent;
    background: #2f6bdb;
    color: white;
  }
  .error,
  .fault {
    color: var(--danger);
  }
  .warning,
  .unsaved {
    color: var(--warning);
  }
  ::placeholder,
  .hint,
  .empty,
  small {
    color: var(--muted);
    font-size: inherit;
  }
  :is(.heading, .line, .title, .inspector h2) span,
  .tile > :is(span, small),
  .browser .bar .hint,
  .stage,
  .unsaved,
  .message {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .empty {
    margin: 0;
    padding: 24px 16px;
    text-align: center;
  }

  body > header,
  body > footer,
  .side,
  .transport,
  .bar,
  .instance-bar {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  body > header {
    padding: 0 8px;
    border-bottom: 1px solid #000;
  }
  .side {
    flex: 1 1 0;
    gap: 2px;
  }
  .side.end {
    justify-content: end;
    min-width: 0;
    gap: 8px;
  }
  .brand {
    display: flex;
    margin: 0 6px 0 2px;
    color: var(--accent);
  }
  .brand .icon {
    width: 20px;
    height: 20px;
  }
  .menus {
    display: flex;
    margin-right: 8px;
  }
  .menus button {
    height: 26px;
    padding: 0 9px;
    border-radius: 4px;
  }
  .transport .button {
    width: 76px;
  }
  .transport .icon.play {
    color: #5fe0a0;
  }
  .transport.playing .button {
    border-color: transparent;
    background: #2f6bdb;
  }
  .stage {
    font-weight: 600;
  }
  .unsaved::before {
    content: "● ";
  }
  body > footer {
    gap: 14px;
    padding: 0 10px;
    border-top: 1px solid #000;
    color: var(--muted);
    white-space: nowrap;
  }
  body > footer button,
  body > footer button span {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  body > footer button {
    gap: 10px;
  }
  .message {
    flex: 1;
    color: var(--text);
  }

  main .dockview-theme-dark {
    --dv-group-view-background-color: var(--background);
    --dv-tabs-and-actions-container-background-color: #1b1c21;
    --dv-tabs-and-actions-container-height: 28px;
    --dv-tabs-and-actions-container-font-size: 12px;
    --dv-activegroup-visiblepanel-tab-background-color: var(--background);
    --dv-inactivegroup-visiblepanel-tab-background-color: var(--background);
    --dv-activegroup-hiddenpanel-tab-background-color: transparent;
    --dv-inactivegroup-hiddenpanel-tab-background-color: transparent;
    --dv-activegroup-visiblepanel-tab-color: var(--text);
    --dv-inactivegroup-visiblepanel-tab-color: var(--text);
    --dv-activegroup-hiddenpanel-tab-color: var(--muted);
    --dv-inactivegroup-hiddenpanel-tab-color: var(--muted);
    --dv-tab-divider-color: transparent;
    --dv-separator-border: #0c0d10;
    --dv-active-sash-color: var(--accent);
    --dv-drag-over-background-color: #6ba4ff33;
  }
  main .dv-active-group .dv-active-tab {
    box-shadow: inset 0 2px var(--accent);
  }
  main .dv-tab .dv-default-tab-action {
    padding: 2px !important;
    opacity: 0;
    scale: 0.8;
  }
  main .dv-tab:hover .dv-default-tab-action {
    opacity: 0.8;
  }
  main .dv-tab {
    padding: 0 2px 0 14px;
  }
`;
