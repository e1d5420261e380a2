// A tag has a ship's id, its rum, and what the last turn changed.
const tagHeight = 19, digitWidth = 8.5;
const reachCost = 12; // the area that a tag will cover to be one unit nearer its ship

function tagWords(ship) {
  const words = [[ship.rum > 0 ? String(ship.rum) : "sunk", "rum"]];
  if (ship.gain) words.push(["+" + ship.gain, "change gain"]);
  if (ship.loss) words.push(["−" + ship.loss, "change"]);
  return words;
}
const wordWidth = ([word]) => digitWidth * word.length + 5;
const tagWidth = ship => tagWords(ship).reduce((sum, word) => sum + wordWidth(word), 24);

// Boxes are [x, y, half the width, half the height].
const overlap = (a, b) =>
  Math.max(0, a[2] + b[2] - Math.abs(a[0] - b[0])) * Math.max(0, a[3] + b[3] - Math.abs(a[1] - b[1]));

// placeTags finds each ship's tag the nearby place on the board where it hides least.
function placeTags(scene, ships, zoom) {
  const hulls = ships.flatMap(ship => [-1, 0, 1].map(part => {
    const [x, y] = centre(ship.at), angle = ship.heading * Math.PI / 3;
    return [x + part * cellWidth * Math.cos(angle), y - part * cellWidth * Math.sin(angle), 20, 20];
  }));
  const things = [...scene.mines, ...[scene.barrels, scene.balls, scene.blasts].flat().map(thing => thing.at)];
  const rulers = [[450, -42, 520, 12], [-44, 346, 12, 400]];
  const taken = [...hulls, ...rulers, ...things.map(cell => [...centre(cell), 13, 13])].map(box => [box, 1]);
  return new Map(ships.map(ship => {
    const [x, y] = centre(ship.at), across = zoom * tagWidth(ship) / 2, down = zoom * tagHeight / 2;
    let best, least = Infinity;
    for (const reach of [27, 50, 80, 120]) {
      if (least <= reachCost * reach) break;
      const near = taken.filter(([box]) => overlap(box, [x, y, reach + 2 * across, reach + 2 * down]) > 0);
      for (const [dx, dy] of [[0, -1], [0, 1], [1, -0.5], [-1, -0.5], [1, 0.5], [-1, 0.5]]) {
        const box = [
          clamp(x + dx * (reach + across - 5), bounds.left + across + 2, bounds.right - across - 2),
          clamp(y + dy * (reach + down), bounds.top + down + 2, bounds.bottom - down - 2),
          across, down,
        ];
        const cost = near.reduce((sum, other) => sum + other[1] * overlap(box, other[0]), reachCost * reach);
        if (cost < least) [best, least] = [box, cost];
      }
    }
    taken.push([best, 1000]);
    return [ship.id, best.slice(0, 2)];
  }));
}

function drawTag(ship, point, hull, zoom) {
  const width = tagWidth(ship);
  let x = 20 - width / 2;
  const words = tagWords(ship).map(word => {
    x += wordWidth(word);
    return sketch("text", { class: word[1], x: x - wordWidth(word) / 2 }, word[0]);
  });
  const far = Math.hypot(point[0] - hull[0], point[1] - hull[1]) > 45 + zoom * 15;
  return sketch("g", { class: `side${ship.player}` },
    far && sketch("path", { class: "leader", d: `M${hull}L${point}` }),
    sketch("g", { class: "tag", ...at(point, `scale(${zoom})`) },
      sketch("rect", { x: -width / 2, y: -tagHeight / 2, width, height: tagHeight, rx: tagHeight / 2 }),
      sketch("circle", { class: "id", cx: 9.5 - width / 2, r: 7.5 }), sketch("text", { x: 9.5 - width / 2 }, ship.id),
      words));
}
