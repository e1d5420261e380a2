// Cannonballs, blasts, and the cells that the model would fire at.
function drawBall(ball, turnsLeft) {
  const from = centre(ball.from), to = centre(ball.at);
  const peak = between(from, to, 0.5);
  peak[1] = Math.max(peak[1] - 18 - Math.hypot(to[0] - from[0], to[1] - from[1]) / 3.2, bounds.top);
  // The arc is a quadratic curve, cut in two where the ball is.
  const flown = clamp(1 - turnsLeft / (ball.flight + 1), 0, 1);
  const behind = between(from, peak, flown), ahead = between(peak, to, flown), now = between(behind, ahead, flown);
  return sketch("g", { class: `shot side${ball.player}` },
    sketch("path", { class: "arc", d: `M${from}Q${behind} ${now}`, "stroke-opacity": 0.55 }),
    sketch("path", { class: "arc ahead", d: `M${now}Q${ahead} ${to}` }),
    sketch("circle", { r: 4.5, fill: "#04101c", "fill-opacity": 0.35, ...at(between(from, to, flown)) }),
    sketch("circle", { class: "ball", r: 4.5 + 8 * flown * (1 - flown), ...at(now) }),
    sketch("g", at(to),
      sketch("circle", { class: "sight", r: 11 }),
      sketch("path", { class: "arc", d: "M0-11v-5M0 11v5M-11 0h-5M11 0h5" }),
      sketch("text", { class: "countdown" }, Math.min(Math.ceil(turnsLeft), ball.flight))));
}

// The ball that lands first is drawn last, so that its count is the one to show on a shared cell.
function drawBalls({ share, scene, next }) {
  return [...(share === 0 ? scene : next).balls].sort((a, b) => b.turns - a.turns).map(ball => {
    const turnsLeft = share === 0 ? ball.turns : ball.turns + 1 - (ball.turns === 0 ? share / impact : share);
    return turnsLeft > 0 && drawBall(ball, turnsLeft);
  });
}

// Even in the fog, a mine shows when it costs a ship rum.
const blastsIn = (scene, fog) =>
  scene.blasts.filter(blast => blast.kind !== "mine" || blast.hurt || !isHidden(scene, fog, blast.at));

// drawBlasts shows what the turn that led to a scene did. age is 0 when that turn ends.
function drawBlasts(scene, age, fog) {
  const minesLast = blastsIn(scene, fog).sort((a, b) => (a.kind === "mine") - (b.kind === "mine"));
  return sketch("g", { opacity: clamp(1 - age / 0.6, 0, 1) }, minesLast.map(({ at: cell, kind }) => {
    const size = { mine: 1.3, hit: 0.85, splash: 1 }[kind] * (1 + 1.2 * age);
    return sketch("g", { class: `blast ${kind}-blast`, ...at(centre(cell)) },
      sprite(kind === "splash" ? "splash" : "fire", { transform: `scale(${size})` }),
      kind === "mine" && sprite("mine"));
  }));
}

// A mine that is laid and set off in one turn is in neither of its scenes.
const drawFreshMines = (next, fog) => blastsIn(next, fog).filter(blast => blast.fresh).map(blast =>
  sprite("mine", { class: "mine fresh", ...at(centre(blast.at)) }));

const idOf = (scene, { player, unit }) => scene.ships.find(ship => ship.player === player && ship.unit === unit).id;

// drawAims returns two layers: an outline for each cell, and the labels. Where
// several ships aim at one cell, each has a line, after its id. A small board labels only the likely cells.
function drawAims({ aims, asked, scene, scale }) {
  const byCell = {}, marks = [], labels = [];
  for (const aim of aims.filter(aim => aim.chance >= 0.02).sort((a, b) => b.chance - a.chance)) {
    (byCell[aim.at] ??= []).push(aim);
  }
  const roomy = scale > 0.6, line = Math.max(11, 9.5 / scale);
  for (const all of Object.values(byCell)) {
    const [{ at: cell, player, chance }] = all, shared = all.length > 1, labelled = roomy ? shared || chance >= 0.08 : chance >= 0.3;
    marks.push(sketch("g", { class: `aim side${player}`, ...at(centre(cell)) },
      sketch("path", {
        d: outline([[0, 0]]), transform: "scale(.84)", "fill-opacity": 0.8 * chance, "stroke-opacity": 0.5 + 4 * chance,
      }),
      !labelled && sketch("circle", { r: 1 + 12 * Math.sqrt(chance) })));
    const busy = [...scene.balls, ...scene.barrels].some(thing => thing.turns !== 0 && same(thing.at, cell));
    const top = busy ? 4 + line : -line / 2 * (all.length - 1); // clear of a countdown or a barrel's rum
    labels.push(labelled && sketch("g", { class: shared ? "aim shared" : "aim", ...at(centre(cell)) },
      all.map((aim, i) => sketch("text", { y: top + line * i }, shared && `${idOf(scene, aim)}:`, percent(aim.chance)))));
  }
  const diamonds = asked.map(aim => sketch("path", { class: "asked", d: "M0-22 22 0 0 22-22 0z", ...at(centre(aim.at)) }));
  return [[marks, diamonds], labels];
}
