"use strict";

// Helpers for the viewer and for a game's drawing. docs/drawing.md promises all that are defined here.
// Elements are only ever built from nodes and strings, never from markup, so a bot's text stays text.
const { html, svg, refill, update, sketch, redraw } = (() => {
  function present(children, into = []) {
    for (const child of children) {
      if (Array.isArray(child)) present(child, into);
      else if (child || child === 0) into.push(child);
    }
    return into;
  }
  const builder = create => (tag, attributes = {}, ...children) => {
    const element = create(tag);
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    if (children.length > 0) element.append(...present(children));
    return element;
  };
  // match makes an element's children like some new nodes. Changing a node costs far less than replacing it.
  function match(element, nodes) {
    let old = element.firstChild;
    for (const node of nodes) {
      const after = old?.nextSibling;
      if (!old) element.append(node);
      else if (old.nodeName !== node.nodeName) old.replaceWith(node);
      else if (!old.isEqualNode(node)) alter(old, node);
      old = after;
    }
    while (old?.nextSibling) old.nextSibling.remove();
    old?.remove();
  }
  function alter(old, node) {
    if (old instanceof Text) {
      old.data = node.data;
      return;
    }
    const names = node.getAttributeNames(), children = [];
    for (const name of old.getAttributeNames()) if (!names.includes(name)) old.removeAttribute(name);
    for (const name of names) {
      const value = node.getAttribute(name);
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
    match(old, children);
  }
  // A sketch is a plain object, so comparing it with the last one asks nothing of the DOM.
  const drawn = new WeakMap(), blank = { attributes: {}, children: [] };
  function redrawChildren(element, before, sketches) {
    for (let i = sketches.length; i < before.length; i++) before[i].node.remove();
    return sketches.map((now, i) => {
      const { tag, attributes, children } = now.tag ? now : blank;
      let old = before[i];
      if (!old || old.tag !== tag) {
        const node = tag ? document.createElementNS(element.namespaceURI, tag) : new Text();
        if (old) old.node.replaceWith(node);
        else element.append(node);
        old = { ...blank, tag, node };
      }
      if (!tag) {
        if (old.text !== now) old.node.data = old.text = now;
        return old;
      }
      for (const name in old.attributes) if (!(name in attributes)) old.node.removeAttribute(name);
      for (const name in attributes) {
        if (attributes[name] !== old.attributes[name]) old.node.setAttribute(name, attributes[name]);
      }
      old.attributes = attributes;
      old.children = redrawChildren(old.node, old.children, children);
      return old;
    });
  }
  return {
    sketch: (tag, attributes = {}, ...children) => ({ tag, attributes, children: present(children) }),
    redraw(element, ...children) {
      if (!drawn.has(element)) element.replaceChildren();
      drawn.set(element, redrawChildren(element, drawn.get(element) ?? [], present(children)));
    },
    update: (element, ...children) =>
      match(element, present(children).map(child => child instanceof Node ? child : new Text(child))),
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

