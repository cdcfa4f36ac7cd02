// Turning the server's names and reasons into what people read.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A full stop and a capital, except on a cell's name such as d4. */
export function sentence(text) {
  const opened = /^\w+\d/.test(text) ? text : capital(text);
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}

/** Words for a name out of a program, such as agree_dead. */
export const spaced = (name) => name.replaceAll("_", " ");

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** What to call whoever sits in a seat of a view or a summary. */
export const seatName = (match, seat) => (seat < 0 ? "Chance" : match.players[seat].name || capital(match.seats[seat]));

export const seatNames = (match, seats) => listed(seats.map((seat) => seatName(match, seat)));

export const botName = (bot) => `${capital(bot)} bot`;

const BEFORE_VERB = /^ (has|have|had|is|was|can|cannot|must|did|does|wins|loses|to)\b/;

/** A game's words with people's names for its seats: in "red has won", but not in "a red button". */
export function withNames(match, text) {
  const literal = (seat) => seat.replace(/[^\w ]/g, "\\$&");
  const anySeat = new RegExp(`(?<!\\w)(the |an? )?(${match.seats.map(literal).join("|")})(?!\\w)`, "gi");
  return text.replace(anySeat, (found, article, name, start) => {
    const seat = match.seats.findIndex((each) => each.toLowerCase() === name.toLowerCase());
    const isPerson = /\d/.test(name) || BEFORE_VERB.test(text.slice(start + found.length));
    return (isPerson && !article && match.players[seat]?.name) || found;
  });
}
