// One gesture is one action. A double tap, a drumming finger and a held key each count once,
// whatever has come to lie under the finger in the meantime. No control needs a guard of its own.

const QUICK = 500; // milliseconds from one release to the next press
const FINGER = 32; // pixels by which the second tap of a double tap may stray
const AIMED = 8; // the same for a mouse, and after a tap that only picked something up
const PRESSABLE = "a, button, summary, [role=button]";
const MEANT_TO_REPEAT = "input, select, [data-repeats]";

/** The last tap or key, with the time of its release. */
let last = { time: -Infinity };
let isEcho = false;

/** Say that the last gesture began an action, so that a quick second one may finish it. */
export function expectMore() {
  last.expectsMore = true;
}

/** Where the person's attention is: under the finger, or on the keyboard's focus. */
export function fingerPlace() {
  if ("x" in last) return { x: last.x, y: last.y };
  const { x, y, width, height } = document.activeElement.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** For how many milliseconds no finger or key has stirred. */
export const stillFor = () => performance.now() - last.time;

/** Wrap a handler so that it is deaf until the promise of its last call has settled. */
export function oneAtATime(action) {
  let isBusy = false;
  return async (event) => {
    if (isBusy) return event.preventDefault();
    isBusy = true;
    try {
      await action(event);
    } finally {
      isBusy = false;
    }
  };
}

const isQuick = ({ timeStamp, target }) =>
  timeStamp - last.time < QUICK && !(target === last.target && target.closest(MEANT_TO_REPEAT));

const isNear = ({ clientX, clientY, pointerType }) =>
  Math.hypot(clientX - last.x, clientY - last.y) < (pointerType === "mouse" || last.expectsMore ? AIMED : FINGER);

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const LISTENERS = {
  pointerdown(event) {
    isEcho = isQuick(event) && isNear(event);
  },
  pointermove(event) {
    // A mouse that has gone away and come back is aimed anew.
    if (event.pointerType === "mouse" && !event.buttons && !isNear(event)) last.time = -Infinity;
  },
  pointerup({ timeStamp, target, clientX, clientY }) {
    last = { time: timeStamp, target, x: clientX, y: clientY };
  },
  mousedown(event) {
    if (isEcho && event.target.matches("input, select")) swallow(event); // which open without a click
  },
  click(event) {
    if (isEcho) swallow(event);
    isEcho = false;
  },
  keydown(event) {
    const { key, repeat, timeStamp, target } = event;
    const presses = key === "Enter" || (key === " " && target.matches(PRESSABLE));
    isEcho = false;
    if (presses && isQuick(event) && key === last.key && !last.expectsMore) swallow(event);
    else if (presses && repeat && !target.closest("[data-repeats]")) swallow(event);
    last = { time: timeStamp, target, key };
  },
};

for (const [type, listener] of Object.entries(LISTENERS)) addEventListener(type, listener, { capture: true });
