const film = JSON.parse(byId("film").textContent);
const last = film.frames.length - 1;
const turnsPerSecond = 2.5;
const shownChoices = 3;

const state = {
  time: 0, // a frame's index, with a fraction while ships move
  goal: 0, // where time is heading
  playing: false,
  fog: null, // the player whose view it is
  aims: true,
  selected: null, // {player, unit}
};

const isSelected = (player, unit) => state.selected?.player === player && state.selected.unit === unit;

// view is the moment that a game draws: `share` of the way from frame `index` to the next.
function view() {
  const index = Math.floor(state.time);
  const frame = film.frames[index];
  const share = state.time - index;
  const aims = frame.sides.flatMap((side, player) => (side.opinion?.choices ?? []).flatMap((choices, unit) => {
    const wanted = state.aims && (state.selected ? isSelected(player, unit) : (state.fog ?? player) === player);
    return (wanted && choices || []).map(choice => ({ player, unit, chance: choice.chance, at: target(choice.order) }));
  })).filter(aim => aim.at);
  return { index, share, frame, next: film.frames[Math.min(index + 1, last)], fog: state.fog, aims, isSelected };
}

function unitRow(side, player, unit) {
  const selected = isSelected(player, unit.unit);
  const order = side.orders[unit.unit];
  const choices = side.opinion?.choices[unit.unit] ?? [];
  const row = html("div", { class: unit.gone ? "unit gone" : "unit", role: "button", tabindex: 0, "aria-pressed": selected, id: `unit-${player}-${unit.unit}` },
    html("span", { class: "badge" }, unit.badge),
    html("div", { class: "status" },
      unit.level !== undefined && html("span", { class: "gauge", style: `--level:${percent(unit.level)}` }),
      html("span", { class: "amount" }, unit.amount),
      html("span", { class: "order" }, order),
      html("bdi", { class: "message", title: unit.message ?? "" }, unit.message)),
    film.judged && html("div", { class: "choices" }, (selected ? choices : choices.slice(0, shownChoices)).map(choice =>
      html("span", { class: choice.order === order ? "played" : "", style: `--level:${percent(choice.chance)}`, title: choice.actions.join(", ") },
        html("bdi", {}, choice.order), html("b", {}, percent(choice.chance))))));
  const select = () => change({ selected: selected ? null : { player, unit: unit.unit } });
  row.onclick = select;
  row.onkeydown = event => { if (event.key === "Enter") select(); };
  return row;
}

function showPanels(index) {
  const frame = film.frames[index];
  const ended = index === film.turns;
  const focused = document.activeElement.id;
  byId("turn").textContent = ended ? "End" : `Turn ${index + 1} / ${film.turns}`;
  byId("scrub").value = index;
  byId("outcome").hidden = !ended;
  refill(byId("sides"), frame.sides.map((side, player) => html("section", { class: `side card side${player}` },
    html("h3", {}, html("bdi", { title: film.names[player] }, film.names[player]), film.names.length > 1 && html("span", {}, side.measure)),
    game.units(frame, player).map(unit => unitRow(side, player, unit)),
    index >= film.turns - 1 && film.faults[player] && html("p", { class: "notice" }, "Forfeits: ", film.faults[player]))));
  byId(focused)?.focus({ preventScroll: true });
  refill(byId("protocol"), frame.sides.map((side, player) => side.input && [
    html("pre", { class: `side${player}` }, side.input),
    html("pre", { class: `answer side${player}` }, (side.answer ?? []).join("\n")),
  ]));
  const readings = [side => Number(side.measure.toFixed(1)), side => side.opinion?.value.toFixed(2).replace("-0.00", "0.00") ?? ""];
  document.querySelectorAll(".chart").forEach((chart, i) =>
    chart.querySelectorAll("output").forEach((output, player) => { output.textContent = readings[i](frame.sides[player]); }));
}

function showSwitches() {
  byId("play").setAttribute("aria-pressed", state.playing);
  byId("aims").setAttribute("aria-pressed", state.aims);
  [...byId("fog").children].forEach((button, i) => button.setAttribute("aria-pressed", i - 1 === (state.fog ?? -1)));
}

let shownIndex = null;
function show() {
  const moment = view();
  game.draw(moment);
  document.querySelectorAll(".plot").forEach(plot => plot.style.setProperty("--now", 100 * state.time / Math.max(last, 1) + "%"));
  if (moment.index !== shownIndex) showPanels(moment.index);
  shownIndex = moment.index;
  showSwitches();
}

let lastTick = null; // null while no animation frame is awaited
function tick(now) {
  const seconds = clamp((now - lastTick) / 1000, 0, 0.1);
  state.time = Math.min(state.goal, state.time + seconds * turnsPerSecond * byId("speed").value);
  state.playing &&= state.time < last;
  show();
  lastTick = state.time < state.goal ? now : null;
  if (lastTick !== null) requestAnimationFrame(tick);
}

function change(changes) {
  Object.assign(state, changes);
  shownIndex = null;
  show();
  if (lastTick === null && state.time < state.goal) {
    lastTick = performance.now();
    requestAnimationFrame(tick);
  }
}

function seek(index) {
  const time = clamp(index, 0, last);
  change({ time, goal: time, playing: false });
}
const step = turns => seek(Math.floor(state.time) + turns);

// A pause lets the turn finish, so that ships never rest between cells.
function togglePlay() {
  if (state.playing) change({ playing: false, goal: Math.ceil(state.time) });
  else change({ playing: last > 0, goal: last, time: state.time === last ? 0 : state.time });
}

const toggleAims = () => change({ aims: !state.aims });

function cycleFog() {
  const next = (state.fog ?? -1) + 1;
  if (game.hasFog) change({ fog: next < film.names.length ? next : null });
}

function onKey(event) {
  const stride = event.shiftKey ? 10 : 1;
  const action = {
    arrowleft: () => step(-stride), arrowright: () => step(stride), home: () => seek(0), end: () => seek(last),
    " ": togglePlay, f: cycleFog, a: toggleAims, escape: () => change({ selected: null }),
  }[event.key.toLowerCase()];
  const ownedByTarget = event.key === " " && event.target.matches("summary, select");
  if (!action || ownedByTarget || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

// The address may end in #turn=40&player=1.
function seekToAddress() {
  const wanted = name => Number(new RegExp(`${name}=(\\d+)`).exec(location.hash)?.[1]);
  if (game.hasFog && wanted("player") < film.names.length) state.fog = wanted("player");
  seek((wanted("turn") || 1) - 1);
}

function setUp() {
  byId("outcome").textContent = film.outcome;
  byId("scrub").max = last;
  byId("scrub").oninput = event => seek(Number(event.target.value));
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  byId("play").onclick = togglePlay;
  byId("aims").onclick = toggleAims;
  byId("aims").hidden = !(film.judged && game.hasAims);
  byId("fog").hidden = !game.hasFog;
  refill(byId("fog"), [null, ...film.names.keys()].map(fog => {
    const button = fog === null ? html("button", {}, "All") : html("button", { class: `side${fog}` }, film.names[fog]);
    button.onclick = () => change({ fog });
    return button;
  }));
  for (const plot of document.querySelectorAll(".plot")) {
    plot.onpointerdown = plot.onpointermove = event => {
      const box = plot.getBoundingClientRect();
      if (event.buttons === 1) seek(Math.round(last * (event.clientX - box.left) / box.width));
    };
  }
  addEventListener("keydown", onKey);
  // Some browsers press the focused button when the space bar comes up.
  addEventListener("keyup", event => { if (event.key === " " && event.target.matches("button")) event.preventDefault(); });
  addEventListener("hashchange", seekToAddress);
  game.setUp(byId("board"), film.frames);
  seekToAddress();
}

setUp();
