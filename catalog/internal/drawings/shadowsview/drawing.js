// Boxes here are [left, top, right, bottom] along the windows' edges.
const edges = box => [box.Min.X, box.Min.Y, box.Max.X + 1, box.Max.Y + 1];
const size = ([left, top, right, bottom]) => [right - left, bottom - top];
const middle = point => [point.X + 0.5, point.Y + 0.5];
const blend = (a, b, share) => a.map((v, i) => mix(v, b[i], share));

// A camera fits part of the building into part of the page. It stretches a
// narrow building, because a tower one window wide would be a hair.
function camera(seen, [x, y, width, height]) {
  const [across, down] = size(seen);
  const shape = clamp(across / down, 0.3, 3), w = Math.min(width, height * shape), h = w / shape;
  const left = x + (width - w) / 2, top = y + (height - h) / 2;
  const point = ([px, py]) => [left + (px - seen[0]) * w / across, top + (py - seen[1]) * h / down];
  const rectangle = (box, attributes) => {
    const [ax, ay] = point(box), [bx, by] = point(box.slice(2));
    return svg("rect", { x: ax, y: ay, width: Math.max(bx - ax, 1), height: Math.max(by - ay, 1), ...attributes });
  };
  const caption = (text, whole, attributes) => svg("g", {},
    svg("text", { class: "caption", x: left + w / 2, y: top - 40, ...attributes }, text), svg("title", {}, whole));
  return { seen, point, rectangle, caption };
}

// drawPanes draws the windows in a box. Where they are too many, one pane stands for a block of them.
function drawPanes(name, lens, box, look) {
  const block = size(lens.seen).map(length => 2 ** Math.max(0, Math.ceil(Math.log2(length / 40))));
  const [x, y] = lens.point([0, 0]), [width, height] = size([x, y, ...lens.point(block)]);
  return [
    svg("pattern", { id: name, x: x % width, y: y % height, width, height, patternUnits: "userSpaceOnUse" },
      svg("rect", {
        class: look, x: 0.14 * width, y: 0.14 * height, width: 0.72 * width, height: 0.72 * height,
        rx: 0.06 * Math.min(width, height),
      })),
    lens.rectangle(box, { fill: `url(#${name})` }),
  ];
}

function drawBuilding(name, lens, scenes, { index, scene, next, share }, box, scale) {
  const past = scenes.slice(0, index + 1);
  const knight = lens.point(blend(middle(scene.Position), middle(next.Position), share));
  const sprite = (href, point) => svg("use", { href, transform: `translate(${point}) scale(${scale})` });
  return [
    lens.rectangle(lens.seen, { class: "wall" }),
    drawPanes(name + "-dark", lens, lens.seen, "pane"),
    svg("clipPath", { id: name }, lens.rectangle(lens.seen)),
    svg("g", { "clip-path": `url(#${name})` },
      past.slice(0, -1).map(old => lens.rectangle(edges(old.Box), { class: "box old" })),
      drawPanes(name + "-lit", lens, box, "pane lit"),
      lens.rectangle(box, { class: "box" }),
      svg("polyline", { class: "jump", points: [...past.map(old => lens.point(middle(old.Position))), knight] }),
      svg("path", { class: "jump next", d: `M${knight}L${lens.point(middle(next.Position))}` })),
    sprite("#knight", knight),
    scene.Bomb && sprite("#bomb", lens.point(middle(scene.Bomb))),
  ];
}

// closeUp holds the box and the player, with a margin.
function closeUp({ Box, Position: { X, Y }, Building }) {
  const box = edges(Box), limit = edges(Building);
  const held = [Math.min(box[0], X), Math.min(box[1], Y), Math.max(box[2], X + 1), Math.max(box[3], Y + 1)];
  const margins = size(held).map(length => Math.max(2, Math.round(length / 6)));
  return held.map((edge, i) => clamp(edge + (i < 2 ? -1 : 1) * margins[i % 2], 0, limit[2 + i % 2]));
}

// drawAims marks the windows that the model would jump to, and the one that the asked agent would.
function drawAims({ aims, asked, scale }, lens) {
  const place = ([X, Y]) => `translate(${lens.point(middle({ X, Y }))}) scale(${clamp(0.7 / scale, 1, 2)})`;
  return [
    aims.map(({ at, chance }) => svg("circle", { class: "aim", r: 3 + 10 * Math.sqrt(chance), transform: place(at) },
      svg("title", {}, `${at.join(" ")}: ${percent(chance)}`))),
    asked.map(({ at }) => svg("path", { class: "asked", d: "M0-20 20 0 0 20-20 0z", transform: place(at) })),
  ];
}

const star = i =>
  svg("circle", { cx: 2 + (i * i * 131 + i * 379) % 980, cy: 2 + (i * i * 47 + i * 211) % 716, r: 0.6 + (i % 4) / 4 });

const game = {
  hasAims: true,

  setUp(board, scenes) {
    this.scenes = scenes;
    this.layer = svg("g", {});
    board.setAttribute("viewBox", "0 0 984 720");
    board.append(svg("g", { class: "stars" }, Array.from({ length: 70 }, (_, i) => star(i))), this.layer);
    // A wide building lies above its close-up, and a tall one stands beside it.
    const [across, down] = size(edges(scenes[0].Building));
    this.areas = across > 1.5 * down
      ? [[30, 70, 924, 190], [30, 340, 924, 350]]
      : [[30, 80, 340, 610], [410, 80, 544, 610]];
  },

  draw(view) {
    const { scene, next, share } = view;
    const box = blend(edges(scene.Box), edges(next.Box), clamp(2 * share - 1, 0, 1));
    const whole = camera(edges(scene.Building), this.areas[0]);
    const close = camera(blend(closeUp(scene), closeUp(next), share * share), this.areas[1]);
    // On a small screen the captions keep their size, so they have room for less. A tap shows the rest.
    const roomy = view.scale > 0.6, font = { "font-size": Math.max(clamp(12 / view.scale, 16, 34), 9 / view.scale) };
    const building = size(whole.seen).join(" × "), left = size(edges(scene.Box)).join(" × ");
    const { X, Y } = scene.Box.Min;
    const ofBuilding = `The building: ${building}`, ofBox = `The box: ${left}, from ${X} ${Y}`;
    refill(this.layer,
      whole.caption(roomy ? ofBuilding : building, ofBuilding, font),
      close.caption(roomy ? ofBox : `The box: ${left}`, ofBox, { id: "box", ...font }),
      drawBuilding("whole", whole, this.scenes, view, box, 0.6),
      whole.rectangle(close.seen, { class: "lens" }),
      drawBuilding("close", close, this.scenes, view, box, 1.15),
      share === 0 && drawAims(view, close));
  },

  units({ JumpsLeft, Hint }) {
    const level = JumpsLeft / this.scenes[0].JumpsLeft;
    return [{ unit: 0, badge: JumpsLeft, amount: "jumps left", level, message: Hint && `the bomb is ${Hint}` }];
  },
};
