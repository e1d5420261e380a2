const columns = 23, rows = 21, sightRange = 5;
const cellWidth = 40, rowHeight = cellWidth * Math.sqrt(3) / 2;
const impact = 0.7; // the share of a turn after which its damage shows
const trailTurns = 9;

const cells = Array.from({ length: columns * rows }, (_, i) => [i % columns, Math.floor(i / columns)]);
const centre = ([x, y]) => [cellWidth * (x + (y & 1) / 2), rowHeight * y];
const between = (a, b, share) => a.map((v, i) => mix(v, b[i], share));
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const at = (point, more = "") => ({ transform: `translate(${point}) ${more}` });
const sprite = (name, attributes) => svg("use", { href: "#" + name, ...attributes });

function distance([ax, ay], [bx, by]) {
  const dq = ax - (ay >> 1) - bx + (by >> 1), dr = ay - by;
  return (Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) / 2;
}

function covers(ship, cell) {
  const [x, y] = centre(ship.at), [cx, cy] = centre(cell), angle = ship.heading * Math.PI / 3;
  return distance(ship.at, cell) <= 1 && Math.abs((cx - x) * Math.sin(angle) + (cy - y) * Math.cos(angle)) < 1;
}

// The water is brightest in the middle, with slow swells across it.
function water(cell) {
  const [x, y] = centre(cell);
  const depth = Math.hypot((x - 450) / 520, (y - 346) / 430);
  const swell = Math.sin(x / 61 + y / 47) + Math.sin(x / 37 - y / 83) + Math.sin(x * y);
  const fill = `hsl(${Math.round(191 + 13 * depth)} 72% ${(30 - 9 * depth + 0.5 * swell).toFixed(1)}%)`;
  return svg("use", { href: "#cell", x, y, fill }, svg("title", {}, cell.join(" ")));
}

function ruler() {
  return svg("g", { class: "ruler" },
    cells.slice(0, columns).map(([x]) => svg("text", { x: x * cellWidth, y: -31 }, x)),
    cells.filter(([x]) => x === 0).map(([, y]) => svg("text", { x: -31, y: y * rowHeight }, y)));
}

function drawItems(scene, fog) {
  const lookouts = scene.ships.filter(ship => ship.player === fog && ship.rum > 0);
  const hidden = cell => fog !== null && !lookouts.some(ship => distance(ship.at, cell) <= sightRange);
  return [
    cells.filter(hidden).map(cell => sprite("cell", { class: "fog", ...at(centre(cell)) })),
    (fog === null ? scene.mines : scene.known[fog]).map(mine => sprite("mine", { class: "mine", opacity: hidden(mine) ? 0.5 : 1, ...at(centre(mine)) })),
    scene.barrels.map(barrel => svg("g", { class: "barrel", ...at(centre(barrel.at)) }, sprite("barrel"), svg("text", {}, barrel.rum))),
  ];
}

// pose is where a ship is during a turn: it sails first and turns late.
function pose(from, to, share) {
  const turn = (to.heading - from.heading + 9) % 6 - 3;
  const swing = clamp((share - 0.3) / 0.7, 0, 1);
  return { point: between(centre(from.at), centre(to.at), share), angle: -60 * (from.heading + turn * swing * swing * (3 - 2 * swing)) };
}

function drawTrail(frames, index, i, end) {
  const points = [...frames.slice(Math.max(0, index - trailTurns), index + 1).map(frame => centre(frame.scene.ships[i].at)), end].reverse();
  return points.slice(1).map((point, age) => !same(point, points[age]) &&
    svg("path", { class: "trail", d: `M${points[age]}L${point}`, opacity: 0.34 * (1 - age / (trailTurns + 1)) }));
}

function drawTag(ship, [x, y], angle) {
  const level = Math.abs(Math.sin(angle * Math.PI / 180)) < 0.5;
  const side = Math.sin(angle * Math.PI / 90) > 0 ? 1 : -1; // clear of the hull
  const point = level ? [x, y - 37] : [x + side * 47, y - 17];
  return svg("g", { class: `tag side${ship.player}`, ...at([clamp(point[0], -14, 914), Math.max(point[1], -28)]) },
    svg("rect", { x: -24, y: -9.5, width: 48, height: 19, rx: 9.5 }),
    svg("circle", { class: "id", cx: -14.5, r: 7.5 }), svg("text", { x: -14.5 }, ship.id), svg("text", { x: 7 }, ship.rum));
}

// drawShips returns three layers: what is on the water, the hulls, and their tags.
function drawShips(frames, { index, share, frame, next, isSelected }) {
  const under = [], hulls = [], tags = [];
  frame.scene.ships.forEach((from, i) => {
    if (from.rum === 0) return;
    const to = next.scene.ships[i], { point, angle } = pose(from, to, share);
    const side = { class: `side${from.player}`, opacity: to.rum > 0 ? 1 : Math.min(1, (1 - share) / (1 - impact)) };
    const speed = mix(from.speed, to.speed, share), place = at(point, `rotate(${angle})`);
    under.push(svg("g", side, drawTrail(frames, index, i, point), svg("g", place, sprite("wake", { opacity: Math.min(speed, 1), transform: `scale(${0.6 + speed / 4} 1)` }))));
    hulls.push(svg("g", { ...side, ...place }, sprite("ship", { class: "ship" }), isSelected(from.player, from.unit) && svg("ellipse", { class: "halo", rx: 68, ry: 32 })));
    tags.push(drawTag(share < impact ? from : to, point, angle));
  });
  return [under, hulls, tags];
}

function drawBall(ball, turnsLeft) {
  const from = centre(ball.from), to = centre(ball.at);
  const rise = 18 + Math.hypot(to[0] - from[0], to[1] - from[1]) / 3.2;
  const peak = between(from, to, 0.5);
  peak[1] -= rise;
  // The arc is a quadratic curve, cut in two where the ball is.
  const flown = clamp(1 - turnsLeft / (ball.flight + 1), 0, 1);
  const behind = between(from, peak, flown), ahead = between(peak, to, flown), now = between(behind, ahead, flown);
  return svg("g", { class: `shot side${ball.player}` },
    svg("path", { class: "arc", d: `M${from}Q${behind} ${now}`, opacity: 0.55 }),
    svg("path", { class: "arc ahead", d: `M${now}Q${ahead} ${to}` }),
    svg("g", at(to), svg("circle", { class: "sight", r: 11 }), svg("path", { class: "arc", d: "M0-11v-5M0 11v5M-11 0h-5M11 0h5" }),
      svg("text", { class: "countdown" }, Math.min(Math.ceil(turnsLeft), ball.flight))),
    svg("circle", { r: 4.5, fill: "#04101c", opacity: 0.35, ...at(between(from, to, flown)) }),
    svg("circle", { class: "ball", r: 4.5 + 8 * flown * (1 - flown), ...at(now) }));
}

function drawBalls({ share, frame, next }) {
  const balls = share === 0 ? frame.scene.balls : next.scene.balls;
  return balls.map(ball => {
    const turnsLeft = share === 0 ? ball.turns : ball.turns + 1 - (ball.turns === 0 ? share / impact : share);
    return turnsLeft > 0 && drawBall(ball, turnsLeft);
  });
}

// drawDamage shows what the turn between two scenes did. age is 0 when that turn ends.
function drawDamage(before, after, age, fog) {
  const burst = (name, cell, size) => sprite(name, at(centre(cell), `scale(${size * (1 + 1.2 * age)})`));
  const blasts = before.mines.filter(mine => !after.mines.some(other => same(mine, other)) && (fog === null || before.known[fog].some(other => same(mine, other))));
  const landed = before.balls.filter(ball => ball.turns === 1 && after.balls.some(other => other.turns === 0 && same(other.at, ball.at)));
  const sailed = after.ships.filter((_, i) => before.ships[i].rum > 0);
  return svg("g", { opacity: clamp(1 - age / 0.6, 0, 1) },
    sailed.map(ship => ship.rum === 0 && sprite("hull", { fill: "#04101c", opacity: 0.45, ...at(centre(ship.at), `rotate(${-60 * ship.heading})`) })),
    landed.map(ball => sailed.some(ship => covers(ship, ball.at)) ? burst("fire", ball.at, 0.85) : burst("splash", ball.at, 1)),
    blasts.map(mine => burst("fire", mine, 1.3)),
    after.ships.map((ship, i) => {
      const change = ship.rum - before.ships[i].rum + 1; // thirst is no news
      const [x, y] = centre(ship.at);
      return before.ships[i].rum > 0 && Math.abs(change) > 1 &&
        svg("text", { class: change > 0 ? "change gain" : "change", x, y: y + 36 - 20 * age }, change > 0 ? "+" + change : "−" + -change);
    }));
}

// Each cell shows the likeliest shot at it by each side.
function drawAims(aims) {
  const sorted = aims.filter(aim => aim.chance >= 0.02).sort((a, b) => b.chance - a.chance);
  return sorted.filter((aim, i) => i === sorted.findIndex(other => same(other.at, aim.at))).map(aim =>
    svg("g", { class: `aim side${aim.player}`, ...at(centre(aim.at)) },
      sprite("cell", { "fill-opacity": 0.8 * aim.chance, "stroke-opacity": 0.5 + 4 * aim.chance, transform: "scale(.84)" }),
      aim.chance < 0.08 && svg("circle", { r: 1 + 12 * Math.sqrt(aim.chance) }),
      aim.chance >= 0.08 && svg("text", {}, percent(aim.chance))));
}

const game = {
  hasFog: true,
  hasAims: true,

  setUp(board, frames) {
    this.frames = frames;
    this.items = svg("g", { "pointer-events": "none" });
    this.moving = svg("g", { "pointer-events": "none" });
    board.setAttribute("viewBox", "-58 -46 1016 784");
    board.append(svg("g", {}, cells.map(water)), ruler(), this.items, this.moving);
  },

  draw(view) {
    const { index, share, frame, next, fog } = view;
    const scene = (share < impact ? frame : next).scene;
    if (scene !== this.scene || fog !== this.fog) refill(this.items, drawItems(scene, fog));
    Object.assign(this, { scene, fog });
    const [under, hulls, tags] = drawShips(this.frames, view);
    const damage = share >= impact ? drawDamage(frame.scene, next.scene, share - 1, fog) : index > 0 && drawDamage(this.frames[index - 1].scene, frame.scene, share, fog);
    refill(this.moving, under, hulls, drawAims(view.aims), damage, drawBalls(view), tags);
  },

  units: (frame, player) => frame.scene.ships.filter(ship => ship.player === player).map(ship =>
    ({ unit: ship.unit, badge: ship.id, amount: ship.rum || "sunk", level: ship.rum / 100, message: ship.message, gone: ship.rum === 0 })),
};
