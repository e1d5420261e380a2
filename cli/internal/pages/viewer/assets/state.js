// What is shown, and how it moves in time.
const byId = id => document.getElementById(id);
// Setting an attribute to the value that it has can still cost a style pass.
function setPressed(element, pressed) {
  if (element.getAttribute("aria-pressed") !== String(pressed)) element.setAttribute("aria-pressed", pressed);
}

const data = JSON.parse(byId("data").textContent);
const last = data.frames.length - 1;
const players = [...data.names.keys()];
const { judged } = data;
const hasFog = Boolean(drawing.hasFog) && !data.dump;
const turnsPerSecond = 2.5;

const state = {
  time: 0, // a frame's index, with a fraction while things move
  goal: 0, // where time is heading
  playing: false,
  fog: null, // the player whose view it is
  aims: true,
  allOptions: false,
  selected: null, // {player, unit}
};

const frameIndex = () => Math.floor(state.time);
const isSelected = (player, unit) => state.selected?.player === player && state.selected.unit === unit;

let lastTick = null; // null while no animation frame is awaited
function tick(now) {
  const seconds = clamp((now - lastTick) / 1000, 0, 0.1), before = frameIndex();
  state.time = Math.min(state.goal, state.time + seconds * turnsPerSecond * byId("speed").value);
  state.playing &&= state.time < last;
  if (frameIndex() === before) showBoard();
  else showAll();
  lastTick = state.time < state.goal ? now : null;
  if (lastTick !== null) requestAnimationFrame(tick);
}

function change(changes) {
  Object.assign(state, changes);
  showAll();
  if (lastTick === null && state.time < state.goal) {
    lastTick = performance.now();
    requestAnimationFrame(tick);
  }
}

function seek(index, more) {
  const time = clamp(index, 0, last);
  change({ time, goal: time, playing: false, ...more });
}

// A pause lets the turn finish, so that nothing rests between cells.
function togglePlay() {
  if (state.playing) change({ playing: false, goal: Math.ceil(state.time) });
  else change({ playing: last > 0, goal: last, time: state.time === last ? 0 : state.time });
}

