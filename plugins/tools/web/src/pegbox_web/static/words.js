// Turning the server's names and reasons into what people read.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A full stop and a capital, except on a cell's name such as d4. */
export function sentence(text) {
  const opened = /^\w+\d/.test(text) ? text : capital(text);
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}

/** What to call whoever sits in a seat of a view or a summary. */
export const seatName = (match, seat) =>
  seat < 0 ? "Chance" : match.players[seat].name || capital(match.seats[seat]);

export const botName = (bot) => `${capital(bot)} bot`;

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
