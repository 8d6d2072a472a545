// Reminders as an iCalendar file (RFC 5545).

/** @param {Date} time @returns such as "20270915T120000Z" */
const stamp = (time) => time.toISOString().replace(/[-:]|\.\d+/g, "");

/** @param {string} text */
const escaped = (text) => text.replace(/[\\;,]/g, "\\$&").replace(/\r?\n/g, "\\n");

/** A line may have 75 bytes, and a character takes up to four. @param {string} line */
const folded = (line) => line.replace(/.{18}(?=.)/gu, "$&\r\n ");

/** @param {{ id: string, at: Date, title: string }[]} events @param {string} link */
export function calendarOf(events, link) {
  const lines = events.flatMap(({ id, at, title }) => [
    "BEGIN:VEVENT",
    `UID:${id}`,
    `DTSTAMP:${stamp(new Date())}`,
    `DTSTART:${stamp(at)}`,
    "DURATION:PT15M",
    folded(`SUMMARY:${escaped(title)}`),
    folded(`DESCRIPTION:${escaped(link)}`),
    ...["BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER:PT0S"],
    folded(`DESCRIPTION:${escaped(title)}`),
    "END:VALARM",
    "END:VEVENT",
  ]);
  const head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Bobing//Rounds//EN"];
  return [...head, ...lines, "END:VCALENDAR", ""].join("\r\n");
}
