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
  const caption = (text, attributes) => svg("text", { class: "caption", x: left + w / 2, y: top - 24, ...attributes }, text);
  return { seen, point, rectangle, caption };
}

// drawPanes draws the windows in a box. Where they are too many, one pane stands for a block of them.
function drawPanes(name, lens, box, look) {
  const block = size(lens.seen).map(length => 2 ** Math.max(0, Math.ceil(Math.log2(length / 40))));
  const [x, y] = lens.point([0, 0]), [width, height] = size([x, y, ...lens.point(block)]);
  return [
    svg("pattern", { id: name, x: x % width, y: y % height, width, height, patternUnits: "userSpaceOnUse" },
      svg("rect", { class: look, x: 0.14 * width, y: 0.14 * height, width: 0.72 * width, height: 0.72 * height, rx: 0.06 * Math.min(width, height) })),
    lens.rectangle(box, { fill: `url(#${name})` }),
  ];
}

function drawBuilding(name, lens, frames, { index, frame, next, share }, box, scale) {
  const past = frames.slice(0, index + 1).map(f => f.scene);
  const knight = lens.point(blend(middle(frame.scene.Position), middle(next.scene.Position), share));
  return [
    lens.rectangle(lens.seen, { class: "wall" }),
    drawPanes(name + "-dark", lens, lens.seen, "pane"),
    svg("clipPath", { id: name }, lens.rectangle(lens.seen)),
    svg("g", { "clip-path": `url(#${name})` },
      past.slice(0, -1).map(scene => lens.rectangle(edges(scene.Box), { class: "box old" })),
      drawPanes(name + "-lit", lens, box, "pane lit"),
      lens.rectangle(box, { class: "box" }),
      svg("polyline", { class: "jump", points: [...past.map(scene => lens.point(middle(scene.Position))), knight].join(" ") }),
      svg("path", { class: "jump next", d: `M${knight}L${lens.point(middle(next.scene.Position))}` })),
    svg("use", { href: "#knight", transform: `translate(${knight}) scale(${scale})` }),
    svg("use", { href: "#bomb", transform: `translate(${lens.point(middle(frame.scene.Bomb))}) scale(${scale})` }),
  ];
}

// closeUp holds the box and the player, with a margin.
function closeUp({ Box, Position, Building }) {
  const box = edges(Box), limit = edges(Building);
  const held = [Math.min(box[0], Position.X), Math.min(box[1], Position.Y), Math.max(box[2], Position.X + 1), Math.max(box[3], Position.Y + 1)];
  const margins = size(held).map(length => Math.max(2, Math.round(length / 6)));
  return held.map((edge, i) => clamp(edge + (i < 2 ? -1 : 1) * margins[i % 2], 0, limit[2 + i % 2]));
}

const star = i => svg("circle", { cx: (i * i * 131 + i * 379) % 984, cy: (i * i * 47 + i * 211) % 720, r: 0.6 + (i % 4) / 4 });

const game = {
  hasAims: true,

  setUp(board, frames) {
    this.frames = frames;
    this.layer = svg("g", {});
    board.setAttribute("viewBox", "0 0 984 720");
    board.append(svg("g", { class: "stars" }, Array.from({ length: 70 }, (_, i) => star(i))), this.layer);
    // A wide building lies above its close-up, and a tall one stands beside it.
    const [across, down] = size(edges(frames[0].scene.Building));
    this.areas = across > 1.5 * down ? [[30, 56, 924, 210], [30, 330, 924, 364]] : [[30, 70, 340, 620], [410, 70, 544, 620]];
  },

  draw(view) {
    const { frame: { scene }, next, share } = view;
    const box = blend(edges(scene.Box), edges(next.scene.Box), clamp(2 * share - 1, 0, 1));
    const whole = camera(edges(scene.Building), this.areas[0]);
    const close = camera(blend(closeUp(scene), closeUp(next.scene), share * share), this.areas[1]);
    refill(this.layer,
      whole.caption(`The building: ${size(whole.seen).join(" × ")}`),
      close.caption(`The box: ${size(edges(scene.Box)).join(" × ")}, from ${scene.Box.Min.X} ${scene.Box.Min.Y}`, { id: "box" }),
      drawBuilding("whole", whole, this.frames, view, box, 0.6),
      whole.rectangle(close.seen, { class: "lens" }),
      drawBuilding("close", close, this.frames, view, box, 1.15),
      share === 0 && view.aims.map(({ at: [X, Y], chance }) =>
        svg("circle", { class: "aim", r: 3 + 10 * Math.sqrt(chance), transform: `translate(${close.point(middle({ X, Y }))})` }, svg("title", {}, percent(chance)))));
  },

  units(frame) {
    const left = frame.scene.JumpsLeft, hint = frame.sides[0].input.trim().split("\n").pop();
    return [{ unit: 0, badge: left, amount: "jumps left", level: left / this.frames[0].scene.JumpsLeft, message: hint && `the bomb is ${hint}` }];
  },
};
