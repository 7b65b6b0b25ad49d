import { css } from "../../inspector/internal.js";

/** The hierarchy, the inspector and the viewport. */
export const panels: string = css`
  .panel {
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    overflow: auto;
    color: var(--text);
  }
  .bar {
    flex: none;
    padding: 6px;
  }
  .bar input {
    flex: 1;
  }

  .heading,
  .title {
    display: flex;
    flex: none;
    align-items: center;
    height: 28px;
    padding-right: 4px;
    background: var(--surface);
  }
  :is(.heading, .title) > :first-child {
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
    height: 100%;
    font-weight: 600;
  }
  .heading > :first-child {
    gap: 6px;
    padding: 0 8px;
  }
  .heading .button {
    height: 22px;
    color: var(--text);
  }
  .instance {
    color: #8fbaff;
  }
  .tree {
    position: relative;
    flex: 1;
    overflow: hidden auto;
    outline: 0;
  }
  .line {
    position: absolute;
    right: 0;
    left: 0;
    display: flex;
    align-items: center;
    gap: 4px;
    height: 22px;
    padding-right: 6px;
  }
  .line[aria-selected="true"] {
    background: #3a4254;
  }
  .line:not(.instance) > .icon,
  .title .icon:not(.warning) {
    color: var(--muted);
  }
  .line.inactive > * {
    opacity: 0.45;
  }
  .line input[type="text"] {
    flex: 1;
    height: 20px;
    padding: 0 3px;
    color: var(--text);
  }
  .twisty {
    display: flex;
    flex: none;
    width: 14px;
    color: var(--muted);
  }
  [aria-expanded="true"] > .twisty .icon {
    rotate: 90deg;
  }
  [data-drop="inside"] {
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  .inspector {
    display: block;
    overflow: hidden auto;
    --reflectory-control-width: 68cqi;
  }
  .inspector > .back {
    position: sticky;
    top: 0;
    z-index: 3;
    padding: 6px 8px;
    background: var(--surface);
  }
  .inspector h2 {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 0;
    padding: 10px 12px;
    font-size: 13px;
  }
  .title {
    gap: 6px;
    border-top: 1px solid #15161a;
  }
  .title > :first-child {
    gap: 5px;
    padding-left: 4px;
  }
  .badge {
    flex: none;
    padding: 0 6px;
    border: 1px solid;
    border-radius: 8px;
    font-size: 10px;
    line-height: 14px;
  }
  .badge:not(.warning) {
    color: var(--accent);
  }
  .kept {
    padding: 8px 12px;
    color: var(--muted);
  }
  .kept pre {
    max-height: 200px;
    margin-top: 6px;
    padding: 6px 8px;
    overflow: auto;
    border-radius: 4px;
    background: var(--field);
  }
  .adder {
    padding: 14px;
    border-top: 1px solid #15161a;
    text-align: center;
  }
  .adder .button {
    width: 200px;
    height: 26px;
  }
  .instance-bar {
    padding: 6px 8px;
    background: #24314a;
    color: #8fbaff;
    white-space: nowrap;
  }
  .instance-bar span {
    flex: 1;
    color: #b9c2d6;
  }
  .instance-bar .button {
    padding: 0 7px;
    color: var(--text);
  }
  .link {
    min-width: 0;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  .link:hover {
    text-decoration: underline;
  }
  .form {
    display: grid;
    gap: 6px;
    padding: 12px;
  }
  .form p {
    margin: 0 0 4px;
  }
  .form audio {
    width: 100%;
    height: 32px;
  }

  .viewport {
    overflow: hidden;
  }
  .viewport > :is(canvas, .game, .welcome) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    outline: 0;
  }
  .game {
    border: 2px solid #2f6bdb;
    background: black;
  }
  .floating {
    position: absolute;
    top: 8px;
    left: 8px;
    gap: 2px;
    padding: 3px;
    border: 1px solid var(--border);
    border-radius: 6px;
    background: #22242aee;
  }
  .floating hr {
    height: 16px;
    margin: 0 3px;
    border: 0;
    border-left: 1px solid var(--border);
  }
  .floating input[type="number"] {
    width: 42px;
    height: 22px;
    padding: 0 5px;
    appearance: textfield;
  }
  .floating ::-webkit-inner-spin-button {
    display: none;
  }
  .floating .wide {
    width: 48px;
  }
  .floating .unit {
    width: 16px;
    color: var(--muted);
    text-align: center;
  }
  .help {
    position: absolute;
    bottom: 8px;
    left: 8px;
    margin: 0;
    padding: 2px 8px;
    border-radius: 4px;
    background: #17181cb0;
    color: var(--muted);
    font-size: 11px;
    pointer-events: none;
  }
  .welcome {
    display: grid;
    place-content: center;
    justify-items: center;
    padding: 24px;
    background: var(--field);
    color: var(--muted);
    text-align: center;
  }
  .welcome h2 {
    margin: 0;
    color: var(--text);
    font-size: 16px;
  }
  .welcome .button {
    height: 30px;
    margin-top: 4px;
  }
`;
