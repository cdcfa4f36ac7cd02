// Who may move, also in games whose seats choose at the same time.

export const movers = (view) => view.movers ?? (view.turn === null ? [] : [view.turn]);

/** The seats that have chosen in this round, and wait for the rest. */
export const sealedSeats = (view) => (view.sealed ?? []).map(({ seat }) => seat);

/** Whether one seat's view holds anything that another's must not show. */
export function hasSecrets(view) {
  if (view.outcome) return Boolean(view.keeps_secrets);
  return view.secrets || movers(view).length + sealedSeats(view).length > 1;
}

/** The seat among `here` that is to move, preferring `current`, or undefined. */
export const nextHere = (view, here, current) =>
  [current, ...movers(view)].find((seat) => here.includes(seat) && movers(view).includes(seat));
