// The drawing of a game that has none: its picture as text, as large as fits.
const game = {
  setUp(board, scenes) {
    const pictures = scenes.map(scene => scene.trimEnd().split("\n"));
    const most = measure => pictures.flatMap(measure).reduce((a, b) => Math.max(a, b), 0);
    const columns = Math.max(most(lines => lines.map(line => line.length)), 40);
    const rows = Math.max(most(lines => lines.length), 16);
    this.text = svg("g", { id: "plain" });
    board.setAttribute("viewBox", `-8 -10 ${6.1 * columns + 16} ${13 * rows + 10}`);
    board.append(this.text);
  },
  draw({ scene }) {
    update(this.text, scene.split("\n").map((line, i) => svg("text", { y: 13 * i }, line)));
  },
};
