const cellSize = 70, gutter = 12, margin = 40;
const triples = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

const upTo = count => Array.from({ length: count }, (_, i) => i);
const along = i => margin + cellSize * (i + 0.5) + gutter * Math.floor(i / 3);
const point = ([row, col]) => [along(col), along(row)];
const cellOf = action => [Math.floor(action / 9), action % 9];
const middleOf = board => [3 * Math.floor(board / 3) + 1, 3 * (board % 3) + 1];
const at = (cell, more = "") => ({ transform: `translate(${point(cell)}) ${more}` });
const square = (size, attributes) =>
  svg("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: 7, ...attributes });
const sideOf = (scene, mark) => "side" + scene.marks.indexOf(mark);

function drawCells(scene, next, share) {
  return upTo(81).filter(action => cellOf(action).every(i => i < scene.size)).map(action => {
    const now = scene.cells[action], mark = [now, share > 0 && next.cells[action]].find(c => c === "X" || c === "O");
    const grown = mark === now ? 1 : Math.min(2 * share, 1);
    return svg("g", { class: sideOf(scene, mark ?? scene.mover), ...at(cellOf(action)) },
      square(cellSize - 4, { class: now === "*" ? "cell valid" : "cell" }),
      mark && svg("use", { class: "mark", href: "#" + mark, transform: `scale(${grown})` }),
      action === scene.last && square(cellSize - 6, { class: "last" }),
      svg("title", {}, cellOf(action).join(" ")));
  });
}

function drawWonBoards(scene) {
  return [...scene.boards].map((mark, board) => mark !== "." &&
    svg("g", { class: `won ${sideOf(scene, mark)}`, "pointer-events": "none", ...at(middleOf(board)) },
      square(3 * cellSize - 4), svg("use", { class: "mark", href: "#" + mark, transform: "scale(3.6)" })));
}

// The winning line joins three small boards, or three cells if there is only one.
function drawWinningLine(scene) {
  const single = scene.size === 3;
  const place = i => single ? [Math.floor(i / 3), i % 3] : middleOf(i);
  const owner = i => single ? scene.cells[9 * place(i)[0] + place(i)[1]] : scene.boards[i];
  return triples.filter(triple => /XXX|OOO/.test(triple.map(owner).join(""))).map(([from, , to]) =>
    svg("path", { class: "winning", d: `M${point(place(from))}L${point(place(to))}` }));
}

// drawChoices shows the model's probabilities, the move that was played, and the asked agent's.
function drawChoices({ scene, aims, played, asked }) {
  const onBoard = move => move.at.every(i => i < scene.size);
  return svg("g", { class: sideOf(scene, scene.mover), "pointer-events": "none" },
    aims.map(({ at: cell, chance }) => svg("g", { class: chance < 0.05 ? "aim slight" : "aim", ...at(cell) },
      square(cellSize - 4, { opacity: 0.85 * Math.sqrt(chance) }), svg("text", {}, percent(chance)))),
    played.filter(onBoard).map(move => square(cellSize - 5, { class: "played", ...at(move.at) })),
    asked.filter(onBoard).map(move => svg("path", { class: "asked", d: "M22-31l9 9-9 9-9-9z", ...at(move.at) })));
}

const game = {
  hasAims: true,

  setUp(board, [{ size }]) {
    const side = along(size - 1) + cellSize / 2 + gutter;
    this.layer = svg("g", {});
    board.setAttribute("viewBox", `0 0 ${side} ${side}`);
    board.append(this.layer, svg("g", { class: "ruler" }, upTo(size).map(i =>
      [svg("text", { x: along(i), y: margin / 2 }, i), svg("text", { x: margin / 2, y: along(i) }, i)])));
  },

  draw(view) {
    const { scene, next, share } = view;
    update(this.layer, drawCells(scene, next, share), scene.size > 3 && drawWonBoards(scene), drawWinningLine(scene),
      share < 0.5 && drawChoices(view));
  },

  units: ({ marks, mover, messages }, player) =>
    [{ unit: 0, badge: marks[player], amount: mover && (mover === marks[player] ? "to move" : "waits"),
      message: messages[player] }],
};
