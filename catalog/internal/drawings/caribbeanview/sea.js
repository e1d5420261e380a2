// The grid, and what lies still on it.
const columns = 23, rows = 21, sightRange = 5;
const cellWidth = 40, rowHeight = cellWidth * Math.sqrt(3) / 2;
const bounds = { left: -66, top: -62, right: 966, bottom: 754 }; // with room for a bow that is off the board
const impact = 0.7; // the share of a turn after which its damage shows

const cells = Array.from({ length: columns * rows }, (_, i) => [i % columns, Math.floor(i / columns)]);
const centre = ([x, y]) => [cellWidth * (x + (y & 1) / 2), rowHeight * y];
const between = (a, b, share) => a.map((v, i) => mix(v, b[i], share));
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const at = (point, more = "") => ({ transform: `translate(${point}) ${more}` });
const sprite = (name, attributes) => sketch("use", { href: "#" + name, ...attributes });

function distance([ax, ay], [bx, by]) {
  const dq = ax - (ay >> 1) - bx + (by >> 1), dr = ay - by;
  return (Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) / 2;
}

// One path for many cells is far quicker to draw than an element for each.
const outlines = cells.map(centre).map(([x, y]) =>
  `M${x} ${(y - 22.4).toFixed(1)}l19.4 11.2v22.4l-19.4 11.2-19.4-11.2v-22.4z`);
const outline = some => some.map(([x, y]) => outlines[y * columns + x]).join("");

// The water is brightest in the middle, with slow swells across it.
function drawWater() {
  const shades = {};
  for (const cell of cells) {
    const [x, y] = centre(cell);
    const depth = Math.hypot((x - 450) / 520, (y - 346) / 430);
    const swell = Math.sin(x / 61 + y / 47) + Math.sin(x / 37 - y / 83) + Math.sin(x * y);
    const light = Math.round(2 * (30 - 9 * depth + 0.5 * swell)) / 2;
    (shades[`hsl(${2 * Math.round(95.5 + 6.5 * depth)} 72% ${light}%)`] ??= []).push(cell);
  }
  return Object.entries(shades).map(([fill, some]) => sketch("path", { fill, d: outline(some) }));
}

// drawRuler numbers fewer cells when the figures have to be larger.
function drawRuler(zoom) {
  const numbered = count => Array.from({ length: count }, (_, i) => i).filter(i => zoom < 1.5 || i % 2 === 0);
  return sketch("g", { class: "ruler", "font-size": 11 * zoom },
    numbered(columns).map(x => sketch("text", { x: x * cellWidth, y: -40 }, x)),
    numbered(rows).map(y => sketch("text", { x: -42, y: y * rowHeight }, y)));
}

// nameCells makes the water's tooltip describe the cell under the pointer.
function nameCells(water, describe) {
  const title = water.appendChild(svg("title", {}));
  water.onpointermove = water.onpointerdown = event => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(water.getScreenCTM().inverse());
    const gap = cell => Math.hypot(centre(cell)[0] - x, centre(cell)[1] - y);
    title.textContent = describe(cells.reduce((a, b) => gap(b) < gap(a) ? b : a));
  };
}

const isHidden = (scene, fog, cell) => fog !== null &&
  !scene.ships.some(ship => ship.player === fog && ship.rum > 0 && distance(ship.at, cell) <= sightRange);
const minesIn = (scene, fog) => fog === null ? scene.mines : scene.known[fog];

// drawItems returns three layers: the fog, the mines and the barrels.
function drawItems(scene, fog) {
  const hidden = cell => isHidden(scene, fog, cell);
  return [
    fog !== null && sketch("path", { class: "fog", d: outline(cells.filter(hidden)) }),
    minesIn(scene, fog).map(mine =>
      sprite("mine", { class: "mine", opacity: hidden(mine) ? 0.5 : 1, ...at(centre(mine)) })),
    scene.barrels.map(barrel =>
      sketch("g", { class: "barrel", ...at(centre(barrel.at)) }, sprite("barrel"), sketch("text", {}, barrel.rum))),
  ];
}
