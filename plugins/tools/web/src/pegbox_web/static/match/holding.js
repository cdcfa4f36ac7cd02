// What has been picked so far for a move that needs cards, dice, pieces in hand, or a set of cells.

/** Cells' names hold no spaces, so this tells a piece in a tray from a cell of the same name. */
const IN_TRAY = "tray ";

export const inTray = (name) => IN_TRAY + name;
export const trayNames = (needs) => needs.filter((need) => need.startsWith(IN_TRAY)).map((need) => need.slice(IN_TRAY.length));
export const cellNames = (needs) => needs.filter((need) => !need.startsWith(IN_TRAY));

const at = (table, text) => (table && Object.hasOwn(table, text) ? table[text] : []);

/** What a legal move needs to be picked, in any order. */
export const needsOf = (view, text) => [...at(view.scene.picks, text).map(inTray), ...at(view.sets, text)];

export class Holding {
  #moves;
  /** Each as its `need`, and the `key` of the piece or cell that it was picked by. */
  #held = [];

  /** Each of the moves has its `needs`. */
  constructor(moves) {
    this.#moves = moves;
  }

  get keys() {
    return this.#held.map(({ key }) => key);
  }

  get held() {
    return this.#held.map(({ need }) => need);
  }

  /** What a move still needs, or null if it has no use for something that is held. */
  lacks({ needs }) {
    const rest = [...needs];
    for (const { need } of this.#held) {
      if (!rest.includes(need)) return null;
      rest.splice(rest.indexOf(need), 1);
    }
    return rest;
  }

  /** The moves that can still come of it. */
  get moves() {
    return this.#held.length ? this.#moves.filter((move) => this.lacks(move)) : this.#moves;
  }

  /** What can be picked next. Where a move needs only one thing, another takes its place. */
  get offered() {
    const canSwap = this.#held.length === 1 && this.moves.every(({ needs }) => needs.length === 1);
    return [...new Set(canSwap ? this.#moves.flatMap(({ needs }) => (needs.length === 1 ? needs : [])) : this.moves.flatMap((move) => this.lacks(move)))];
  }

  /** Whether any legal move needs it. */
  isOfUse = (need) => this.#moves.some(({ needs }) => needs.includes(need));

  /** Pick something up or put it back, one at a time from a stack of `count`. Gives whether that can be done. */
  toggle(need, key = need, count = 1) {
    const taken = this.keys.filter((other) => other === key).length;
    const fits = this.moves.some((move) => this.lacks(move).includes(need));
    if (fits && taken < count) this.#held.push({ need, key });
    else if (taken) this.#held = this.#held.filter((other) => other.key !== key);
    else if (this.offered.includes(need)) this.#held = [{ need, key }];
    else return false;
    return true;
  }

  clear() {
    this.#held = [];
  }
}
