"use strict";

// Elements are only ever built from nodes and strings, never from markup, so a bot's text stays text.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...present(children));
  return element;
}
const present = children => children.flat(3).filter(child => child || child === 0);
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (element, ...children) => element.replaceChildren(...present(children));
const byId = id => document.getElementById(id);

const clamp = (v, lo, hi) => Math.min(Math.max(v, lo), hi);
const mix = (a, b, share) => a + (b - a) * share;
const percent = share => Math.round(100 * share) + "%";

// The last two words of an order, if they name a place.
function target(order) {
  const found = /(\d+) (\d+)$/.exec(order);
  return found && [Number(found[1]), Number(found[2])];
}

/* Each game's script defines `game`, with:
     setUp(board, frames)  draws what never changes
     draw(view)            draws a moment; see `view` in viewer.js
     units(frame, player)  lists {unit, badge, amount, level, message, gone} for the side panel
     hasFog, hasAims       which switches to offer */
