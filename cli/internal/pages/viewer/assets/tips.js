// A finger cannot hover, so a tap shows what a resting mouse would: a <title> on the board, or a switch's title.
const fingerReach = 24; // pixels

function showTip(text) {
  byId("tip").hidden = !text;
  redraw(byId("tip"), text);
}

// titleAt is that of the shape under a tap or, as a finger is blunt, of the nearest.
function titleAt({ target, clientX, clientY }) {
  const titles = [...byId("board").querySelectorAll("title")];
  const gap = title => {
    const box = title.parentNode.getBoundingClientRect();
    return Math.hypot(clientX - clamp(clientX, box.left, box.right), clientY - clamp(clientY, box.top, box.bottom));
  };
  return titles.findLast(title => title.parentNode.contains(target)) ??
    titles.filter(title => gap(title) < fingerReach).sort((a, b) => gap(a) - gap(b))[0];
}

function setUpTips() {
  byId("board").addEventListener("click", event => showTip(titleAt(event)?.textContent));
  byId("switches").addEventListener("click", event => {
    if (matchMedia("(hover: none)").matches || event.pointerType === "touch") showTip(event.target.title);
  });
}

