// The wood under a match's pieces. Views only name it, so it is fetched when it is first needed.

const MOST_KEPT = 16; // a game whose zones change has ever new boards

export class Boards {
  #ask;
  #kept = new Map();
  /** How the board is turned, for each way in which its cells have been laid out. A mirrored board is another. */
  #rotations = new Map();

  /** `ask(query)` gives a view's whole drawing. */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * Give a view's drawing its boards. A device that `isShared` lies between its players, so its board does not spin.
   * `whose` names the view's seat, if that is not the viewer's.
   */
  async furnish({ scene, drawing, step }, isShared, whose) {
    const laid = [scene.cells[0]?.x, scene.cells.at(-1)?.x].join();
    if (!this.#rotations.has(laid) || !isShared) this.#rotations.set(laid, scene.rotation);
    const kept = this.#rotations.get(laid);
    // Trays are laid out round the board as its scene has it, and so must lie by the same sides.
    const rotation = scene.trays.length && (scene.rotation - kept) % 180 ? scene.rotation : kept;
    const name = ({ key, reverse }) => `${key} ${rotation} ${reverse?.key}`;
    const sides = (front) => [front, front.reverse].filter(Boolean);
    let boards = this.#kept.get(name(drawing));
    if (!boards) {
      const whole = await this.#ask({ step, rotation, ...whose });
      if (this.#kept.size > MOST_KEPT) this.#kept.clear();
      this.#kept.set(name(whole), (boards = sides(whole).map(({ board }) => board)));
    }
    sides(drawing).forEach((side, index) => (side.board = boards[index] ?? boards[0]));
  }
}
