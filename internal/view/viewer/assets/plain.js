const game = {
  setUp(board) {
    this.text = html("pre", { id: "plain", style: "height:100%;padding:16px;font-size:14px" });
    board.replaceWith(this.text);
  },
  draw(view) {
    this.text.textContent = view.frame.scene;
  },
  units: (frame, player) => frame.sides[player].orders.flatMap((order, unit) => order ? [{ unit, badge: unit }] : []),
};
