// The ships, and the order in which everything is drawn.
// Shapes use fill-opacity or stroke-opacity where they can: each `opacity` is painted as a group of its own.
const trailTurns = 9;

const sameShip = (scene, ship) => scene.ships.find(other => other.id === ship.id) ?? ship;

// pose is where a ship is during a turn: it sails first and turns late.
function pose(from, to, share) {
  const turn = (to.heading - from.heading + 9) % 6 - 3;
  const swing = clamp((share - 0.3) / 0.7, 0, 1);
  const angle = -60 * (from.heading + turn * swing * swing * (3 - 2 * swing));
  return { point: between(centre(from.at), centre(to.at), share), angle };
}

function drawTrail(scenes, index, ship, end) {
  const past = scenes.slice(Math.max(0, index - trailTurns), index + 1);
  const points = [...past.map(scene => centre(sameShip(scene, ship).at)), end].reverse();
  return points.slice(1).map((point, age) => !same(point, points[age]) && sketch("path", {
    class: "trail", d: `M${points[age]}L${point}`, "stroke-opacity": 0.34 * (1 - age / (trailTurns + 1)),
  }));
}

// shipsIn lists the ships afloat, and those that have just sunk.
const shipsIn = (scenes, index) =>
  scenes[index].ships.filter(ship => ship.rum > 0 || index > 0 && sameShip(scenes[index - 1], ship).rum > 0);

// drawShips returns three layers: what is on the water, the hulls, and their tags.
function drawShips(scenes, { index, share, scene, next, isSelected }, zoom) {
  const under = [], hulls = [], tags = [], ships = shipsIn(scenes, index);
  const places = placeTags(scene, ships, zoom);
  const nextPlaces = share > 0 ? placeTags(next, shipsIn(scenes, index + 1), zoom) : places;
  for (const from of ships) {
    const to = sameShip(next, from), { point, angle } = pose(from, to, share), place = at(point, `rotate(${angle})`);
    if (from.rum === 0) {
      under.push(sprite("hull", { class: "wreck", "fill-opacity": 0.6 * (1 - share), ...place }));
      if (share < impact) tags.push(drawTag(from, places.get(from.id), point, zoom));
      continue;
    }
    const side = { class: `side${from.player}`, opacity: to.rum > 0 ? 1 : Math.min(1, (1 - share) / (1 - impact)) };
    const speed = mix(from.speed, to.speed, share);
    const wake = sprite("wake", { "fill-opacity": Math.min(speed, 1), transform: `scale(${0.6 + speed / 4} 1)` });
    under.push(sketch("g", side, drawTrail(scenes, index, from, point), speed > 0 && sketch("g", place, wake)));
    hulls.push(sketch("g", { ...side, ...place }, sprite("ship", { class: "ship" }),
      isSelected(from.player, from.unit) && sketch("ellipse", { class: "halo", rx: 64, ry: 32 })));
    const tag = between(places.get(from.id), nextPlaces.get(from.id) ?? places.get(from.id), share);
    tags.push(drawTag(share < impact ? from : to, tag, point, zoom));
  }
  return [under, hulls, tags];
}

// describe says what is on a cell, including the figures that a small board has no room for.
function describe(cell, { scene, fog, aims }) {
  const here = things => things.filter(thing => same(thing.at ?? thing, cell));
  const facts = [
    ...here(scene.ships).filter(ship => ship.rum > 0).map(ship => `ship ${ship.id}, at speed ${ship.speed}`),
    ...here(scene.barrels).map(barrel => `a barrel of ${barrel.rum} rum`),
    ...here(minesIn(scene, fog)).map(() => "a mine"),
    ...here(scene.balls).filter(ball => ball.turns > 0).map(ball => `a ball lands in ${ball.turns}`),
    ...here(aims).map(aim => `ship ${idOf(scene, aim)} would fire here, ${percent(aim.chance)}`),
  ];
  return cell.join(" ") + (facts.length > 0 ? ": " + facts.join("; ") : "");
}

// A group for each layer lets redraw pair like with like.
const layered = layers => layers.map(layer => sketch("g", {}, layer));

const game = {
  hasFog: true,
  hasAims: true,

  setUp(board, scenes) {
    const { left, top, right, bottom } = bounds, water = svg("g");
    redraw(water, drawWater());
    this.scenes = scenes;
    [this.ruler, this.items, this.moving] = [0, 1, 2].map(() => svg("g", { "pointer-events": "none" }));
    nameCells(water, cell => describe(cell, this.view));
    board.setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
    board.append(water, this.ruler, this.items, this.moving);
  },

  draw(view) {
    const { share, next, fog } = view;
    const zoom = clamp(0.84 / view.scale, 1, 4); // labels stay legible on a small screen
    const scene = share < impact ? view.scene : next;
    if (zoom !== this.zoom) redraw(this.ruler, drawRuler(zoom));
    if (scene !== this.scene || fog !== this.fog) redraw(this.items, layered(drawItems(scene, fog)));
    Object.assign(this, { scene, fog, zoom, view });
    const [under, hulls, tags] = drawShips(this.scenes, view, zoom), [aims, labels] = drawAims(view);
    redraw(this.moving, layered([
      under, share > 0 && share < impact && drawFreshMines(next, fog), hulls,
      drawBlasts(scene, share < impact ? share : share - 1, fog), aims, drawBalls(view), labels, tags,
    ]));
  },

  units: (scene, player) => scene.ships.filter(ship => ship.player === player).map(({ unit, id, rum, message }) =>
    ({ unit, badge: id, amount: rum || "sunk", level: rum / 100, message, gone: rum === 0 })),
};
