(() => {
  const faults = [], slack = 1.5, root = document.documentElement;
  const name = element => `<${element.localName}> ${JSON.stringify(element.textContent.trim().slice(0, 30))}`;
  const outside = (box, frame) => Math.max(frame.left - box.left, box.right - frame.right) > slack;
  const beyond = (box, frame) => outside(box, frame) || Math.max(frame.top - box.top, box.bottom - frame.bottom) > slack;
  const scrolls = element => /auto|scroll/.test(getComputedStyle(element).overflowY);
  const overlaps = (boxes, most) => boxes.forEach((a, i) => boxes.slice(0, i).forEach(b => {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (a.element !== b.element && a.scroller === b.scroller && across > most && down > most) {
      faults.push(`${name(a.element)} overlaps ${name(b.element)}`);
    }
  }));

  for (const element of document.querySelectorAll("details, .part")) element.style.contentVisibility = "visible";
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const element = node.parentElement;
    if (!node.data.trim() || element.closest("svg, select, pre") || !element.checkVisibility()) continue;
    let scroller = element;
    while (scroller !== root && !scrolls(scroller)) scroller = scroller.parentElement;
    const range = document.createRange(), frame = element.closest("button, .choices span, .card") ?? root;
    range.selectNodeContents(node);
    for (const box of range.getClientRects()) {
      const scrolled = frame === root || frame !== scroller && frame.contains(scroller);
      if ((scrolled ? outside : beyond)(box, frame.getBoundingClientRect())) faults.push(`${name(element)} spills`);
      texts.push({ ...box.toJSON(), element, scroller });
    }
  }
  overlaps(texts, 3);
  for (const element of document.querySelectorAll("body *:not(svg, svg *, select)")) {
    if (element.clientWidth > 0 && getComputedStyle(element).overflowX !== "visible" &&
      element.scrollWidth > element.clientWidth + slack) faults.push(`${name(element)} is cut off`);
  }

  const board = document.getElementById("board");
  if (board) {
    const frame = board.getBoundingClientRect();
    const shown = board.querySelector("#plain") ? board.parentElement : board; // a long text scrolls there
    if (shown.getBoundingClientRect().bottom + scrollY > innerHeight || frame.height < 200) faults.push("the board does not fit the screen");
    for (const element of board.querySelectorAll("text, .tag")) {
      if (element.textContent && beyond(element.getBoundingClientRect(), frame)) {
        faults.push(`${name(element)} is off the board`);
      }
    }
    for (const element of board.querySelectorAll("text")) {
      const { a, b } = element.getScreenCTM(), size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
      if (element.textContent && size < 8.9) faults.push(`${name(element)} is ${size.toFixed(1)} pixels high`);
    }
    overlaps([...board.querySelectorAll(".tag, .caption")].map(element =>
      ({ ...element.getBoundingClientRect().toJSON(), element })), slack);
    for (const card of document.querySelectorAll(".card")) {
      overlaps([shown, card].map(element => ({ ...element.getBoundingClientRect().toJSON(), element })), slack);
    }
  }
  return faults.join("\n");
})()
