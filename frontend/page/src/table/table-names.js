import { t } from "../words/language.js";

/**
 * What people call a table of a banquet: "Table 7" for the title "7", and any other title as it is.
 * @param {{ id: string, title: string | null }} table
 */
export function tableName({ id, title }) {
  if (id === "final") return title ?? t.theFinal;
  const name = title ?? id.slice(1);
  return /^[A-Z]?\d+$/i.test(name) ? t.numberedTable(name) : name;
}

/** The table comes first, as a phone may cut off the rest. @param {V1.Room} room */
export function roomTitle({ title, banquet }) {
  if (!banquet) return title ?? t.brand;
  return [tableName({ id: banquet.table, title }), banquet.title].filter(Boolean).join(" · ");
}

/** @param {V1.Room} room */
export const isFinal = ({ banquet }) => banquet?.table === "final";
