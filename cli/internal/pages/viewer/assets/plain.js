// The drawing of a game that has none: its picture as text, as large as fits. If that is too small to read, it scrolls.
const game = {
  setUp(board, scenes) {
    const pictures = scenes.map(scene => scene.trimEnd().split("\n"));
    const most = measure => pictures.flatMap(measure).reduce((a, b) => Math.max(a, b), 0);
    const columns = Math.max(most(lines => lines.map(line => line.length)), 40);
    const rows = Math.max(most(lines => lines.length), 16);
    this.text = svg("g", { id: "plain" });
    const width = 6.1 * columns + 16, height = 13 * rows + 10;
    board.setAttribute("viewBox", `-8 -10 ${width} ${height}`);
    Object.assign(board.style, { minWidth: 0.9 * width + "px", minHeight: 0.9 * height + "px" });
    board.append(this.text);
  },
  draw({ scene }) {
    update(this.text, scene.split("\n").map((line, i) => svg("text", { y: 13 * i }, line)));
  },
};
