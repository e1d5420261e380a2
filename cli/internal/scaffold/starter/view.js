// A scene is a rules.State. Broadside's docs/drawing.md describes the helpers.
const game = {
  hasFog: true,
  setUp(board, [{ Gems }]) {
    board.setAttribute("viewBox", `-5 -5 ${10 * Gems[0].length} ${10 * Gems.length}`);
    this.layer = board.appendChild(svg("g", { "font-size": 4 }));
  },
  draw({ scene, next, share, fog }) {
    const team = player => scene.Miners[player].slice(0, scene.TeamSize);
    const seen = (x, y) => fog === null || team(fog).some(({ At }) => Math.abs(At.X - x) + Math.abs(At.Y - y) <= 3);
    const place = (x, y, look, ...shapes) => svg("g", { transform: `translate(${10 * x} ${10 * y})`, ...look }, shapes);
    const cell = (gems, x, y) => place(x, y, {},
      svg("rect", { x: -4.8, y: -4.8, width: 9.6, height: 9.6, fill: seen(x, y) ? "#3b4252" : "#20242d" }),
      gems > 0 && seen(x, y) && svg("text", { fill: "gold", y: -3.2, "font-size": 3 }, `◆${gems}`));
    const miner = ({ At, Load }, to, player) => seen(At.X, At.Y) &&
      place(mix(At.X, to.X, share), mix(At.Y, to.Y, share), { class: `side${player}` },
        svg("circle", { r: 3, cy: 1.5, fill: "var(--side)" }), svg("text", { fill: "black", y: 1.5 }, `${Load}`));
    refill(this.layer, scene.Gems.map((row, y) => row.map((gems, x) => cell(gems, x, y))),
      [0, 1].map(player => team(player).map((m, i) => miner(m, next.Miners[player][i].At, player))));
  },
};
