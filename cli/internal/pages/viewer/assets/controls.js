// The buttons, the slider, the keys and the charts.
const step = turns => seek(frameIndex() + turns);
const toggleAims = () => change({ aims: !state.aims });

function cycleFog() {
  const next = (state.fog ?? -1) + 1;
  if (hasFog) change({ fog: next < players.length ? next : null });
}

// A key does the same whichever control has the focus. Enter is left to work that control.
function onKey(event) {
  const stride = event.shiftKey ? 10 : 1;
  const action = {
    arrowleft: () => step(-stride), arrowright: () => step(stride), home: () => seek(0), end: () => seek(last),
    " ": () => event.repeat || togglePlay(), f: cycleFog, a: toggleAims, escape: () => change({ selected: null }),
    v: () => jumpToMark("fall", event.shiftKey), d: () => jumpToMark("disagreement", event.shiftKey),
  }[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault(); // at every stage, as controls differ in which they obey
  if (event.type === "keydown") action();
}

// A mouse seeks as soon as it is pressed. A finger may be scrolling the page, so it has to tap or to drag sideways.
function setUpPlot(plot) {
  const seekTo = event => {
    const box = plot.getBoundingClientRect();
    seek(Math.round(last * (event.clientX - box.left) / box.width));
  };
  plot.onclick = seekTo;
  plot.onpointerdown = start => {
    if (start.button !== 0) return;
    let dragging = start.pointerType === "mouse";
    plot.setPointerCapture(start.pointerId);
    plot.onpointermove = event => {
      dragging ||= Math.abs(event.clientX - start.clientX) > 8 + Math.abs(event.clientY - start.clientY);
      if (dragging) seekTo(event);
    };
    if (dragging) seekTo(start);
  };
  plot.onpointerup = plot.onpointercancel = () => { plot.onpointermove = null; };
}

function setUpControls() {
  byId("scrub").max = last;
  byId("scrub").oninput = event => seek(Number(event.target.value));
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  byId("play").onclick = togglePlay;
  byId("more").onclick = () => change({ allOptions: !state.allOptions });
  byId("aims").onclick = toggleAims;
  byId("aims").hidden = !(drawing.hasAims && (judged || data.asked));
  byId("fog").hidden = !hasFog;
  refill(byId("fog"), [null, ...players].map(fog => {
    const button = fog === null
      ? html("button", { title: "Show everything (F)" }, "All")
      : html("button", { class: `side${fog}`, title: `Show what ${data.names[fog]} knew (F)` }, `P${fog}`);
    button.onclick = () => change({ fog });
    return button;
  }));
  document.querySelectorAll(".plot").forEach(setUpPlot);
  for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, onKey, { capture: true });
}

function showControls(index) {
  redraw(byId("turn"), index === data.turns ? "End" : `Turn ${index + 1} / ${data.turns}`);
  byId("opening").hidden = index >= data.opening;
  byId("scrub").value = index;
  setPressed(byId("play"), state.playing);
  setPressed(byId("aims"), state.aims);
  [...byId("fog").children].forEach((button, i) => setPressed(button, i - 1 === (state.fog ?? -1)));
}

