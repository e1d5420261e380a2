const side = 60, margin = 28, stockHeight = 56;
const goods = ["plum", "lemon", "apple", "banana", "iron", "wood"];
const grounds = { ".": "grass", "~": "water", "#": "rock", "+": "ore" };
const longestErrand = 20; // turns

let width, height, allScenes;
const upTo = count => Array.from({ length: count }, (_, i) => i);
const xy = cell => [cell % width, Math.floor(cell / width)];
const centre = ([x, y]) => [margin + side * (x + 0.5), margin + side * (y + 0.5)];
const at = (point, more = "") => ({ transform: `translate(${point}) ${more}` });
const icon = (good, point, scale) => sketch("use", { href: "#" + goods[good], ...at(point, `scale(${scale})`) });
const listGoods = amounts => amounts.flatMap((n, good) => n ? `${n} ${goods[good]}` : []).join(", ");
const points = stock => stock[0] + stock[1] + stock[2] + stock[3] + 4 * stock[5];

// A troll's errand is the next thing that it does besides walking, which the later scenes show for any bot.
function errandOf(index, id) {
  const trolls = allScenes.slice(index, index + longestErrand).map(scene => scene.trolls[id]);
  const end = trolls.findIndex(troll => troll.deed);
  return end >= 0 && { ...trolls[end], path: trolls.slice(0, end + 1).map(troll => troll.cell) };
}

function drawGround({ ground, shacks }) {
  return [...ground].map((kind, cell) => {
    const [x, y] = xy(cell), owner = shacks.indexOf(cell), name = owner >= 0 ? "shack" : grounds[kind];
    return svg("g", { class: owner >= 0 ? "side" + owner : "", ...at(centre([x, y])) },
      svg("rect", { class: name === "water" ? name : `grass shade${(x + y) % 2}`, x: -side / 2, y: -side / 2, width: side, height: side }),
      name !== "grass" && svg("use", { href: "#" + name }), svg("title", {}, `${x} ${y}`));
  });
}

function drawTree([cell, kind, size, health, fruits, cooldown]) {
  const full = [4, 4, 8, 2][kind] + size * [2, 2, 3, 1][kind];
  return sketch("g", { class: goods[kind], ...at(centre(xy(cell))) },
    sketch("use", { href: "#tree", transform: `translate(0 ${4 - size}) scale(${0.28 + 0.18 * size})` }),
    upTo(fruits).map(i => icon(kind, [[-11, -4], [11, -4], [0, -16]][i], 0.8)),
    health < full && [sketch("path", { class: "harm", d: "M-18 26h36" }), sketch("path", { class: "health", d: `M-18 26h${36 * health / full}` })],
    sketch("title", {}, `${goods[kind]} tree at ${xy(cell).join(" ")}: size ${size}, health ${health}, ${fruits} fruits, cooldown ${cooldown}`));
}

// Trolls of the two players may share a cell, so each keeps to its own half.
function place(troll, cell = troll.cell) {
  const [x, y] = centre(xy(cell));
  return [x + (troll.owner ? 12 : -12), y + 9];
}

function drawErrand(errand, from, selected) {
  const [verb, good] = errand.deed.split(" "), [x, y] = centre(xy(errand.cell));
  return sketch("g", { class: `errand side${errand.owner} ${selected ? "selected" : ""}` },
    sketch("polyline", { points: [from, ...errand.path.slice(1).map(cell => place(errand, cell))].join(" ") }),
    sketch("rect", { x: x - 27, y: y - 27, width: 54, height: 54, rx: 9 }),
    sketch("text", { x, y: y + (errand.owner ? 32 : -28) }, verb),
    good && icon(goods.indexOf(good), [x + 20, y - 14], 0.7));
}

function drawTroll(troll, id, point, selected) {
  const load = troll.load.flatMap((n, good) => Array(Math.min(n, 6)).fill(good)).slice(0, 6);
  const [speed, capacity, harvest, chop] = troll.design;
  return sketch("g", { class: `troll side${troll.owner} ${selected ? "selected" : ""}`, ...at(point) },
    sketch("use", { href: "#troll", transform: `scale(${0.85 + 0.08 * Math.min(capacity, 4)})` }),
    sketch("text", { y: 6 }, id),
    load.map((good, i) => icon(good, [10 * i - 5 * (load.length - 1), -21], 0.85)),
    sketch("title", {}, `troll ${id}: speed ${speed}, capacity ${capacity}, harvest ${harvest}, chop ${chop}; ` +
      `carries ${listGoods(troll.load) || "nothing"}`));
}

function drawStock(stock, player) {
  const span = side * width / 2, step = Math.min(span / 7.6, 76);
  return sketch("g", { class: "stock side" + player, ...at([margin + player * span, margin + side * height + stockHeight / 2]) },
    sketch("text", { class: "points", x: 36 }, points(stock)),
    stock.map((n, good) => [icon(good, [step * (good + 1.45), 0], 1.3), sketch("text", { x: step * (good + 1.45) + 28 }, n)]));
}

const game = {
  setUp(board, scenes) {
    [allScenes, width, height] = [scenes, scenes[0].width, scenes[0].ground.length / scenes[0].width];
    [this.trees, this.errands, this.trolls, this.stocks] = upTo(4).map(() => svg("g", {}));
    board.setAttribute("viewBox", `0 0 ${side * width + 1.5 * margin} ${side * height + margin + stockHeight}`);
    board.append(svg("g", {}, drawGround(scenes[0])), svg("g", { class: "ruler" },
      upTo(width).map(x => svg("text", { x: centre([x, 0])[0], y: margin / 2 }, x)),
      upTo(height).map(y => svg("text", { x: margin / 2, y: centre([0, y])[1] }, y))),
    this.trees, this.errands, this.trolls, this.stocks);
  },

  draw({ scene, next, share, index, isSelected }) {
    const where = scene.trolls.map((troll, id) => place(troll).map((n, axis) => mix(n, place(next.trolls[id] ?? troll)[axis], share)));
    redraw(this.trees, scene.trees.map(drawTree));
    redraw(this.errands, scene.trolls.map(({ owner }, id) => {
      const errand = errandOf(index, id);
      return errand && drawErrand(errand, where[id], isSelected(owner, id));
    }));
    redraw(this.trolls, scene.trolls.map((troll, id) => drawTroll(troll, id, where[id], isSelected(troll.owner, id))));
    redraw(this.stocks, scene.stocks.map(drawStock));
  },

  units(scene, player) {
    const rows = scene.trolls.flatMap(({ owner, design, load }, id) => {
      const errand = errandOf(allScenes.indexOf(scene), id);
      return owner !== player ? [] : {
        unit: id, badge: id, amount: design.join(" "), level: load.reduce((a, b) => a + b) / Math.max(design[1], 1),
        message: errand ? `${errand.deed} at ${xy(errand.cell).join(" ")}` : "",
      };
    });
    if (scene.messages[player] && rows.length) rows[0].message += ` “${scene.messages[player]}”`;
    return rows;
  },
};
