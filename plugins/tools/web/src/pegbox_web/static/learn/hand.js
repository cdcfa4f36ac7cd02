// A hand that points at whatever is to be tapped next, and follows it about the page.

import { html, icon } from "../dom.js";

export class Hand {
  #frame;
  element = html("div", { class: "pointing-hand", hidden: true }, icon("finger"));

  /** Keep pointing at the element that `find` gives, for as long as it gives one. */
  point(find) {
    this.hide();
    const follow = () => {
      const box = find()?.getBoundingClientRect();
      if (box) this.element.style.translate = `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
      this.element.hidden = !box;
      this.#frame = requestAnimationFrame(follow);
    };
    follow();
  }

  hide() {
    cancelAnimationFrame(this.#frame);
    this.element.hidden = true;
  }
}
