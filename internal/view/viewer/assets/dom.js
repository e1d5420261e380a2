"use strict";

// Helpers for the viewer and for a game's drawing. docs/drawing.md promises all that are defined here.
// Elements are only ever built from nodes and strings, never from markup, so a bot's text stays text.
const { html, svg, refill } = (() => {
  const present = children => children.flat(Infinity).filter(child => child || child === 0);
  const builder = create => (tag, attributes = {}, ...children) => {
    const element = create(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...present(children));
    return element;
  };
  return {
    html: builder(tag => document.createElement(tag)),
    svg: builder(tag => document.createElementNS("http://www.w3.org/2000/svg", tag)),
    refill: (element, ...children) => element.replaceChildren(...present(children)),
  };
})();

const clamp = (v, lo, hi) => Math.min(Math.max(v, lo), hi);
const mix = (a, b, share) => a + (b - a) * share;

// percent never rounds a probability to nothing, or to certainty.
function percent(share) {
  if (share < 0.00095) return "<0.1%";
  if (share < 0.0095) return (100 * share).toFixed(1) + "%";
  return share >= 0.995 && share < 1 ? ">99%" : Math.round(100 * share) + "%";
}

