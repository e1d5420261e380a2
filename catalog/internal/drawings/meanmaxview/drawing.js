// The board's units are tens of the game's, which keeps fonts and strokes at ordinary sizes.
const UNIT = 10, LOOTERS = ["reaper", "destroyer", "doof"];
const discOf = piece => piece.disc.map(n => n / UNIT);
const looterOf = (scene, player, unit) => scene.Pieces.find(p => p.kind === LOOTERS[unit] && (p.player ?? 0) === player);
const sideOf = piece => LOOTERS.includes(piece.kind) ? `side${piece.player ?? 0}` : "";

// arrow starts at the rim of a body of a radius, and has the length and the direction of (dx, dy).
function arrow([x, y], radius, [dx, dy], attributes, ...children) {
  const length = Math.hypot(dx, dy), tip = radius + length, head = Math.min(11, length);
  return length > 1 && sketch("path", {
    d: `M${radius} 0H${tip}m${-head} ${-0.6 * head}L${tip} 0l${-head} ${0.6 * head}`,
    transform: `translate(${x} ${y}) rotate(${Math.atan2(dy, dx) * 180 / Math.PI})`, ...attributes,
  }, ...children);
}

function describe({ kind, id, disc: [x, y, vx, vy], count, of }) {
  const detail = { tanker: `, ${count} of ${of} water`, wreck: `, ${count} water`, tar: `, ${count} turns left`, oil: `, ${count} turns left` };
  return `${kind}${id < 0 ? "" : " " + id} at ${x} ${y}${vx || vy ? `, moving ${vx} ${vy}` : ""}${detail[kind] ?? ""}`;
}

// moved is a piece's disc part of the way through a turn. One that is about to go keeps to its course.
function moved(piece, { next, share }) {
  const disc = discOf(piece), after = next.Pieces.find(p => p.id === piece.id && p.id >= 0);
  const end = after ? discOf(after) : [disc[0] + disc[2], disc[1] + disc[3], ...disc.slice(2)];
  return { disc: disc.map((n, i) => mix(n, end[i], share)), opacity: after ? 1 : 1 - share };
}

function drawPiece(piece, view) {
  const { disc: [x, y, , , r], opacity } = moved(piece, view), unit = LOOTERS.indexOf(piece.kind);
  const selected = unit >= 0 && view.isSelected(piece.player ?? 0, unit);
  const label = { tanker: `${piece.count}/${piece.of}`, wreck: piece.count }[piece.kind];
  return sketch("g", { class: `${piece.kind} ${sideOf(piece)}`, transform: `translate(${x} ${y})`, opacity },
    sketch("title", {}, describe(piece)),
    selected && sketch("circle", { class: "chosen", r: r + 9 }),
    sketch("circle", { class: "body", r }),
    unit >= 0 && [sketch("use", { href: "#" + piece.kind }), sketch("text", { y: 1 }, String(piece.player ?? 0))],
    label && sketch("text", {}, String(label)),
    (piece.kind === "tar" || piece.kind === "oil") && sketch("text", { y: 20 - r }, `${piece.kind} ${piece.count}`));
}

function drawVelocity(piece, view) {
  const { disc: [x, y, vx, vy, r], opacity } = moved(piece, view);
  return arrow([x, y], r, [vx, vy], { class: `velocity ${sideOf(piece)}`, opacity });
}

// drawOrder shows a push as an arrow as long as its power, and a skill as the circle that it would cover.
function drawOrder(scene, { player, unit, order, chance }, look) {
  const looter = looterOf(scene, player, unit), words = order.trim().split(/\s+/);
  if (!looter) return false;
  const [x, y, , , r] = discOf(looter), title = sketch("title", {}, chance ? `${order}: ${percent(chance)}` : order);
  const style = { class: `${look} side${player}`, ...chance && { "stroke-width": 2 + 6 * chance, opacity: 0.35 + 0.65 * Math.sqrt(chance) } };
  if (/^skill$/i.test(words[0])) {
    const [cx, cy] = words.slice(1).map(n => n / UNIT);
    return sketch("g", style, title, sketch("circle", { cx, cy, r: 100 }), sketch("path", { d: `M${x} ${y}L${cx} ${cy}`, "stroke-dasharray": "2 8" }));
  }
  const [tx, ty, power] = words.map(Number), dx = tx / UNIT - x, dy = ty / UNIT - y;
  const stretch = Math.min(power, 300) * 0.3 / Math.hypot(dx, dy);
  return arrow([x, y], r, [dx * stretch, dy * stretch], style, title);
}

const game = {
  hasAims: true,

  setUp(board) {
    board.setAttribute("viewBox", "-700 -660 1400 1320");
    this.layer = board.appendChild(svg("g"));
  },

  draw(view) {
    const { scene, share } = view, orders = (list, look) => share === 0 && list.map(order => drawOrder(scene, order, look));
    redraw(this.layer,
      sketch("g", {}, scene.Pieces.map(piece => drawPiece(piece, view))),
      sketch("g", {}, scene.Pieces.map(piece => drawVelocity(piece, view))),
      sketch("g", {}, orders(view.aims, "aim"), orders(view.played, "played"), orders(view.asked, "asked")));
  },

  units(scene, player) {
    return LOOTERS.flatMap((kind, unit) => {
      const looter = looterOf(scene, player, unit);
      const gauge = [
        { amount: `${scene.Scores[player]} water`, level: Math.min(1, scene.Scores[player] / 50) },
        { amount: "" },
        { amount: `${scene.Rage[player]} rage`, level: scene.Rage[player] / 300 },
      ][unit];
      return looter ? [{ unit, badge: "●■▲"[unit], message: looter.message, ...gauge }] : [];
    });
  },
};
